"""Changes to the catalogue: all or nothing, one writer at a time, with one backup kept first.

The backup is drafted under a name that the change itself records. So the draft of a change that was committed is the
backup, even if a kill came before it was renamed, and any other draft is litter.
"""

import glob
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, bindparam
from sqlmodel import SQLModel, col, delete, insert

from deckcheck.catalogue import setup
from deckcheck.catalogue.connection import connect, explained
from deckcheck.catalogue.records import as_owned
from deckcheck.catalogue.tables import CardRow, GameRow, HiddenRow, MetaRow, OwnedRow
from deckcheck.model import Card, CatalogueError, say

_DRAFT, _DRAFT_KEY = ".undo-draft", "backup"


def backup_path(path: Path) -> Path:
    return path.with_name(path.name + ".undo")


def _settle_drafts(raw: sqlite3.Connection, path: Path) -> None:
    """Under the write lock, so that no draft is still being written."""
    committed = dict(raw.execute("SELECT key, value FROM meta")).get(_DRAFT_KEY)
    for draft in list(path.parent.glob(glob.escape(path.name + _DRAFT) + "*")):
        with suppress(FileNotFoundError):  # its own writer has just renamed it
            if draft.name == f"{path.name}{_DRAFT}-{committed}":
                os.replace(draft, backup_path(path))
            else:
                draft.unlink()


class Writer:
    def __init__(self, connection: Connection, path: Path) -> None:
        self._connection = connection
        self._path = path
        self.token = secrets.token_hex(4)
        self.draft: Path | None = None

    def _changing(self) -> Connection:
        """The connection, once the backup is drafted. A call that changes nothing keeps the old backup."""
        if not self.draft:
            path = self._path
            self.draft = path.with_name(f"{path.name}{_DRAFT}-{self.token}")
            with closing(connect(path, "rw")) as source, closing(connect(self.draft, "rwc")) as target:
                source.backup(target)
        return self._connection

    def put(self, cards: Iterable[Card]) -> None:
        setup.insert_cards(self._changing(), cards)

    def delete(self, game: str, ids: Iterable[str]) -> None:
        if values := [{"gone": each} for each in ids]:
            own = (col(CardRow.game) == game) & ~col(CardRow.bundled)
            self._changing().execute(delete(CardRow).where(own, col(CardRow.id) == bindparam("gone")), values)

    def own(self, cards: Iterable[Card]) -> None:
        values = [
            {
                "game": card.game,
                "id": card.id,
                "copies": card.owned,
                "number": card.number,
                "name": card.name,
                "kind": card.kind,
            }
            for card in map(as_owned, cards)
        ]
        if values:
            self._changing().execute(insert(OwnedRow).prefix_with("OR REPLACE"), values)
            self._changing().execute(delete(OwnedRow).where(col(OwnedRow.copies) == 0))

    def hide(self, game: str, ids: Iterable[str]) -> None:
        if values := [{"game": game, "id": each} for each in ids]:
            self._changing().execute(insert(HiddenRow).prefix_with("OR IGNORE"), values)

    def unhide(self, game: str) -> None:
        self._changing().execute(delete(HiddenRow).where(col(HiddenRow.game) == game))

    def put_game(self, game: str, rules: str) -> None:
        self._changing().execute(insert(GameRow).prefix_with("OR REPLACE").values(id=game, rules=rules))

    def delete_game(self, game: str) -> None:
        self._changing().execute(delete(CardRow).where(col(CardRow.game) == game))
        self._changing().execute(delete(OwnedRow).where(col(OwnedRow.game) == game))
        self._changing().execute(delete(GameRow).where(col(GameRow.id) == game))

    def undo(self) -> None:
        backup = backup_path(self._path)
        if not backup.is_file():
            raise CatalogueError(say("catalogue.no-backup"))
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as earlier:
            with explained(backup), closing(connect(backup, "rw")) as file:
                file.backup(earlier)
                setup.prepared(earlier, backup)
            earlier.row_factory = sqlite3.Row
            for name, table in SQLModel.metadata.tables.items():
                self._changing().execute(delete(table))
                rows = earlier.execute(f"SELECT * FROM {name}")
                while batch := rows.fetchmany(5000):
                    self._changing().execute(insert(table), [dict(row) for row in batch])


@contextmanager
def writing(path: Path) -> Iterator[tuple[sqlite3.Connection, Writer]]:
    """The connection that holds the lock, to read from, and the writer."""
    with explained(path), closing(setup.create(path)) as raw, ExitStack() as on_failure:
        with setup.transaction(setup.prepared(raw, path)) as connection:
            _settle_drafts(raw, path)
            writer = Writer(connection, path)
            on_failure.callback(_discard, raw, writer)
            yield raw, writer
            if writer.draft:
                connection.execute(
                    insert(MetaRow).prefix_with("OR REPLACE").values(key=_DRAFT_KEY, value=writer.token)
                )
        on_failure.pop_all()
        if writer.draft:
            with suppress(OSError):  # the change stands, and the next writer renames the draft
                os.replace(writer.draft, backup_path(path))


def _discard(raw: sqlite3.Connection, writer: Writer) -> None:
    """Unless the change was committed after all, as when Ctrl-C comes right behind it."""
    with suppress(OSError, sqlite3.Error):
        raw.rollback()
        if writer.draft and not raw.execute("SELECT 1 FROM meta WHERE value = ?", [writer.token]).fetchone():
            writer.draft.unlink()
