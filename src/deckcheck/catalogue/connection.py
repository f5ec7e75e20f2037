"""Opening the file, and saying what went wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckcheck.catalogue.records import APPLICATION_ID, SCHEMA, release_stamp
from deckcheck.model import CatalogueError, say
from deckcheck.model.failures import why

WAIT_SECONDS = 120

_WHY = {
    "SQLITE_READONLY": "file.why-read-only",
    "SQLITE_CANTOPEN": "catalogue.why-not-opened",
    "SQLITE_PERM": "file.why-denied",
    "SQLITE_FULL": "file.why-full",
    "SQLITE_IOERR": "catalogue.why-not-taken",
}


class UnwritableError(CatalogueError):
    """The catalogue is sound, as far as is known, but cannot be written."""


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # Never `ro`: only a connection that may write can roll back a killed write.
    uri = path.absolute().as_uri()
    uri = uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)  # a Windows share
    return sqlite3.connect(f"{uri}?mode={mode}", uri=True, timeout=WAIT_SECONDS, isolation_level=None)


def create(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    return connect(path, "rwc")


def schema_of(connection: sqlite3.Connection, path: Path) -> str | None:
    """The file's revision, or None while it is empty. Another program's database is refused."""
    query = "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    application, tables = connection.execute(query).fetchone()
    if not tables:
        return None
    if application != APPLICATION_ID:
        raise CatalogueError(say("catalogue.foreign", path=str(path)))
    row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    if not row:
        raise sqlite3.DatabaseError("no schema version")
    return str(row[0])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", error)  # SQLAlchemy wraps the driver's errors
        if isinstance(cause, UnicodeEncodeError):
            raise CatalogueError(say("catalogue.not-stored", why=why(cause))) from None
        if isinstance(cause, OSError):
            raise UnwritableError(say("catalogue.unwritable", path=str(path), why=why(cause))) from None
        if not isinstance(cause, sqlite3.Error):
            raise
        name = getattr(cause, "sqlite_errorname", None) or ""
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise CatalogueError(say("catalogue.busy", path=str(path))) from None
        if key := _WHY.get("_".join(name.split("_")[:2])):
            raise UnwritableError(say("catalogue.unwritable", path=str(path), why=say(key))) from None
        raise CatalogueError(say("catalogue.corrupt", path=str(path), cause=str(cause))) from None


def is_current(connection: sqlite3.Connection, path: Path) -> bool:
    if schema_of(connection, path) != SCHEMA:
        return False
    return dict(connection.execute("SELECT key, value FROM meta")).items() >= release_stamp().items()
