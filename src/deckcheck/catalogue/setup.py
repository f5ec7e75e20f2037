"""Creating, migrating and refreshing a catalogue, all in one transaction."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlmodel import Session, col, delete

from deckcheck.bundled import MIGRATIONS
from deckcheck.catalogue.connection import is_current, schema_of
from deckcheck.catalogue.records import APPLICATION_ID, SELECT_CARDS, release_stamp, to_card, to_row
from deckcheck.catalogue.tables import CardRow, MetaRow, locked_session, put_rows
from deckcheck.legality import bundled_games
from deckcheck.model import CatalogueError, say
from deckcheck.practice import practice_cards


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def prepared(raw: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """The same connection, once its catalogue is whole and of this release. It is closed if that fails."""
    with ExitStack() as on_failure:
        on_failure.callback(raw.close)
        _refuse_newer(raw, path)
        with locked_session(raw) as session:
            # Another process may have done the work while this one waited for the lock.
            if not is_current(raw, path):
                _refuse_newer(raw, path)
                config = alembic_config()
                connection = config.attributes["connection"] = session.connection()
                command.upgrade(config, "head")
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                _refresh(session, raw)
                session.commit()
        on_failure.pop_all()
    return raw


def _refuse_newer(raw: sqlite3.Connection, path: Path) -> None:
    schema = schema_of(raw, path)
    revisions = {script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()}
    if schema is not None and schema not in revisions:
        raise CatalogueError(say("catalogue.newer", path=str(path), schema=schema))


def _refresh(session: Session, raw: sqlite3.Connection) -> None:
    stamp, keys = release_stamp(), session.get(MetaRow, "keys")
    if not keys or keys.value != stamp["keys"]:
        own = list(map(to_card, raw.execute(f"{SELECT_CARDS} WHERE NOT bundled")))
        put_rows(session, CardRow, (to_row(card, bundled=False) for card in own))
    session.exec(delete(CardRow).where(col(CardRow.bundled)))
    practice = (card for game in bundled_games().values() for card in practice_cards(game))
    put_rows(session, CardRow, (to_row(card, bundled=True) for card in practice))
    put_rows(session, MetaRow, ({"key": key, "value": value} for key, value in stamp.items()))
