import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel, create_engine
from support import COMMAND, DECKS

from deckcheck.catalogue import Catalogue
from deckcheck.catalogue.records import CARD_COLUMNS, SCHEMA
from deckcheck.catalogue.setup import alembic_config
from deckcheck.catalogue.tables import CardRow

DECK = DECKS / "toloveru-rush.txt"


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_migrations_models_and_reader_share_one_schema(catalogue):
    with create_engine(f"sqlite:///{catalogue.path}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
    assert ScriptDirectory.from_config(alembic_config()).get_current_head() == SCHEMA
    assert {*CARD_COLUMNS, "bundled"} == set(CardRow.model_fields)


def test_practice_set(catalogue):
    love, gear = catalogue.shelf("toloveru").cards, catalogue.shelf("crushgear").cards
    assert [sum(card.number[0] == letter for card in love) for letter in "CTP"] == [69, 10, 2]
    assert {card.stats.get("level") for card in love} == {1, 2, 3, None}
    assert len(gear) == 44
    assert len({card.stats["type"] for card in gear if card.kind == "gear"}) == 3
    assert len({card.stats["slot"] for card in gear if card.kind == "setting"}) == 5
    assert all(
        card.practice and card.name_en and card.reading and card.number[-3:] > "900" for card in love + gear
    )


def test_first_runs_at_once(tmp_path):
    db = tmp_path / "new folder #1" / "カタログ.db"
    runs = [
        subprocess.Popen([*COMMAND, "validate", DECK, "--db", db], stdout=subprocess.DEVNULL)
        for _ in range(4)
    ]
    assert [run.wait() for run in runs] == [0] * 4
    assert execute(db, "SELECT count(*) FROM card") == [(125,)]


def test_first_run_killed_halfway(tmp_path):
    db = tmp_path / "c.db"
    script = (
        "import os, pathlib, sys; from deckcheck.catalogue import Catalogue, setup;"
        "setup.practice_cards = lambda game: os._exit(9); Catalogue.open(pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", script, db], check=False).returncode == 9
    assert Catalogue.open(db).card_counts() == {"toloveru": 81, "crushgear": 44}


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (lambda path: execute(path, "PRAGMA application_id = 1"), "another program"),
    ],
)
def test_unusable_file_is_named_and_left(cli, damage, said):
    path = Path(os.environ["DECKCHECK_DB"])
    damage(path)
    before = path.read_bytes()
    result = cli("validate", DECK)
    assert (result.status, path.read_bytes()) == (2, before)
    assert said in result.err and str(path) in result.err


def test_validation_works_where_nothing_can_be_written(cli):
    # A file in the folder's place stops root too.
    assert cli("validate", DECK, "--db", cli.write("home", "") + "/data/c.db").status == 0
