"""Workbooks, rosters and forms as their programs save them, and the limits on each."""

import datetime
import io
import re
import zipfile
from unittest.mock import patch

import pytest
from support import SEVENTEEN, TWENTY, codes, form, xlsx

import deckcheck
from deckcheck import InputError, Library
from deckcheck.files import Document
from deckcheck.files.limits import Allowance

NOON = "2026/11/26 12:00:00"
SMALL = Allowance(unpacked=100_000, cells=100, characters=1000)


def reworked(workbook, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()))
    return out.getvalue()


def with_rows(xml):
    return reworked(xlsx([["a"]]), lambda text: text.replace("</sheetData>", xml + "</sheetData>"))


def cells(workbook, *allowance):
    return [row.cells for row in Document(workbook, *allowance).sheets["Sheet"]]


def test_each_kind_of_cell():
    noon = datetime.datetime(2026, 11, 26, 12)
    row = [" a ", 3, 3.0, 2.5, True, None, noon, noon.time(), "#N/A"]
    assert cells(xlsx([row])) == [
        ["a", "3", "3", "2.5", "True", "", "2026-11-26 12:00:00", "12:00:00", "#N/A"]
    ]
    furigana = '<c t="inlineStr"><is><r><t>春</t></r><r><t>菜</t></r><rPh><t>ハルナ</t></rPh></is></c>'
    formulas = '<c t="str"><f>A</f><v></v></c><c><f>1+2</f><v>3</v></c><c r="XFD2" s="0"/>'
    assert cells(with_rows(f"<row>{furigana}{formulas}</row>"))[1] == ["春菜", "", "3"]


def test_japanese_excels_own_dates_and_an_escaped_emoji():
    def as_japanese_excel(text):
        return re.sub(r'(<xf numFmtId=")164', r"\g<1>31", text).replace("smile", "_xD83D__xDE00_")

    workbook = reworked(xlsx([[datetime.datetime(2026, 11, 26, 12), "smile"]]), as_japanese_excel)
    assert b'<xf numFmtId="31"' in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/styles.xml")
    assert cells(workbook) == [["2026-11-26 12:00:00", "😀"]]


def test_strict_open_xml():
    def strict(text):
        for part in ("spreadsheetml", "officeDocument"):
            text = text.replace(f"schemas.openxmlformats.org/{part}/2006", f"purl.oclc.org/ooxml/{part}")
        return text

    assert cells(reworked(xlsx([["C001", 3]]), strict)) == [["C001", "3"]]


def test_a_formula_without_its_result_is_named_where_it_would_be_used():
    def imported(*rows):
        return deckcheck.import_cards(
            xlsx([["number", "name", "atk", "memo"], *rows]), game="toloveru", db=Library()
        )

    with pytest.raises(InputError, match="Cell C2 holds a formula"):
        imported(["C001", "A", "=1+1"])
    assert len(imported(["C001", "A", 100, "=1+1"], ["Total", None, "=SUM(C2)"]).added) == 1
    for rows in ([["C001", "=1+2"]], [["number", "count"], ["C001", "=1+2"]]):
        assert codes(deckcheck.validate(xlsx(rows), db=Library())) == ["uncomputed"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (xlsx([["x" * 30] * 5] * 10), "1,000 characters"),
        (xlsx([[1] * 11] * 10), "100 cells"),
        (with_rows("<row>" + "<c/>" * 200 + "</row>"), "100 cells"),
        (with_rows('<row><c r="ZZ2"><v>1</v></c></row>'), "500 columns"),
        (with_rows("<a>" * 99 + "</a>" * 99), "damaged"),
        (
            reworked(xlsx([[1]]), lambda text: text.replace("<sheets>", "<sheets>" + "<sheet/>" * 1000)),
            "1,000 sheets",
        ),
        ("a,b\n" * 60, "100 cells"),
        ("a" * 1001, "1,000 characters"),
    ],
    ids=range(8),
)
def test_a_table_over_a_limit(content, cause):
    with pytest.raises(InputError, match=cause):
        Document(content, SMALL).tables(len)


@pytest.mark.parametrize("rules", ["a." * 20 + "a = 1\n", "a = " + "[" * 21 + "]" * 21 + "\n"])
def test_a_rules_file_nested_too_deep(rules):
    with pytest.raises(InputError, match="Line 1 is nested deeper"):
        deckcheck.validate(TWENTY, rules=rules, db=Library())
    assert (
        deckcheck.validate(TWENTY, rules=f'name = """\n{rules}""" # {rules}', db=Library()).verdict == "legal"
    )


def test_too_many_lines_wants_and_games(cli):
    with (
        patch("deckcheck.events.intake.submissions.LINE_LIMIT", 20),
        pytest.raises(InputError, match="20 lines"),
    ):
        event(*[[NOON, "", "A", TWENTY]] * 3)
    cli("sample", "toloveru-rush", "--out", "deck.txt")
    assert "too many" in cli("odds", "deck.txt", *["--want", "C917"] * 15).err
    for command in ("tune", "goldfish"):
        assert "a whole number from" in cli(command, "deck.txt", "-n", 10**10).err


def event(*rows, header=("Timestamp", "Email", "Name", "Deck list"), **options):
    return deckcheck.check_event(form(*rows, header=header).encode(), db=Library(), **options)


def verdicts(checked):
    return {entry.label: (entry.verdict, [flag.code for flag in entry.flags]) for entry in checked.entries}


@pytest.mark.parametrize(
    "roster",
    [
        "First name,Last name\nSample,E\nSample,F",
        "名,姓\nE,Sample\nF,Sample",
        "Sample E;e@example.com\nSample F;f@example.com",
        "e@example.com\tTeam X\tSample E\nf@example.com\tTeam X\tSample F",
        "Sample,E\nSample,F",
        "Name,エントリー名\n,Sample E\n,Sample F",
        "氏名;Player name\nSample E;EEE\nSample F;FFF",
        "# entrants\n・Sample E\n・Sample F, f@example.com",
        xlsx([[1, "Sample E"], [2, "Sample F"]]),
    ],
    ids=range(9),
)
def test_a_rosters_names_are_found_by_content(roster):
    checked = event([NOON, "", "Sample E", TWENTY], roster=roster)
    assert verdicts(checked) == {"Sample E": ("legal", []), "Sample F": ("missing", ["missing"])}
    assert not checked.notes


def test_a_roster_that_matches_nobody_says_why():
    row = [NOON, "", "Sample E", TWENTY]
    with pytest.raises(InputError, match="its column name is empty"):
        event(row, roster="name,email\n,a@example.com")
    (note,) = deckcheck.to_json(event(row, roster="Doe, X\nDoe, Y"))["notes"]
    assert "read as Doe, X, Doe, Y" in note and "from Sample E" in note


@pytest.mark.parametrize(
    ("own", "question"), [("Name", "エントリー名"), ("名前", "お名前"), ("Name", "Your name")]
)
def test_microsoft_forms_own_empty_column_is_passed_over(own, question):
    header = ("ID", "Start time", "Completion time", "Email", own, question, "Deck list")
    assert verdicts(event([1, NOON, NOON, "anonymous", "", "A", TWENTY], header=header)) == {
        "A": ("legal", [])
    }


def test_names_under_an_unknown_question_are_asked_about():
    with pytest.raises(InputError, match="--player-column"):
        event([NOON, "", "A", TWENTY], header=("Timestamp", "Name", "Who are you?", "Deck list"))


def test_a_quiz_export():
    questions = {"Player name": "A", "Deck list": TWENTY.replace("1 T009\n", ""), "Trouble card": "T009"}
    header = [name + end for name in questions for end in ("", " [Score]", " [Feedback]")]
    row = [cell for answer in questions.values() for cell in (answer, "-- / 0", "")]
    checked = event([NOON, "0.00 / 0", *row], header=("Timestamp", "Total score", *header))
    assert verdicts(checked) == {"A": ("legal", [])}


@pytest.mark.parametrize(
    ("written", "time"),
    [("13時", "13:00"), ("午後1時半", "13:30"), ("13時5分", "13:05"), ("1pm", "13:00"), ("13:00", "13:00")],
)
def test_a_deadline_as_people_write_it(written, time):
    checked = event([NOON, "", "A", TWENTY], deadline=f"2026年11月26日 {written}")
    assert checked.deadline == f"2026-11-26T{time}:00"


def test_a_time_that_cannot_be_read_is_shown_as_it_was_written():
    files = event(["Thursday noon GMT+8", "", "A", TWENTY]).files()
    assert all(b"Thursday noon GMT+8" in files[name] for name in ("results.csv", "report.html"))


@pytest.mark.parametrize(
    ("zone", "verdict"), [("Side deck", "review"), ("Extra", "review"), ("Main", "legal")]
)
def test_a_row_in_another_zone_is_not_counted(check, zone, verdict):
    rows = "".join(",".join([*line.split(), "Main deck\n"]) for line in SEVENTEEN.splitlines())
    assert check(f"count,number,zone\n{rows}3,C006,{zone}").verdict == verdict


@pytest.mark.parametrize(
    ("deck", "verdict"), [("3 OR-1", "legal"), ("3 OR-1\n1 OR-2", "illegal"), ("3 Pear", "illegal")]
)
def test_a_house_limit_raises_the_games_limit_on_a_name(deck, verdict):
    db = Library()
    game = 'id = "orchard"\nname = "Orchard"\nkinds = ["Tree"]\n[[copies]]\nper = "name"\nmax = 2\n'
    deckcheck.add_game(game, db=db)
    deckcheck.import_cards(
        "number,name,kind\nOR-1,Apple,Tree\nOR-2,Apple,Tree\nOR-3,Pear,Tree", game="orchard", db=db
    )
    assert deckcheck.validate(deck, rules='game = "orchard"\n[limits]\nOR-1 = 3\n', db=db).verdict == verdict
