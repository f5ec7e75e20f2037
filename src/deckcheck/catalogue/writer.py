"""Changes to the catalogue: all or nothing, one writer at a time, with one backup kept first.

The backup is drafted under a name that the change itself records. So the draft of a change that was committed is the
backup, even if a kill came before it was renamed, and any other draft is litter.
"""

import glob
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from deckcheck.catalogue.connection import connect, create, explained, is_current
from deckcheck.catalogue.records import PUT_CARD, PUT_META, as_owned, put_into, to_record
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
    def __init__(self, raw: sqlite3.Connection, path: Path) -> None:
        self._raw = raw
        self._path = path
        self.token = secrets.token_hex(4)
        self.draft: Path | None = None

    def _changing(self) -> sqlite3.Cursor:
        """A cursor, once the backup is drafted. A call that changes nothing keeps the old backup."""
        if not self.draft:
            path = self._path
            self.draft = path.with_name(f"{path.name}{_DRAFT}-{self.token}")
            with closing(connect(path, "rw")) as source, closing(connect(self.draft, "rwc")) as target:
                source.backup(target)
        return self._raw.cursor()

    def _run(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._changing().executemany(statement, rows)

    def put(self, cards: Iterable[Card]) -> None:
        self._changing().executemany(PUT_CARD, (to_record(card, bundled=False) for card in cards))

    def delete(self, game: str, ids: Iterable[str]) -> None:
        self._run(
            "DELETE FROM card WHERE game = ? AND id = ? AND NOT bundled", [(game, each) for each in ids]
        )

    def own(self, cards: Iterable[Card]) -> None:
        rows = [(c.game, c.id, c.owned, c.number, c.name, c.kind) for c in map(as_owned, cards)]
        self._run(put_into("owned", ("game", "id", "copies", "number", "name", "kind")), rows)
        if rows:
            self._changing().execute("DELETE FROM owned WHERE copies = 0")

    def hide(self, game: str, ids: Iterable[str]) -> None:
        self._run(put_into("hidden", ("game", "id")), [(game, each) for each in ids])

    def unhide(self, game: str) -> None:
        self._changing().execute("DELETE FROM hidden WHERE game = ?", [game])

    def put_game(self, game: str, rules: str) -> None:
        self._changing().execute(put_into("game", ("id", "rules")), [game, rules])

    def delete_game(self, game: str) -> None:
        for table, column in (("card", "game"), ("owned", "game"), ("game", "id")):
            self._changing().execute(f"DELETE FROM {table} WHERE {column} = ?", [game])

    def undo(self) -> None:
        from deckcheck.catalogue.setup import prepared
        from deckcheck.catalogue.tables import SQLModel

        backup = backup_path(self._path)
        if not backup.is_file():
            raise CatalogueError(say("catalogue.no-backup"))
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as earlier:
            with explained(backup), closing(connect(backup, "rw")) as file:
                file.backup(earlier)
                prepared(earlier, backup)
            for table in SQLModel.metadata.tables:
                rows = earlier.execute(f"SELECT * FROM {table}")
                self._changing().execute(f"DELETE FROM {table}")
                self._changing().executemany(put_into(table, [each[0] for each in rows.description]), rows)


@contextmanager
def writing(path: Path) -> Iterator[tuple[sqlite3.Connection, Writer]]:
    """The connection that holds the lock, to read from, and the writer."""
    with explained(path), closing(create(path)) as raw, ExitStack() as on_failure:
        if not is_current(raw, path):
            from deckcheck.catalogue.setup import prepared

            prepared(raw, path)
        raw.execute("BEGIN IMMEDIATE")
        writer = Writer(raw, path)
        on_failure.callback(_discard, raw, writer)
        _settle_drafts(raw, path)
        yield raw, writer
        if writer.draft:
            raw.cursor().execute(PUT_META, [_DRAFT_KEY, writer.token])
        raw.commit()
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
