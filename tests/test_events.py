import csv
import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from support import PRACTICE_SEVENTEEN, REAL_GEAR, ROOT, SEVENTEEN, TWENTY, form, xlsx

from deckcheck.events.intake.times import MONTH_FIRST, read_time

SAMPLE = ROOT / "seeds" / "event"
NOON = "2026/11/26 12:00:00"


def verdicts(result):
    return {entry["label"]: entry["verdict"] for entry in result.json["entries"]}


def flags(result):
    general = ("uncatalogued", "practice-cards")
    return {
        e["label"]: [p["code"] for p in e["problems"] if p["code"] not in general]
        for e in result.json["entries"]
    }


def zipped(files):
    """With cp932 names that are not marked as such, as Japanese Windows writes them."""
    buffer, stand_ins = io.BytesIO(), {}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for at, (name, content) in enumerate(files.items()):
            raw = name.encode("cp932")
            stand_ins[raw] = str(at).ljust(len(raw), "Z")
            archive.writestr(stand_ins[raw], content)
    data = buffer.getvalue()
    for raw, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), raw)
    return data


def test_sample_event(cli):
    options = ("--rules", SAMPLE / "event-rules.toml", "--roster", SAMPLE / "event-roster.txt")
    result = cli("event", SAMPLE / "event-form.csv", *options, "--deadline", "2026-11-26T04:00Z", "--json")
    assert result.json["counts"] == {
        "dropped": 0,
        "legal": 3,
        "illegal": 1,
        "review": 1,
        "unreadable": 1,
        "missing": 1,
        "late": 1,
    }
    assert (result.status, result.json["columns"]["special"]) == (2, ["とらぶるカード"])
    first = result.json["entries"][0]
    assert first["submitted"] == "2026-11-26T10:15:09+09:00"
    assert first["changes"] == [{"number": "C006", "name": None, "old": 4, "new": 3, "zone": "main"}]


FILES = {
    "提出/サンプル 表.txt": TWENTY.encode("cp932"), "提出/Sample B.png": b"\x89PNG", "提出/Sample C.txt": SEVENTEEN,
    "提出/Thumbs.db": b"\0", "提出/.DS_Store": b"\0", "__MACOSX/提出/._Sample C.txt": b"\0",
}  # fmt: skip


def test_folder_and_zip(cli):
    for name, content in FILES.items():
        cli.write(f"lists/{name}", content)
    expected = {"サンプル 表": "legal", "Sample B": "unreadable", "Sample C": "illegal"}
    assert verdicts(cli("event", "lists", "--json")) == expected
    assert verdicts(cli("event", cli.write("lists.zip", zipped(FILES)), "--json")) == expected
    assert cli("event", "lists", "--deadline", NOON).status == 2


def test_two_files_of_one_name(cli):
    for name, text in {
        "A a.txt": TWENTY,
        "Ａａ.csv": SEVENTEEN,
        "B.txt": TWENTY,
        "old/B.txt": TWENTY,
    }.items():
        cli.write(f"lists/{name}", text)
    assert sorted(flags(cli("event", "lists", "--json")).values()) == [["same-list-twice"], ["several-lists"]]


def test_form_as_csv_xlsx_and_zip(cli):
    rows = [
        ["Timestamp", "Deck name", "Your name", "Paste your list", "Notes"],
        [NOON, "x", "Sample A", TWENTY, ""],
    ]
    text = form(*rows[1:], header=rows[0])
    dated = xlsx([["Title"], rows[0], [datetime(2026, 11, 26, 12), *rows[1][1:]]])
    for data in (text.encode("cp932"), dated, zipped({"回答.csv": text})):
        answer = cli("event", cli.write("form", data), "--json").json
        entry = answer["entries"][0]
        assert (entry["player"], entry["verdict"], entry["submitted"]) == (
            "Sample A",
            "legal",
            "2026-11-26T12:00:00",
        )
        assert answer["columns"]["list"] == ["Paste your list"]


def test_unclear_columns_are_asked_for(cli):
    file = cli.write(
        "f.csv", form([NOON, "A", "B", TWENTY], header=["Timestamp", "Name", "Other name", "Q3"])
    )
    assert "--player-column" in cli("event", file).err
    assert verdicts(cli("event", file, "--player-column", "other", "--json")) == {"B": "legal"}
    bare = cli.write("g.csv", form(["A", TWENTY], header=["Q1", "Q2"]))
    assert verdicts(cli("event", bare, "--player-column", "A", "--list-column", "2", "--json")) == {
        "A": "legal"
    }


def test_family_and_given_names_are_joined(cli):
    rows = [[NOON, "Sample", "A", SEVENTEEN], [NOON, "Sample", "B", TWENTY]]
    file = cli.write("f.csv", form(*rows, header=["Timestamp", "お名前（姓）", "お名前（名）", "Deck"]))
    assert verdicts(cli("event", file, "--json")) == {"Sample A": "illegal", "Sample B": "legal"}


def test_cards_in_an_unused_column_are_a_doubt(cli):
    rows = [[NOON, "A", TWENTY, "3 C006"], *([NOON, name, TWENTY, "楽しみです"] for name in "BC")]
    file = cli.write("f.csv", form(*rows, header=["Timestamp", "Name", "Deck", "Other"]))
    assert flags(cli("event", file, "--json")) == {"A": ["other-column"], "B": [], "C": []}
    both = cli("event", file, "--list-column", "Deck", "--list-column", "Other", "--json")
    assert both.json["entries"][0]["problems"][0]["code"] == "two-lists"


def test_gear_and_parts_in_columns_of_their_own(cli):
    header = ["タイムスタンプ", "名前", "クラッシュギア歴", "ギアカード", "デッキリスト"]
    rows = [
        [NOON, "A", "3年", "鎧輝", "速攻\n\n6 ターボ\n5 ニトロ"],
        [NOON, "B", "", "ガルダイーグル", REAL_GEAR],
    ]
    assert verdicts(cli("event", cli.write("f", form(*rows, header=header)), "--json")) == {
        "A": "legal",
        "B": "legal",
    }
    parts = form(
        [NOON, "A", "鎧輝", "3 甲\n3 乙", "3 丙\n2 丁"],
        header=["Timestamp", "Name", "Gear", "Settings", "Actions"],
    )
    assert verdicts(cli("event", cli.write("f", parts), "--json")) == {"A": "legal"}


@pytest.mark.parametrize(
    "text",
    [
        "2026/11/26 1:05:18 午後 GMT+9", "2026/11/26 13:05:18", "11/26/2026 1:05:18 PM", "2026-11-26T13:05:18+09:00",
        "26.11.2026 13:05:18", "2026年11月26日(木) 午後1時05分18秒", "2026/11/26 1:05:18\u202fp.m. JST", "46352.545347",
    ],
)  # fmt: skip
def test_times(text):
    assert read_time(text).at(MONTH_FIRST, None).replace(tzinfo=None) == datetime(2026, 11, 26, 13, 5, 18)


def test_last_list_in_time_counts_even_if_illegal(cli):
    times = [
        "2026/11/26 12:30:00 午後 GMT+9",
        "2026/11/26 12:10:00 午前 GMT+9",
        "2026/11/26 1:01:00 午後 GMT+9",
    ]
    rows = [
        [time, "", name, deck]
        for time, name, deck in zip(times, ["S A", "ＳＡ", "s a"], [SEVENTEEN, TWENTY, TWENTY], strict=True)
    ]
    file = cli.write("f", form(*rows))
    result = cli("event", file, "--deadline", "2026/11/26 13:00", "--json")
    assert list(flags(result).values()) == [["late-resubmission", "deck-size"]]
    assert list(verdicts(cli("event", file, "--json")).values()) == ["legal"]
    late = cli("event", file, "--deadline", "2026-11-25", "--json")
    assert (late.status, list(verdicts(late).values())) == (3, ["late"])


@pytest.mark.parametrize(
    ("times", "deadline", "asked", "option"),
    [
        (["1/2/2026 10:00", "2/1/2026 10:00"], [], "--date-order", ["--date-order", "mdy"]),
        (["1/2/2026 10:00", "1/2/2026 11:00"], [], None, []),
        (["1/2/2026 10:00", "13/2/2026 10:00"], [], None, []),
        (["2026/11/20 10:00", NOON], ["--deadline", "2026-11-26T04:00Z"], "--timezone", ["--timezone", "+9"]),
        (["2026/11/20 10:00", NOON], ["--deadline", "2026-11-30T04:00Z"], None, []),
        (["2026/11/20 10:00", NOON], ["--deadline", "2026-11-26"], "time of day", ["--deadline", NOON]),
    ],
)
def test_unclear_times_are_asked_about_only_if_they_matter(cli, times, deadline, asked, option):
    file = cli.write("f", form([times[0], "", "A", SEVENTEEN], [times[1], "", "A", TWENTY]))
    if asked:
        assert asked in cli("event", file, *deadline).err
    assert cli("event", file, *deadline, *option).status == 0


def test_unreadable_time_is_that_players_doubt(cli):
    file = cli.write("f", form(["soon", "", "A", TWENTY], [NOON, "", "B", TWENTY]))
    assert verdicts(cli("event", file, "--deadline", NOON, "--json")) == {"A": "review", "B": "legal"}


def test_nobody_is_merged_or_dropped(cli):
    people = [("a", "A"), ("b", "A"), ("c", "B"), ("C", "C"), ("d", ""), ("e", "")]
    file = cli.write("f", form(*([NOON, f"{mail}@example.com", name, TWENTY] for mail, name in people)))
    assert flags(cli("event", file, "--json")) == {
        "A": ["same-name"], "A (2)": ["same-name"], "B": ["same-email"], "C": ["same-email"],
        "#6": ["no-name"], "#7": ["no-name"],
    }  # fmt: skip


@pytest.mark.parametrize(
    "roster",
    [
        "Player Ａ\n\nB\n", "No,氏名,店\n1,Player A,x\n2,B,y", "1,Player A\n2,B", "1. Player A\n2. B",
        xlsx([["Name"], ["playerA"], ["B"]]),
    ],
    ids=range(5),
)  # fmt: skip
def test_roster(cli, roster):
    file = cli.write("f", form([NOON, "", "Player A", TWENTY], [NOON, "", "C", TWENTY]))
    result = cli("event", file, "--roster", cli.write("r", roster), "--json")
    assert (result.status, flags(result)) == (3, {"Player A": [], "C": ["not-on-roster"], "B": ["missing"]})


def test_a_list_of_the_other_game_is_wrong(cli):
    file = cli.write(
        "f",
        form(*([NOON, "", n, d] for n, d in zip("ABC", [TWENTY, TWENTY, "1 G901\n11 A901"], strict=True))),
    )
    assert "wrong-game" in flags(cli("event", file, "--json"))["C"]


def test_oversized_zip_is_refused_unread(cli):
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(101 * 1024 * 1024))
    for call in (["event"], ["cards", "import", "--game", "toloveru"]):
        assert "100 MB" in cli(*call, "bomb.zip").err


def test_outputs_keep_text_as_text(cli):
    names = ["=1+1", "../../up", "<script>x</script>", "CON", "a/b", "A:B", "me@example.com", "\x1b[2J"]
    deck = SEVENTEEN + "3 <img src=x>\nmail me: me@example.com"
    file = cli.write("f", form(*([NOON, f"p{n}@example.com", name, deck] for n, name in enumerate(names))))
    shown = cli("event", file, "--out", "out/here").out + cli("event", file, "--json").out
    out = Path("out/here")
    assert len(list((out / "messages").iterdir())) == len(names)
    assert [path.name for path in Path("out").iterdir()] == ["here"]
    everything = shown + "".join(str(p) + p.read_text("utf-8") for p in out.rglob("*") if p.is_file())
    assert "example.com" not in everything and "\x1b" not in everything
    page, table = (out / "report.html").read_text("utf-8"), (out / "results.csv").read_text("utf-8")
    assert "<script" not in page and "<img" not in page and "&lt;img src=x&gt;" in page
    assert table.startswith("\ufeff")
    assert not [
        cell for row in csv.reader(io.StringIO(table)) for cell in row if cell.startswith(tuple("=+-@"))
    ]
    assert "p1@example.com" in cli("event", file, "--emails").out


def test_rerun_replaces_only_its_own_files(cli):
    for name in ("lists/A.txt", "lists/B.txt"):
        cli.write(name, SEVENTEEN)
    cli.write("out/messages/B.txt", "mine")
    cli("event", "lists", "--out", "out", "--lang", "ja")
    assert "あと3枚" in Path("out/messages/A.txt").read_text("utf-8")
    cli.write("lists/A.txt", TWENTY)
    cli("event", "lists", "--out", "out")
    assert {path.name for path in Path("out/messages").iterdir()} == {"B.txt", "B (2).txt"}
    assert Path("out/messages/B.txt").read_text("utf-8") == "mine"
    for _ in range(2):
        assert set(verdicts(cli("event", "lists", "--out", "lists/out", "--json"))) == {"A", "B"}
    assert cli("event", "lists", "--out", Path(cli.write("other/results.csv", "mine")).parent).status == 2


def resolve(cli, decks, answers, rules="banned = []"):
    file = cli.write("f", form(*([NOON, "", f"P{n}", deck] for n, deck in enumerate(decks))))
    options = ("--rules", cli.write("r.toml", rules), "--save", "cup.toml", "--resolve")
    return cli("event", file, *options, stdin="\n".join(answers) + "\n"), cli("event", "cup.toml", "--json")


def test_resolve_asks_a_name_once_if_told_to_and_keeps_comments(cli):
    typo = PRACTICE_SEVENTEEN + "3 Pekee"
    decks = [typo, typo.lower(), PRACTICE_SEVENTEEN + "4 ザスティン", TWENTY + "サイド\n3 C006"]
    cli.write("cup.toml", '# keep me\n[event]\nname = "Cup" # and me\n')
    first, again = resolve(cli, decks, ["p", "9", "e", "1", "i", "nonsense", "2 C947; 2 C948"])
    assert "now means C946" in first.err and "does not settle" in first.err
    assert (first.status, again.status) == (0, 0)
    assert [entry["size"] for entry in again.json["entries"]] == [20, 20, 21, 20]
    assert Path("cup.toml").read_text("utf-8").startswith('# keep me\n[event]\nname = "Cup" # and me\n')


def test_resolve_crush_gear(cli):
    decks = [
        REAL_GEAR,
        REAL_GEAR.replace("2 ブースト", "ブースト2"),
        "Game: crushgear\nDeck\n1 ガルダイーグル\n11 ブースト",
    ]
    decks.append("セッティング\n11 ブースト\nギア\nガルダイーグル")
    _, again = resolve(cli, decks, [*"y1111"], 'banned = ["鎧輝"]\n[limits]\n')
    assert set(verdicts(again).values()) == {"legal"}


def test_resolve_keeps_what_was_answered_before_the_end_of_input(cli):
    _, again = resolve(cli, [PRACTICE_SEVENTEEN + "3 Pekee", SEVENTEEN + "3 ララ"], ["1"])
    assert verdicts(again) == {"P0": "legal", "P1": "review"}


def test_rulings_lapse_on_resubmission(cli):
    old, new = PRACTICE_SEVENTEEN + "3 ザスティン", PRACTICE_SEVENTEEN + "3 ザスティン\n1 C930"
    assert resolve(cli, [old], ["1"])[1].status == 0
    file = cli.write("f", form([NOON, "", "P0", old], ["2026/11/26 12:30:00", "", "P0", new]))
    by_hand = cli.write("hand.toml", '[rulings.P0]\n"ザスティン" = "C947"')
    for call in (["cup.toml"], [file, "--rules", by_hand]):
        assert flags(cli("event", *call, "--json")) == {"P0": ["ruling-lapsed", "ambiguous-card"]}
    assert cli("event", "cup.toml", "--resolve", stdin="2\n").status == 0


def test_rulings_stamped_for_another_list_lapse_with_no_earlier_list_at_hand(cli):
    old = PRACTICE_SEVENTEEN + "3 ザスティン"
    assert resolve(cli, [old], ["1"])[1].status == 0
    cli.write("f", form([NOON, "", "P0", old + "\n1 C930"]))
    assert flags(cli("event", "cup.toml", "--json")) == {"P0": ["ruling-lapsed", "ambiguous-card"]}


def test_resolve_goes_back_and_takes_the_answer_out(cli):
    decks = [PRACTICE_SEVENTEEN + "3 Pekee", PRACTICE_SEVENTEEN + "3 ザスティン"]
    first, again = resolve(cli, decks, ["u", "1", "u", "q"])
    assert "no earlier question" in first.err and "Pekee" not in Path("cup.toml").read_text("utf-8")
    assert set(verdicts(again).values()) == {"review"}
