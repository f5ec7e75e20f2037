"""The catalogue's tables. A change here needs a migration in db/versions."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice

from sqlalchemy import event
from sqlmodel import Field, Session, SQLModel, StaticPool, create_engine, insert

_ROWS_A_STATEMENT = 2000


class CardRow(SQLModel, table=True):
    __tablename__ = "card"

    game: str = Field(primary_key=True)
    id: str = Field(primary_key=True, index=True)
    # A release replaces the bundled rows. A user's row of the same id stands in front of one.
    bundled: bool = Field(primary_key=True)
    number: str
    name: str
    kind: str
    name_en: str
    reading: str
    romaji: str
    aliases: str
    set: str
    text: str
    text_en: str
    flavor: str
    effect: str
    stats: str  # JSON, since each game has its own
    name_keys: str
    sound_keys: str
    plain_keys: str


class OwnedRow(SQLModel, table=True):
    """The user's copies of one card. The last three columns are filled only for an uncatalogued card."""

    __tablename__ = "owned"

    game: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    copies: int
    number: str
    name: str
    kind: str


class GameRow(SQLModel, table=True):
    """A game that the user added, as the text of its rules file."""

    __tablename__ = "game"

    id: str = Field(primary_key=True)
    rules: str


class HiddenRow(SQLModel, table=True):
    """A practice card that the user removed, and that no release brings back."""

    __tablename__ = "hidden"

    game: str = Field(primary_key=True)
    id: str = Field(primary_key=True)


class MetaRow(SQLModel, table=True):
    __tablename__ = "meta"

    key: str = Field(primary_key=True)
    value: str


TABLES = (CardRow, OwnedRow, GameRow, HiddenRow, MetaRow)


@contextmanager
def locked_session(raw: sqlite3.Connection) -> Iterator[Session]:
    """It holds the write lock from the start, and covers schema changes too. What is not committed is undone."""
    engine = create_engine("sqlite://", creator=lambda: raw, poolclass=StaticPool)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    with Session(engine) as session:
        session.connection()
        yield session


def put_rows(session: Session, table: type[SQLModel], rows: Iterable[Mapping[str, object]]) -> None:
    """In bulk, each in place of any row with the same key."""
    statement, rest = insert(table).prefix_with("OR REPLACE"), iter(rows)
    while batch := list(islice(rest, _ROWS_A_STATEMENT)):
        session.connection().execute(statement, batch)
