import csv
import io
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from support import COMMAND, REAL_GEAR, ROOT, SEVENTEEN, TWENTY, xlsx

from deckcheck.catalogue import Catalogue

SHEET = "number,name,level,atk,def,doki2,sex\nC001,見本,1,1000,500,,female\nT001,見本の事件,,,,,\n"


def cards(game="toloveru", db=None):
    shelf = Catalogue.open(Path(db or os.environ["DECKCHECK_DB"])).shelf(game)
    return {card.ref: card for card in shelf.cards if not card.practice}


def load(cli, content, *options, game="toloveru"):
    return cli("cards", "import", cli.write("sheet", content), "--game", game, *options)


@pytest.mark.parametrize(
    "content",
    [
        "カード表\r\n\r\n性別;ＤＥＦ;攻撃力;DOKI2;Lv;カード名;カード番号;種類\r\n♀;５００;1,000;-;Lv1;見本;c-1;キャラ\r\n;;;\r\n"
        ";;;;;見本の事件;T001;とらぶるカード".encode("cp932"),
        SHEET.replace(",", "\t").upper().encode("utf-16"),
        "```csv\n" + SHEET.replace("1000", "1.0E+03") + "Total,,,1000\n```\n",
        xlsx(
            [["title"], [], *(row.split(",") for row in SHEET.split()[:2])],
            more=[["Name", "No."], ["見本の事件", "T001"]],
        ),
    ],
    ids=["cp932", "tsv", "chat", "xlsx"],
)
def test_sheets_as_people_save_them(cli, content):
    assert load(cli, content, "--json").json["added"] == 2
    assert load(cli, SHEET, "--json").json["unchanged"] == 2
    assert cards()["C001"].stats == {"level": 1, "atk": 1000, "def": 500, "sex": "female"}


def test_every_bad_row_is_reported_and_nothing_changes(cli):
    rows = "C002,a,4,1,1,,\nC003,b,1,lots,1,,\nX9,c,1,1,1,,\nC004,,1,1,1,,\nC005,e,1,1,1,,femal\nC001,f,1,1,1,,\n"
    result = load(cli, SHEET + rows + "C006,g,1,1,000,1,,male\nT002,h,,100,,,\nC007,\x1b[2J,,,,,")
    places = [
        "4, column C (level)",
        "5, column D",
        "6, column A",
        "7, column B",
        "8, column G",
        "9, column A",
        "10:",
    ]
    assert [
        place for place in [*places, "11, column D", "12, column B"] if f"row {place}" not in result.err
    ] == []
    assert (result.status, cards()) == (2, {})


def test_reimport_keeps_columns_that_the_file_lacks(cli):
    load(cli, SHEET, "--set", "core")
    assert "atk 1000 -> 1200" in load(cli, "number,atk\nC001,1200").out
    card = cards()["C001"]
    assert (card.name, card.set, card.stat("def"), card.stat("atk")) == ("見本", "core", 500, 1200)


def test_dry_run(cli):
    assert (load(cli, SHEET, "--dry-run", "--json").json["added"], cards()) == (2, {})


def test_own_card_takes_nothing_from_a_practice_card(cli):
    load(cli, "number,name\nC905,ペケ")
    assert cards()["C905"].stats == {}
    assert cli("show", "ペケ", "--json").json["number"] == "C905"


def test_cataloguing_changes_no_hash(cli):
    decks = [cli.write("a", TWENTY), cli.write("b", REAL_GEAR)]
    before = [line["hash"] for line in cli("validate", *decks, "--json").lines]
    load(cli, "number,name\nC006,見本")
    cli("cards", "template", "t.csv", "--from", "b")
    assert load(cli, Path("t.csv").read_bytes(), "--json", game="crushgear").json["added"] == 5
    after = cli("validate", *decks, "--json").lines
    assert ([line["hash"] for line in after], after[1]["problems"]) == (before, [])


def test_card_without_a_number_can_gain_one(cli):
    load(cli, "name,kind,fp\n見本,gear,3", game="crushgear")
    load(cli, "name,number\n見本,12", game="crushgear")
    load(cli, "name,sp\n見本,1", game="crushgear")
    assert {ref: card.stats for ref, card in cards("crushgear").items()} == {"12": {"fp": 3, "sp": 1}}


def test_names_that_look_like_something_else(cli):
    names = ["ブースト", "ブースト2", "Gear: Second", "Quiz #1", "ララ②", "Deck Brush (Mk, II)", "7 Wonders"]
    load(cli, "name\tkind\n" + "".join(f"{name}\taction\n" for name in names), game="crushgear")

    def read(line):
        report = cli("validate", cli.write("d", f"1 G901\n{line}"), "--game", "crushgear", "--json").json
        doubts = [problem["code"] for problem in report["problems"] if problem["severity"] == "doubt"]
        return doubts or [(card["name"], card["count"]) for card in report["cards"][1:]]

    for name in names[2:]:
        assert (read(name), read(f"2 {name}"), read(f"{name} x3")) == ([(name, 1)], [(name, 2)], [(name, 3)])
    assert (read("ブースト2"), read("3 ブースト2")) == (["ambiguous-card"], [("ブースト2", 3)])


def test_template(cli):
    cli(
        "cards",
        "template",
        "t.csv",
        "--from",
        cli.write("d", SEVENTEEN + "2 C006 見本\n1 C901"),
        "--lang",
        "ja",
    )
    data = Path("t.csv").read_bytes()
    assert data.startswith("\ufeffカード番号,カード名,種類".encode())
    assert "C006,見本,キャラ".encode() in data and b"C901" not in data
    assert cli("cards", "template", "t.csv", "--game", "toloveru").status == 2


@pytest.mark.parametrize(("file", "lang"), [("out.csv", "en"), ("out.tsv", "ja"), ("out.xlsx", "ja")])
def test_export_then_import_gives_the_same_catalogue(cli, file, lang):
    rows = [
        ["number", "name", "text", "aliases"],
        ["C001", "'=1+1", 'two\n"lines"', "a|b"],
        ["C002", "@x", "''-y", "+z"],
    ]
    load(cli, xlsx(rows))
    load(cli, SHEET.replace("C001", "C003"))
    assert cli("cards", "export", file, "--lang", lang).status == 0
    cli("cards", "import", file, "--game", "toloveru", "--db", "fresh.db")
    assert cards(db="fresh.db") == cards() and cards()["C001"].name == "=1+1"
    if file.endswith("xlsx"):
        assert all(cell.data_type != "f" for row in openpyxl.load_workbook(file).active for cell in row)
    else:
        table = csv.reader(
            io.StringIO(Path(file).read_text("utf-8")), delimiter="," if "csv" in file else "\t"
        )
        assert not [cell for row in table for cell in row if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("game", ["toloveru", "crushgear"])
def test_the_seed_sheets_pass_the_import_checks(cli, game):
    seeds = ROOT / "seeds" / "cards" / f"{game}.csv"
    result = cli("cards", "import", seeds, "--game", game, "--set", "practice", "--json").json
    assert (result["added"], result["changed"], result["ignored_columns"]) == (0, 0, [])


def test_add_edit_remove_undo(cli):
    add = ("cards", "add", "--game", "toloveru", "--number", "c1", "--name", "見本", "--atk=500")
    assert (cli(*add).status, cli(*add).status) == (0, 2)
    assert cli("cards", "edit", "見本", "--atk", "600").status == 0
    assert '"atk"' in cli("cards", "edit", "C001", "--atc", "1").err
    assert cli("cards", "remove", "見木").status == 2
    assert (cli("cards", "remove", "C001").status, cards()) == (0, {})
    cli("cards", "undo")
    assert cards()["C001"].stat("atk") == 600


def test_prompts_ask_again(cli):
    answers = ["toloveru", "X1", "C001", "", "♀", "9", "2", "1,000", "800", *[""] * 9, "見本"]
    assert cli("cards", "add", stdin="\n".join(answers) + "\n").status == 0
    assert (cards()["C001"].name, cards()["C001"].stats["level"]) == ("見本", 2)
    assert cli("cards", "edit", "C001", stdin="C001\n").status == 2


def test_a_write_that_changes_nothing_keeps_the_backup(cli):
    assert cli("cards", "undo").status == 2
    load(cli, SHEET)
    load(cli, SHEET)
    cli("cards", "undo")
    assert cards() == {}


def test_new_release_refreshes_only_the_practice_set(cli):
    load(cli, SHEET)
    cli("cards", "edit", "C905", "--atk", "1")
    cli("cards", "remove", "--set", "practice", "--game", "crushgear")
    with closing(sqlite3.connect(os.environ["DECKCHECK_DB"])) as db, db:
        db.execute("UPDATE meta SET value = 'old'")
        db.execute("UPDATE card SET name = 'stale' WHERE bundled")
        db.execute("UPDATE card SET name_keys = 'stale'")
    assert cli("show", "C946", "--json").json["name"] == "ペケ"
    assert cli("show", "C905", "--json").json["stats"]["atk"] == 1
    assert cli("show", "見本", "--json").json["number"] == "C001"
    assert cli("show", "G901").status == 2
    assert cli("cards", "restore", "--json").json["restored"] == 44


@pytest.mark.parametrize("moment", ["before the commit", "after the commit"])
def test_kill_during_an_import_loses_nothing(cli, moment):
    load(cli, SHEET)
    big = cli.write(
        "big.csv", "number,name,text\n" + "".join(f"C{n:03},x,{'y' * 4000}\n" for n in range(1, 900))
    )
    last_call = "writer.Writer.own" if moment == "before the commit" else "os.replace"
    script = (
        "import os; from deckcheck.catalogue import writer; from deckcheck.cli import main;"
        f"{last_call} = lambda *_: os._exit(9); main()"
    )
    command = [sys.executable, "-c", script, "cards", "import", big, "--game", "toloveru"]
    assert subprocess.run(command, check=False).returncode == 9
    if moment == "after the commit":
        assert len(cards()) == 900 and cli("cards", "undo").status == 0
    assert (set(cards()), cards()["C001"].name) == ({"C001", "T001"}, "見本")


def test_writers_at_once_lose_nothing(cli):
    files = [cli.write(f"{n}.csv", f"number,name\nC00{n},x") for n in (1, 2, 3)]
    runs = [
        subprocess.Popen([*COMMAND, "cards", "import", f, "--game", "toloveru"], stdout=subprocess.DEVNULL)
        for f in files
    ]
    assert ([run.wait() for run in runs], len(cards())) == ([0, 0, 0], 3)


ORCHARD = """
id = "orchard"
name = "Orchard"
kinds = ["Tree", "Basic Soil"]
hand = 2
size = { min = 8, max = 8 }
copies = [{ per = "name", max = 2, except_kinds = ["Basic Soil"] }]
count = [{ kind = "Tree", min = 1 }]
"""
TREES = "number,name,kind,height\nA-1,Apple,tree,3\nA-01,Apple,tree,4\nA1-11,Re:Pear,tree,5\nA11-1,Loam,basic soil,\n"


def test_own_game(cli):
    assert cli("games", "add", cli.write("o.toml", ORCHARD.encode("utf-16"))).status == 0
    load(cli, TREES, game="orchard")

    def problems(text):
        return [each["code"] for each in cli("validate", cli.write("d", text), "--json").json["problems"]]

    def first(*query):
        return cli("search", *query, "--json").json["results"][0]["number"]

    assert problems("Trees (2)\n2 A-1\n6 Loam") == []
    assert problems("2 A-1\n1 A-01 Apple\n5 A11-1") == ["copy-limit"]
    assert problems("8 loam") == ["kind-count"]
    assert problems("3 Apple\n5 Loam") == ["copy-limit", "ambiguous-card"]
    assert problems("2 A-9\n6 Loam") == ["unknown-card"]
    assert [first("A-01"), first("a11-01"), first("Re:Pear"), first("height>4")] == [
        "A-01",
        "A11-1",
        "A1-11",
        "A1-11",
    ]
    assert first("kind:Basic Soil") == "A11-1"
    assert cli("games", "remove", "orchard").status == 0
    assert [game["id"] for game in cli("games", "list", "--json").lines] == ["toloveru", "crushgear"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hand", "hnad", 'hnad: There is no such key. Did you mean "hand"'),
        ("max = 8", "max = 7", "size.min: The minimum"),
        ("max = 2", 'max = "2"', "copies[1].max: This must be a whole number"),
        ('kind = "Tree"', 'kind = "Tre"', 'count[1].kind: "Tre"'),
        ('"orchard"', '"toloveru"', "built in"),
        ('name = "Orchard"', "name = Orchard", "Line 3"),
    ],
)
def test_bad_rules_file_is_refused_with_key_and_cause(cli, old, new, said):
    result = cli("games", "add", cli.write("o.toml", ORCHARD.replace(old, new)))
    assert (result.status, said in result.err) == (2, True)
