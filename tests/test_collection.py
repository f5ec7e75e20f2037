"""The cards that the user owns."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from release.pinning import lay_out
from release.test_release import FIRST, own_rows
from support import TWENTY

import deckcheck

BOX = "C001 x3\nC002 2枚\n5 C917\nT009"
IN_THE_BOX = {"C001": 3, "C002": 2, "C917": 5, "T009": 1}


def owned(game="toloveru"):
    return {card.ref: card.owned for card in deckcheck.find_cards("owned>=1", game=game)}


def test_a_list_becomes_or_joins_the_collection(cli):
    assert cli("cards", "own", cli.write("box", BOX), "--json").json["copies"] == 11
    assert owned() == IN_THE_BOX
    cli("cards", "own", cli.write("more", "2 C001\n1 C003"), "--add")
    assert owned() == IN_THE_BOX | {"C001": 5, "C003": 1}
    assert "--add" in cli("cards", "own", "more").out
    assert owned() == {"C001": 2, "C003": 1}
    cli("cards", "undo")
    assert [card.owned for card in deckcheck.find_cards("所持枚数:2..", sort="owned:desc")] == [5, 5, 2]


def test_each_game_has_its_own_collection(cli):
    cli("cards", "own", cli.write("box", BOX))
    cli("cards", "own", cli.write("gear", "ギア: 鎧輝\nアクション:\n4 見本の突撃"))
    assert (owned(), owned("crushgear")) == (IN_THE_BOX, {"鎧輝": 1, "見本の突撃": 4})


def test_a_doubtful_list_changes_nothing(cli):
    cli("cards", "own", cli.write("box", BOX))
    assert cli("cards", "own", cli.write("vague", "3 C001\n2 ララ")).status == 3
    assert owned() == IN_THE_BOX


def test_a_sheet_gives_counts_with_or_without_other_data(cli):
    sheet = "番号,カード名,所持枚数\nC001,見本,３枚\nC002,,2\nC917,,5\nT009,,1"
    assert cli("cards", "import", cli.write("s.csv", sheet), "-g", "toloveru").status == 0
    assert owned() == IN_THE_BOX
    assert deckcheck.find_cards("C917")[0].stats["atk"] == 1000
    bad = cli("cards", "import", cli.write("s.csv", "number,owned\nC001,many\nC002,1"), "-g", "toloveru")
    assert (bad.status, "many" in bad.err, owned()) == (2, True, IN_THE_BOX)


@pytest.mark.parametrize("name", ["mine.csv", "mine.xlsx"])
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_counts_survive_export_and_import(cli, monkeypatch, name, lang):
    cli("cards", "own", cli.write("box", BOX))
    cli("cards", "export", name, "--lang", lang)
    monkeypatch.setenv("DECKCHECK_DB", "other.db")
    assert cli("cards", "import", name, "-g", "toloveru").status == 0
    assert owned() == IN_THE_BOX
    assert deckcheck.find_cards("C917")[0].practice


def test_counts_survive_a_refresh_of_the_practice_set(cli):
    cli("cards", "own", cli.write("box", BOX))
    with closing(sqlite3.connect("catalogue.db")) as db, db:
        db.execute("UPDATE meta SET value = 'older'")
        db.execute("UPDATE card SET name = 'older' WHERE bundled")
    assert owned() == IN_THE_BOX
    assert deckcheck.find_cards("C917")[0].name == "金色の闇"


@pytest.mark.parametrize("declared", ["", '[stats.owned]\ntype = "number"\n'])
def test_an_added_game_keeps_its_stat_of_that_name(cli, monkeypatch, declared):
    rules = cli.write("g.toml", f'id = "g"\nname = "G"\nkinds = ["Tree"]\n{declared}')
    cli("games", "add", rules)
    cli("cards", "import", cli.write("s.csv", "number,name\nX1,Apple"), "-g", "g")
    with closing(sqlite3.connect("catalogue.db")) as db, db:  # as an earlier release stored it
        db.execute("""UPDATE card SET stats = '{"owned": 7}' WHERE game = 'g'""")
    cli("cards", "import", cli.write("s.csv", "number,name,owned\nX2,Pear,8"), "-g", "g")
    cli("cards", "own", cli.write("box", "2 X1"), "-g", "g")
    cli("cards", "export", "out.csv", "-g", "g")
    assert [(c.stats["owned"], c.owned) for c in deckcheck.list_cards(game="g")] == [(7, 2), (8, 0)]
    monkeypatch.setenv("DECKCHECK_DB", "other.db")
    cli("games", "add", rules)
    cli("cards", "import", "out.csv", "-g", "g")
    assert [(c.stats["owned"], c.owned) for c in deckcheck.list_cards(game="g")] == [(7, 2), (8, 0)]


def test_owned_tells_what_is_missing(cli):
    deck = cli.write("deck", TWENTY)
    assert "cards own" in cli("validate", deck, "--owned").out
    cli("cards", "own", cli.write("box", TWENTY.replace("3 C011", "1 C011").replace("1 T009", "")))
    result = cli("validate", deck, "--owned", "--json")
    lacking = [each for each in result.json["problems"] if each["code"] == "not-owned"]
    assert (result.status, [each["card"] for each in lacking]) == (1, ["C011", "T009"])
    assert "you lack 2" in lacking[0]["message"]
    assert cli("validate", deck).status == 0


def test_tune_brings_in_only_owned_cards(cli, quick_bots):
    deck = "3 C901\n3 C902\n3 C910\n3 C911\n3 C915\n3 C944\n1 C920\n1 T904"
    cli("cards", "own", cli.write("box", deck + "\n2 C917\n3 C948"))
    tuned = deckcheck.tune(deck, owned=True, games=3000, seed=1)
    assert tuned.swaps and deckcheck.validate(tuned.text, owned=True).verdict == "legal"


def test_a_migration_killed_halfway_loses_nothing(cli):
    lay_out(FIRST, cli.folder)
    now, before = own_rows("catalogue.db"), own_rows("catalogue.db.undo")
    script = (
        "import os, pathlib; from deckcheck.catalogue import Catalogue, setup;"
        "setup.practice_cards = lambda game: os._exit(9); Catalogue.open(pathlib.Path('catalogue.db'))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    with closing(sqlite3.connect("catalogue.db")) as db:
        assert db.execute("SELECT version_num FROM alembic_version").fetchall() == [("0001",)]
    assert cli("games", "list").status == 0
    assert own_rows("catalogue.db") == now
    cli("cards", "undo")
    assert own_rows("catalogue.db") == before
    cli("cards", "own", cli.write("box", BOX))
    assert (owned(), own_rows("catalogue.db")) == (IN_THE_BOX, before)


def test_a_friend_can_simulate_a_deck_from_its_export(cli, monkeypatch):
    rows = "".join(f"C{n:03},Sample {n},1,{n}00,500,4\n" for n in (6, 11, 12, 13, 14, 15, 16, 50))
    cli.write("s.csv", f"number,name,level,atk,def,owned\n{rows}T009,Sample Trouble,,,,1")
    cli("cards", "import", "s.csv", "-g", "toloveru")
    call = ["goldfish", cli.write("deck", TWENTY), "-n", 20, "--seed", 1, "--bot", "greedy", "--json"]
    mine = cli(*call).json
    cli("cards", "export", "shared.csv", "--deck", "deck")
    assert "C050" not in (text := Path("shared.csv").read_text("utf-8")) and "owned" not in text
    monkeypatch.setenv("DECKCHECK_DB", "friend.db")
    cli("cards", "import", "shared.csv", "-g", "toloveru")
    assert cli(*call).json == mine
