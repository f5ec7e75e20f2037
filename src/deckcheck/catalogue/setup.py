"""Creating, migrating and refreshing a catalogue, all in one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, StaticPool, create_engine, event

from deckcheck.bundled import MIGRATIONS
from deckcheck.catalogue.connection import is_current, schema_of
from deckcheck.catalogue.practice import practice_cards
from deckcheck.catalogue.records import (
    APPLICATION_ID,
    PUT_CARD,
    PUT_META,
    SELECT_CARDS,
    release_stamp,
    to_card,
    to_record,
)
from deckcheck.legality import bundled_games
from deckcheck.model import CatalogueError, say


@contextmanager
def transaction(raw: sqlite3.Connection) -> Iterator[Connection]:
    """Holds the write lock from the start, and covers schema changes too."""
    engine = create_engine("sqlite://", creator=lambda: raw, poolclass=StaticPool)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    with engine.begin() as connection:
        yield connection


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def prepared(raw: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """The same connection, once its catalogue is whole and of this release. It is closed if that fails."""
    with ExitStack() as on_failure:
        on_failure.callback(raw.close)
        _refuse_newer(raw, path)
        with transaction(raw) as connection:
            # Another process may have done the work while this one waited for the lock.
            if not is_current(raw, path):
                _refuse_newer(raw, path)
                config = alembic_config()
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                _refresh(raw)
        on_failure.pop_all()
    return raw


def _refuse_newer(raw: sqlite3.Connection, path: Path) -> None:
    schema = schema_of(raw, path)
    revisions = {script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()}
    if schema is not None and schema not in revisions:
        raise CatalogueError(say("catalogue.newer", path=str(path), schema=schema))


def _refresh(raw: sqlite3.Connection) -> None:
    stamp, cursor = release_stamp(), raw.cursor()
    if dict(raw.execute("SELECT key, value FROM meta")).get("keys") != stamp["keys"]:
        own = list(map(to_card, raw.execute(f"{SELECT_CARDS} WHERE NOT bundled")))
        cursor.executemany(PUT_CARD, (to_record(card, bundled=False) for card in own))
    cursor.execute("DELETE FROM card WHERE bundled")
    for game in bundled_games().values():
        cursor.executemany(PUT_CARD, [to_record(card, bundled=True) for card in practice_cards(game)])
    cursor.executemany(PUT_META, stamp.items())
