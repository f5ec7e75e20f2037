import io
import os
import zipfile
from pathlib import Path

import pytest
from support import DECKS, REAL_GEAR, SEVENTEEN, TWENTY
from wcwidth import wcswidth

import deckcheck


def test_json_has_the_promised_shape(cli):
    result = cli("validate", cli.write("deck.txt", TWENTY + "1 c6"), "--json")
    report = result.json
    assert (result.status, report["source"], report["game"]) == (1, "deck.txt", "toloveru")
    assert (report["verdict"], report["size"]) == ("illegal", 21)
    card = {"number": "C006", "name": None, "kind": "character", "count": 4, "lines": [8, 9]}
    assert report["cards"][0].items() >= card.items()
    problem = {"code": "copy-limit", "severity": "error", "lines": [8, 9], "card": "C006", "candidates": []}
    assert report["problems"][0].items() >= problem.items()


def test_hashes_are_fixed_for_good(cli):
    files = [DECKS / "toloveru-numbers.txt", DECKS / "crushgear-illegal.txt"]
    assert [line["hash"] for line in cli("validate", *files, "--json").lines] == ["6yyw-ugmr", "c7ka-ezz2"]


def test_only_wording_changes_with_the_language(cli):
    en, ja = (
        cli("validate", DECKS / "toloveru-illegal.txt", "--json", "--lang", each).json
        for each in ("en", "ja")
    )
    assert [p["code"] for p in en["problems"]] == [p["code"] for p in ja["problems"]]
    assert en["cards"] == ja["cards"]
    assert "上限は3枚" in ja["problems"][1]["message"]


@pytest.mark.parametrize(("names", "status"), [("l", 0), ("lr", 3), ("ri", 1), ("iur", 2), ("ul", 2)])
def test_exit_status_over_several_files(cli, names, status):
    for name, text in {"l": TWENTY, "r": SEVENTEEN + "3 ララ", "i": SEVENTEEN, "u": ""}.items():
        cli.write(name, text)
    result = cli("validate", *names, "--json")
    assert (result.status, len(result.lines)) == (status, len(names))


def test_every_problem_is_quoted_with_its_mend(cli):
    out = cli("validate", DECKS / "toloveru-illegal.txt", DECKS / "crushgear-illegal.txt").out
    assert (
        "4 copies, and the limit is 3: remove 1 card.\n    line 5: 3 C905 Lala\n    line 11: 1 c-905" in out
    )
    assert "the gear card is not one of the 11, so add 1 card" in out


def test_table_lines_up_with_japanese(cli):
    rows = [
        row
        for row in cli("validate", DECKS / "crushgear-spin.txt", "--lang", "ja").out.split("\n")
        if "（架空）" in row
    ]
    assert len(rows) > 5
    assert len({wcswidth(row) for row in rows}) == 1


def word_file():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("word/document.xml", "")
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "empty"), (b" \r\n", "empty"), (bytes(range(256)) * 9, "binary"), (b"\x89PNG\r\n", "picture"),
        (b"%PDF-1.7", "pdf"), (word_file(), "word"), (b"PK\3\4 broken", "broken-zip"),
        (b"https://example.com/deck\n", "link"), (b"[InternetShortcut]\nURL=x", "link"),
        (b"1 C001\n" * 200_000, "too-large"), (b"3 " + b"a" * 999_000, "long-line"),
        (b"".join(b"1 x%d\n" % n for n in range(5001)) + b"Game: toloveru", "too-many-lines"),
        (b"10000 C001", "count-limit"), (b"C001 x" + b"9" * 90, "count-limit"), (b"hello\nworld", "which-game"),
        (b"Game: toloveru\nhello\nworld", "no-deck-list"), (b"Game: chess\n1 pawn", "unknown-game"),
        (REAL_GEAR.encode() + b"\xff", "damaged-text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_bad_input_is_named_and_stops_nothing(cli, content, code):
    result = cli("validate", cli.write("bad", content), cli.write("good", TWENTY), "--json")
    bad, good = result.lines
    assert (result.status, bad["verdict"], good["verdict"]) == (2, "unreadable", "legal")
    assert [problem["code"] for problem in bad["problems"]] == [code]


@pytest.mark.parametrize(
    "line", ["side" + "1" * 900 + "x", "http://a" * 900 + " x", "1 " * 490, "(" * 990, "C1 " * 330]
)
def test_lines_that_could_make_a_pattern_explode(check, line):
    assert check(line, game="toloveru").verdict != "legal"


def test_missing_file_and_folder(cli):
    lines = cli("validate", "nothing.txt", ".", "--json").lines
    assert [line["problems"][0]["code"] for line in lines] == ["missing", "folder"]


def test_users_text_stays_text(cli):
    name = "[bold]\u202e.txt" if os.name == "nt" else "\x1b[2J[bold].txt"
    cli.write(name, "Name: {0} [red]\u202e\n" + TWENTY + "1 \x1b]0;x\x07\x9b")
    for result in (cli("validate", name), cli("validate", name, "--json"), cli("validate", "--\x1b[2J")):
        assert not set(result.out + result.err) & set("\x1b\x07\x9b\u202e")
    assert "{0} [red]" in cli("validate", name).out


@pytest.mark.parametrize("encoding", ["cp932", "ascii"])
def test_output_survives_a_narrow_console(cli, encoding):
    deck = cli.write("deck.txt", "Name: Zoé 😀\n" + REAL_GEAR)
    env = {"PYTHONIOENCODING": encoding, "LANG": "C"}
    assert cli.process("validate", deck, "--lang", "ja", **env).status == 0
    assert cli.process("validate", deck, "--json", **env).json["name"] == "Zoé 😀"


def test_language_follows_the_locale(cli):
    result = cli.process("validate", cli.write("d", TWENTY), DECKCHECK_LANG="", LC_ALL="ja_JP.UTF-8")
    assert "適正".encode("mbcs" if os.name == "nt" else "utf-8") in result.raw


def test_standard_input(cli):
    assert cli("validate", "-", stdin=TWENTY).status == 0


def test_validate_leaves_the_heavy_libraries_unloaded(cli):
    loaded = cli.process("validate", DECKS / "toloveru-rush.txt", PYTHONPROFILEIMPORTTIME="1").err
    assert "typer" in loaded
    assert not [
        name
        for name in ("sqlalchemy", "alembic", "openpyxl", "jinja2", "chardet", "deckcheck.games")
        if name in loaded
    ]


def test_columns_line_up_under_japanese_names(cli):
    table = cli("validate", cli.write("d.txt", "3 C006 ララ\n12 C007 Peke")).out.splitlines()[2:6]
    assert [line[:30] for line in table] == [
        "  Count  Number    Name    Kin",
        "-------  --------  ------  ---",
        "      3  C006      ララ    chara",
        "     12  C007      Peke    cha",
    ]


def test_samples(cli):
    names = [line["name"] for line in cli("sample", "--json").lines if line["file"].endswith(".txt")]
    decks = [name for name in names if not name.startswith("event")]
    assert len(decks) == 9
    for name in decks:
        assert cli("sample", name, "--out", name).status == 0
        assert cli("validate", name).status == ("illegal" in name)
    assert cli("sample", decks[0], "--out", decks[1]).status == 2
    assert "toloveru-rush" in cli("sample", "toloveru-rash").err


def test_fmt_write_loses_nothing(cli):
    text = (
        "速攻\n# top\nC012 ララ×2 # why\n# ※ keep\n"
        + TWENTY.replace("3 C012", "1 c12 ララ水着")
        + "3 なぞ\nサイド\n1 C099\n// end"
    )
    deck = cli.write("deck.txt", text.replace("\n", "\r\n").encode("cp932"))
    before = cli("validate", deck, "--json").json
    assert cli("fmt", deck, "--write").status == 0
    written = Path(deck).read_bytes().decode("utf-8-sig")
    for kept in ("速攻\r\n", "# top", "# why", "※ keep", "3 なぞ", "1 C099", "// end", "3 C012 ララ", "水着"):
        assert kept in written
    assert written.index("C006") < written.index("C011")
    after = cli("validate", deck, "--json").json
    assert (after["verdict"], after["size"]) == (before["verdict"], before["size"])
    cli("fmt", deck, "--write")
    assert Path(deck).read_bytes().decode("utf-8-sig") == written


def test_fmt_never_overwrites_a_spreadsheet(cli):
    deck = cli.write("deck.csv", "count,number,memo\n3,C006,mine\n")
    assert cli("fmt", deck, "--write").status == 2
    assert "3 C006" in cli("fmt", deck).out


def test_diff(cli):
    old, new = cli.write("old", TWENTY), cli.write("new", SEVENTEEN + "c6 x1\n2 C007")
    changes = cli("diff", old, new, "--json").json["changes"]
    assert [(each["number"], each["old"], each["new"]) for each in changes] == [
        ("C006", 3, 1),
        ("C007", 0, 2),
    ]
    assert "same cards" in cli("diff", old, old).out
    doubtful = cli("diff", old, cli.write("doubt", TWENTY + "1 ララ"))
    assert (doubtful.status, "same cards" in doubtful.out) == (3, False)


def test_version_and_completion(cli):
    assert cli("--version").out == f"deckcheck {deckcheck.__version__}\n"
    env = {"_DECKCHECK_COMPLETE": "complete_bash", "COMP_WORDS": "deckcheck val", "COMP_CWORD": "1"}
    assert cli.process(**env).out.split() == ["validate"]
