"""The event file, the judge's decisions, resolving, and the deck check at the table."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from support import COMMAND, REAL_GEAR, SEVENTEEN, TWENTY, counts, form

import deckcheck
from deckcheck import Library

EARLY, NOON, LATE = "2026/11/26 11:00:00", "2026/11/26 12:00:00", "2026/11/26 13:01:00"
ROWS = [
    [NOON, "a@example.com", "Sample A", TWENTY],
    [NOON, "b@example.com", "Sample B", SEVENTEEN + "4 C006"],
    [LATE, "c@example.com", "Sample C", TWENTY],
    [NOON, "d@example.com", "見本 斉藤", SEVENTEEN + "3 ララ"],
]


@pytest.fixture
def cup(cli):
    cli.write("form.csv", form(*ROWS))
    cli.write("roster.txt", "見本 斎藤\nSample C\nSample B\nSample A\nSample E")
    cli(
        "event",
        "form.csv",
        "--roster",
        "roster.txt",
        "--deadline",
        "2026-11-26 13:00",
        "--out",
        "out",
        "--save",
        "cup.toml",
    )
    return cli


def entries(cli, *options):
    return {each["label"]: each for each in cli("event", "cup.toml", "--json", *options).json["entries"]}


def verdicts(cli, *options):
    return {label: each["verdict"] for label, each in entries(cli, *options).items()}


def test_an_event_file_repeats_the_run_from_anywhere(cup):
    before = verdicts(cup)
    assert list(before.values()) == ["legal", "illegal", "late", "review", "missing", "missing"]
    shutil.copytree(cup.folder, moved := cup.folder.parent / f"{cup.folder.name} moved")
    Path("form.csv").unlink()
    assert "form.csv" in cup("event", "cup.toml").err
    shutil.rmtree(moved / "out")
    assert cup("event", moved / "cup.toml", "--json").json["counts"]["late"] == 1
    assert (moved / "out" / "report.html").exists()


def test_saving_again_keeps_decisions_and_never_replaces_another_file(cup):
    cup("judge", "cup.toml", "Sample B", "--drop")
    assert verdicts(cup, "--ban", "C011")["Sample A"] == "illegal"
    assert verdicts(cup)["Sample A"] == "legal"
    cup("event", "cup.toml", "--max-copies", 2, "--save", "cup.toml")
    assert [verdicts(cup)[name] for name in ("Sample A", "Sample B")] == ["illegal", "dropped"]
    assert cup("event", "form.csv", "--save", cup.write("rules.toml", "banned = []")).status == 2
    assert Path("rules.toml").read_text() == "banned = []"


@pytest.mark.parametrize(
    ("player", "options", "verdict", "said"),
    [
        ("Sample B", ["--list", "fixed.txt"], "legal", "list was replaced"),
        ("sample b", ["--remove", "C006", "--add", "2 C050"], "legal", "-1 C006, +2 C050"),
        ("Sample E", ["--list", "fixed.txt"], "legal", "list was replaced"),
        ("Sample C", ["--accept-late"], "legal", "late list counts"),
        ("Sample B", ["--verdict", "適正"], "legal", "the verdict is"),
        ("Sample A", ["--verdict", "illegal"], "illegal", "the verdict is"),
        ("Sample B", ["--drop"], "dropped", "is dropped"),
    ],
)
def test_a_decision_shows_everywhere_and_can_be_cleared(cup, player, options, verdict, said):
    before, sent, label = verdicts(cup), Path("form.csv").read_bytes(), player.title()
    cup.write("fixed.txt", TWENTY.encode("utf-16"))
    assert cup("judge", "cup.toml", player, *options, "--reason", "<b>Asked</b> at the desk").status == 0
    Path("fixed.txt").unlink()
    assert verdicts(cup) == before | {label: verdict}
    (decision,) = entries(cup)[label]["decisions"]
    assert decision["reason"] == "<b>Asked</b> at the desk" and re.match(r"\d{4}-.*T.*[+-]", decision["time"])
    letters = [path.read_text("utf-8") for path in Path("out").glob(f"*/{label}.txt")]
    assert len(letters) == (verdict != "dropped")
    pages = [Path("out", name).read_text("utf-8") for name in ("results.csv", "report.html")]
    shown = cup("event", "cup.toml", "--player", player).out
    assert all(said in text and "at the desk" in text for text in (*letters, *pages, shown))
    assert re.search(f"(?m)^{label} .*judge: the ", cup("event", "cup.toml").out)
    assert "<b>Asked" not in pages[1]
    cup("judge", "cup.toml", player, "--clear")
    assert (verdicts(cup), Path("form.csv").read_bytes()) == (before, sent)
    assert "decisions" not in Path("cup.toml").read_text("utf-8")


def test_a_dropped_player_does_not_affect_the_status(cup):
    for player in ("Sample B", "Sample C", "見本 斉藤", "見本 斎藤", "Sample E"):
        assert cup("event", "cup.toml").status
        cup("judge", "cup.toml", player, "--drop")
    assert cup("event", "cup.toml").status == 0


def test_a_decision_lapses_when_the_player_resubmits(cup):
    cup("judge", "cup.toml", "Sample B", "--verdict", "legal")
    cup.write("form.csv", form(*ROWS, ["2026/11/26 12:30:00", "b@example.com", "Sample B", SEVENTEEN]))
    entry = entries(cup)["Sample B"]
    assert (entry["verdict"], entry["problems"][0]["code"]) == ("illegal", "decision-lapsed")
    assert entry["decisions"][0]["lapsed"]
    cup("judge", "cup.toml", "Sample B", "--verdict", "legal")
    assert [each["lapsed"] for each in entries(cup)["Sample B"]["decisions"]] == [False]


def test_names_are_joined_or_matched_to_the_roster(cup):
    assert "first" in cup("judge", "cup.toml", "見本 斎藤", "--same-as", "見本 斉藤").err
    cup("judge", "cup.toml", "見本 斉藤", "--same-as", "見本斎藤")
    found = entries(cup)
    assert "見本 斉藤" not in found and found["見本 斎藤"]["problems"][0]["code"] == "unknown-card"
    cup.write("form.csv", form(*ROWS, ["2026/11/26 12:30:00", "other@example.com", "B again", TWENTY]))
    cup("judge", "cup.toml", "B again", "--same-as", "Sample B")
    assert (verdicts(cup)["Sample B"], len(entries(cup)["Sample B"]["replaced"])) == ("legal", 1)
    cup("judge", "cup.toml", "B again", "--clear")
    assert [verdicts(cup)[name] for name in ("Sample B", "B again")] == ["illegal", "legal"]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (["cup.toml", "Sampel A", "--drop"], "Sample A"),
        (["cup.toml", "Sample A"], "exactly one"),
        (["cup.toml", "Sample A", "--drop", "--clear"], "exactly one"),
        (["cup.toml", "Sample A", "--accept-late"], "no late list"),
        (["cup.toml", "Sample A", "--clear"], "no decision"),
        (["cup.toml", "Sample A", "--verdict", "fine"], "illegal"),
        (["cup.toml", "Sample A", "--same-as", "sample a"], "already"),
        (["cup.toml", "Sample A", "--list", "roster.txt"], "roster.txt"),
        (["cup.toml", "見本 斉藤", "--add", "C001"], "--resolve"),
        (["form.csv", "Sample A", "--drop"], "--save"),
    ],
    ids=range(10),
)
def test_a_refused_decision_changes_nothing(cup, call, said):
    before = Path("cup.toml").read_bytes()
    result = cup("judge", *call)
    assert (result.status, said in result.err, Path("cup.toml").read_bytes()) == (2, True, before), result.err


def test_a_damaged_event_file_names_its_key(cup):
    cup.write(
        "cup.toml", '[event]\nlists = "form.csv"\nstrict = 1\n[decisions.A.verdict]\nstamp = ""\nvalue = "x"'
    )
    said = cup("event", "cup.toml").err
    assert "event.strict" in said and "decisions.A.verdict.value" in said


def test_resolving_shows_the_list_and_the_verdict_and_keeps_rulings_with_the_event(cli):
    changed = TWENTY + "C006を1枚抜いてC020を1枚入れます"
    cli.write("form.csv", form([NOON, "", "A", changed], [NOON, "", "B", SEVENTEEN + "3 ララ"]))
    rules = cli.write("rules.toml", "# mine\n")
    said = cli(
        "event", "form.csv", "--rules", rules, "--save", "cup.toml", "--resolve", stdin="y\ny\nC006\n"
    ).err
    assert re.search(r"\| +1  3 C011 +=  3 C011\n", said) and re.search(
        r"> +9  \[\[C006を1枚.*=  1 C020", said
    )
    assert "it would be legal" in said and "No reading is proposed" in said
    assert re.search(r"=> A: legal \(20 cards\): 2 C006, 3 C011, .*1 C020", said)
    assert set(verdicts(cli).values()) == {"legal"}
    assert Path(rules).read_text("utf-8") == "# mine\n"
    assert "[rulings.B]" in Path("cup.toml").read_text("utf-8").replace('"', "")


def test_rulings_in_a_rules_file_still_hold_beside_new_ones(cli):
    cli.write("form.csv", form([NOON, "", "A", TWENTY + "-1 C050\n-1 C051"]))
    rules = cli.write("rules.toml", '[rulings.A]\n"-1 C050" = "ignore"\n')
    cli("event", "form.csv", "--rules", rules, "--save", "cup.toml", "--resolve", stdin="i\n")
    assert (verdicts(cli), Path(rules).read_text()) == ({"A": "legal"}, '[rulings.A]\n"-1 C050" = "ignore"\n')


def test_a_card_for_one_player_leaves_anothers_list_alone():
    sure = SEVENTEEN + "1 C020 ララ\n2 ララ"
    export = form([NOON, "", "A", SEVENTEEN + "3 ララ"], [NOON, "", "B", SEVENTEEN + "3 C020 ララ"]).encode()
    dialogue = deckcheck.check_event(export, db=Library()).resolve()
    dialogue.for_everyone = True
    with pytest.raises(deckcheck.InputError, match='B uses "ララ" for another card'):
        dialogue.answer("C006")
    dialogue.for_everyone = False
    dialogue.answer("C006")
    assert [min(counts(each.report)) for each in dialogue.results.entries] == ["C006", "C011"]
    assert "aliases" not in dialogue.rules
    assert deckcheck.validate(sure, rules=dialogue.rules.encode(), db=Library()).verdict == "review"


def test_crush_gears_names_are_confirmed_on_one_screen_and_serve_the_next_event_if_kept(cli):
    other = REAL_GEAR.replace("ブースト", "見本の反則わざ")
    cli.write("form.csv", form([NOON, "", "A", REAL_GEAR], [NOON, "", "B", other]))
    call = ["event", "form.csv", "--ban", "見本の反則技", "--save", "cup.toml", "--resolve"]
    said = cli(*call, stdin="2\n2\n1\n").err
    assert re.search(r"  1\. 見本の反則わざ \(action, 1 list\)  ! close to", said) and said.count("\n[") == 3
    assert verdicts(cli) == {"A": "legal", "B": "illegal"}
    bare = "3 超電磁モーター\n3 ワイドタイヤ\n3 必殺の突撃\n2 ブースト\nガルダイーグル"
    cli.write("next.csv", form([NOON, "", "C", bare]))
    call = ["event", "next.csv", "-g", "crushgear", "--ban", "鎧輝", "--save", "next.toml", "--json"]
    assert cli(*call).json["counts"]["review"] == 1
    cli("event", "cup.toml", "--keep-names", "names.toml")
    (entry,) = cli(*call, "--rules", "names.toml").json["entries"]
    assert (entry["verdict"], {card["kind"] for card in entry["cards"]}) == (
        "legal",
        {"gear", "setting", "action"},
    )


def test_house_rules_cap_every_card():
    report = deckcheck.validate(REAL_GEAR, rules=b"max_copies = 2\nconfirmed = []", db=Library())
    assert [each.card for each in report.problems if each.code == "copy-limit"] == [
        "ワイドタイヤ",
        "超電磁モーター",
        "必殺の突撃",
    ]


HEADER = ("タイムスタンプ", "お名前", "デッキリスト", "備考")
OLD = SEVENTEEN + "3 C023"


@pytest.mark.parametrize(
    "rows",
    [
        [[EARLY, "A", OLD, ""], [NOON, "A", "C023をC034に変更、他は同じです", ""]],
        [[EARLY, "A", OLD, ""], [NOON, "A", "Please swap C023 for C034, the rest is the same", ""]],
        [[EARLY, "A", OLD, ""], [NOON, "A", "前回と同じ", "C023をC034に変更してください"]],
        [[EARLY, "A", OLD, ""], [NOON, "A", "", "C023をC034に変更"]],
        [[NOON, "A", OLD, "すみません、C023をC034に変更します"]],
        [
            [EARLY, "A", OLD.replace("C016", "C001"), ""],
            [EARLY, "A", "C001をC016に変更", ""],
            [NOON, "A", "C023をC034に変更", ""],
        ],
    ],
    ids=range(6),
)
def test_a_change_alone_is_a_doubt_that_proposes_the_changed_list(rows):
    event = deckcheck.check_event(form(*rows, header=HEADER).encode(), game="toloveru", db=Library())
    assert event.entries[0].verdict == "review"
    dialogue = event.resolve()
    while dialogue.question:
        dialogue.accept()
    assert dialogue.results.entries[0].hash == deckcheck.validate(SEVENTEEN + "3 C034", db=Library()).hash


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ([[EARLY, "A", OLD, ""], [NOON, "A", "2 C034", ""]], "review"),
        ([[EARLY, "A", OLD, ""], [NOON, "A", "前回と同じです", ""]], "review"),
        ([[NOON, "A", "C023をC034に変更、他は同じです", ""]], "review"),
        ([[EARLY, "A", OLD, ""], [NOON, "A", SEVENTEEN, ""]], "illegal"),
        ([[EARLY, "A", OLD, ""], [NOON, "A", SEVENTEEN + "3 C034", "C023をC034に変更しました"]], "legal"),
        ([[NOON, "A", OLD, "連絡先を変更しました"]], "legal"),
    ],
    ids=range(6),
)
def test_what_is_and_is_not_a_change(rows, verdict):
    event = deckcheck.check_event(form(*rows, header=HEADER).encode(), game="toloveru", db=Library())
    assert event.entries[0].verdict == verdict


@pytest.mark.parametrize(
    ("deadline", "verdict"), [("2026-11-26 13:00", "legal"), ("2026-11-26 13:00:00", "late")]
)
def test_a_deadline_given_to_the_minute_includes_it(deadline, verdict):
    export = form(["2026/11/26 13:00:59", "", "A", TWENTY], [LATE, "", "B", TWENTY]).encode()
    assert [
        each.verdict for each in deckcheck.check_event(export, deadline=deadline, db=Library()).entries
    ] == [verdict, "late"]


def test_receipts_stand_apart_and_no_message_asks_for_a_list_that_would_be_late():
    rows = [
        [NOON, "", "A", "Hello!\n" + TWENTY],
        [NOON, "", "B", SEVENTEEN],
        [LATE, "", "B", TWENTY],
        [LATE, "", "C", SEVENTEEN],
    ]
    files = deckcheck.check_event(form(*rows).encode(), deadline="2026-11-26 13:00", db=Library()).files()
    assert sorted(files)[:3] == ["messages/B.txt", "messages/C.txt", "receipts/A.txt"]
    assert all(part in files["receipts/A.txt"] for part in (b"3 C006\n", b"20 cards", b"Hello!"))
    assert all(b"deadline" in files[name] and b"again" not in files[name] for name in sorted(files)[:2])


def test_one_player_is_shown_printed_and_compared(cup):
    shown = cup("event", "cup.toml", "--player", "sample b")
    assert (shown.status, "Sample A" in shown.out, "line 8: 4 C006" in shown.out) == (1, False, True)
    cup("event", "cup.toml", "--player", "Sample B", "--out", "b.html")
    assert "the limit is 3" in Path("b.html").read_text("utf-8")
    typed = cup.write("found.txt", TWENTY.replace("3 C006", "C006\nC006\nC007"))
    result = cup("event", "cup.toml", "--player", "Sample A", "--against", typed)
    assert result.status == 1 and re.search(r"C006 +3 +2 +1 missing\nC007 +0 +1 +1 too many", result.out)
    for text, same, status in ((TWENTY, True, 0), (TWENTY + "ララ 2", None, 3)):
        result = cup("event", "cup.toml", "--player", "Sample A", "--against", cup.write("d", text), "--json")
        assert (result.json["same"], result.status) == (same, status)


def sheet_names(page):
    return re.findall(r'class="sheet"[^>]*>\s*<h3>(.*?) <span', page.decode())


def test_check_sheets_come_in_roster_or_name_order(cup):
    assert sheet_names(Path("out/report.html").read_bytes()) == [
        "Sample C",
        "Sample B",
        "Sample A",
        "見本 斉藤",
    ]
    export = form(*([NOON, "", name, TWENTY] for name in ("P10", "p2", "P1"))).encode()
    assert sheet_names(deckcheck.check_event(export).files()["report.html"]) == ["P1", "p2", "P10"]


@pytest.mark.skipif(os.name == "nt", reason="needs a Unix terminal")
def test_on_a_terminal_a_few_questions_set_up_an_event(cli):
    import pty

    cli.write("form.csv", form(*ROWS))
    ours, theirs = pty.openpty()
    os.write(ours, b"y\nSample Cup\nnonsense\nC011 C050\ntomorrow\n2026-11-26 13:00\n\n")
    run = subprocess.Popen([*COMMAND, "event", "form.csv"], stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    with suppress(OSError):  # which is how a terminal ends
        while os.read(ours, 4096):
            pass
    os.close(ours)
    assert run.wait() == 1
    event = deckcheck.check_event(Path("event-Sample-Cup.toml"))
    assert (event.name, len(event.rules.banned), event.counts["late"]) == ("Sample Cup", 2, 1)
    assert Path("event-Sample-Cup/report.html").exists()
