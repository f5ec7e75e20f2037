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

from sqlmodel import Session, bindparam, delete, select

from deckcheck.catalogue.connection import connect, create, explained, is_current
from deckcheck.catalogue.records import as_owned, to_row
from deckcheck.catalogue.tables import (
    TABLES,
    CardRow,
    GameRow,
    HiddenRow,
    MetaRow,
    OwnedRow,
    locked_session,
    put_rows,
)
from deckcheck.model import Card, CatalogueError, say

_DRAFT, _DRAFT_KEY = ".undo-draft", "backup"


def backup_path(path: Path) -> Path:
    return path.with_name(path.name + ".undo")


def _settle_drafts(session: Session, path: Path) -> None:
    """Under the write lock, so that no draft is still being written."""
    committed = session.exec(select(MetaRow.value).where(MetaRow.key == _DRAFT_KEY)).first()
    for draft in list(path.parent.glob(glob.escape(path.name + _DRAFT) + "*")):
        with suppress(FileNotFoundError):  # its own writer has just renamed it
            if draft.name == f"{path.name}{_DRAFT}-{committed}":
                os.replace(draft, backup_path(path))
            else:
                draft.unlink()


class Writer:
    def __init__(self, session: Session, path: Path) -> None:
        self._session = session
        self._path = path
        self.token = secrets.token_hex(4)
        self.draft: Path | None = None

    def _changing(self) -> Session:
        """The session, once the backup is drafted. A call that changes nothing keeps the old backup."""
        if not self.draft:
            path = self._path
            self.draft = path.with_name(f"{path.name}{_DRAFT}-{self.token}")
            with closing(connect(path, "rw")) as source, closing(connect(self.draft, "rwc")) as target:
                source.backup(target)
        return self._session

    def put(self, cards: Iterable[Card]) -> None:
        put_rows(self._changing(), CardRow, (to_row(card, bundled=False) for card in cards))

    def delete(self, game: str, ids: Iterable[str]) -> None:
        if wanted := [{"wanted": each} for each in ids]:
            own = delete(CardRow).filter_by(game=game, bundled=False, id=bindparam("wanted"))
            self._changing().connection().execute(own, wanted)

    def own(self, cards: Iterable[Card]) -> None:
        rows = [
            {
                "game": c.game,
                "id": c.id,
                "copies": c.owned,
                "number": c.number,
                "name": c.name,
                "kind": c.kind,
            }
            for c in map(as_owned, cards)
        ]
        if rows:
            put_rows(self._changing(), OwnedRow, rows)
            self._session.exec(delete(OwnedRow).filter_by(copies=0))

    def hide(self, game: str, ids: Iterable[str]) -> None:
        if rows := [{"game": game, "id": each} for each in ids]:
            put_rows(self._changing(), HiddenRow, rows)

    def unhide(self, game: str) -> None:
        self._changing().exec(delete(HiddenRow).filter_by(game=game))

    def put_game(self, game: str, rules: str) -> None:
        put_rows(self._changing(), GameRow, [{"id": game, "rules": rules}])

    def delete_game(self, game: str) -> None:
        for table in (CardRow, OwnedRow):
            self._changing().exec(delete(table).filter_by(game=game))
        self._changing().exec(delete(GameRow).filter_by(id=game))

    def undo(self) -> None:
        from deckcheck.catalogue.setup import prepared

        backup = backup_path(self._path)
        if not backup.is_file():
            raise CatalogueError(say("catalogue.no-backup"))
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            with explained(backup), closing(connect(backup, "rw")) as file:
                file.backup(copy)
                prepared(copy, backup)
            with locked_session(copy) as earlier:
                for table in TABLES:
                    self._changing().exec(delete(table))
                    rows = earlier.connection().execute(select(table)).mappings()
                    put_rows(self._session, table, map(dict, rows))


@contextmanager
def writing(path: Path) -> Iterator[tuple[sqlite3.Connection, Writer]]:
    """The connection that holds the lock, to read from, and the writer."""
    with explained(path), closing(create(path)) as raw, ExitStack() as on_failure:
        if not is_current(raw, path):
            from deckcheck.catalogue.setup import prepared

            prepared(raw, path)
        with locked_session(raw) as session:
            writer = Writer(session, path)
            on_failure.callback(_discard, raw, writer)
            _settle_drafts(session, path)
            yield raw, writer
            if writer.draft:
                put_rows(session, MetaRow, [{"key": _DRAFT_KEY, "value": writer.token}])
            session.commit()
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
