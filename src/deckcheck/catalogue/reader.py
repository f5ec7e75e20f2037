"""The everyday read, through sqlite3 alone so that start-up stays short."""

import os
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from deckcheck.catalogue.connection import UnwritableError, connect, explained, schema_of
from deckcheck.catalogue.records import SCHEMA, SELECT_CARDS, WHOLE_SET, release_stamp, to_card
from deckcheck.legality import bundled_games, parse_game
from deckcheck.model import CatalogueError, Game, say
from deckcheck.search import Shelf

_VISIBLE = f"""NOT (bundled AND (
    EXISTS (SELECT 1 FROM hidden WHERE hidden.game = card.game AND hidden.id IN (card.id, '{WHOLE_SET}'))
    OR EXISTS (SELECT 1 FROM card own WHERE own.game = card.game AND own.id = card.id AND NOT own.bundled)
))"""


def default_path() -> Path:
    if path := os.environ.get("DECKCHECK_DB"):
        return Path(path).expanduser()
    from platformdirs import user_data_path

    return user_data_path("deckcheck", appauthor=False) / "catalogue.db"


def is_current(connection: sqlite3.Connection, path: Path) -> bool:
    if schema_of(connection, path) != SCHEMA:
        return False
    return dict(connection.execute("SELECT key, value FROM meta")).items() >= release_stamp().items()


class Catalogue:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self._shelves: dict[str, Shelf] = {}

    @classmethod
    def open(cls, path: Path) -> "Catalogue":
        """Creates or upgrades the file if need be. Where it cannot be written, works on a copy in memory."""
        if os.path.isdir(path):
            raise CatalogueError(say("catalogue.is-folder", path=str(path)))
        found = None
        with explained(path):
            if os.path.isfile(path):
                found = connect(path, "rw")
                if is_current(found, path):
                    return cls(found, path)
        from deckcheck.catalogue import setup

        with suppress(UnwritableError), explained(path):
            return cls(setup.prepared(setup.create(path), path), path)
        with explained(path):
            copy = sqlite3.connect(":memory:", isolation_level=None)
            if found:
                found.backup(copy)
            return cls(setup.prepared(copy, path), path)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.connection.execute(query, values).fetchall()

    @cached_property
    def added_rules(self) -> dict[str, str]:
        return dict(self._rows("SELECT id, rules FROM game ORDER BY id"))

    @cached_property
    def games(self) -> Mapping[str, Game]:
        return bundled_games() | {game: parse_game(rules) for game, rules in self.added_rules.items()}

    def shelf(self, game: str) -> Shelf:
        if game not in self._shelves:
            rows = self._rows(f"{SELECT_CARDS} WHERE game = ? AND {_VISIBLE} ORDER BY id", game)
            try:
                cards = list(map(to_card, rows))
            except (ValueError, AttributeError, TypeError) as error:
                raise CatalogueError(
                    say("catalogue.corrupt", path=str(self.path), cause=str(error))
                ) from None
            self._shelves[game] = Shelf(self.games[game], cards, [r[-2] for r in rows], [r[-1] for r in rows])
        return self._shelves[game]

    def games_with(self, ids: Iterable[str]) -> set[str]:
        wanted = [each for each in ids if each.isprintable()][:900]  # SQLite's oldest limit is 999 values
        marks = ",".join("?" * len(wanted))
        return {row[0] for row in self._rows(f"SELECT game FROM card WHERE id IN ({marks})", *wanted)}

    def own_ids(self, game: str) -> set[str]:
        return {row[0] for row in self._rows("SELECT id FROM card WHERE game = ? AND NOT bundled", game)}

    def games_with_hidden(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT DISTINCT game FROM hidden")]

    def card_counts(self) -> dict[str, int]:
        return dict(self._rows(f"SELECT game, count(*) FROM card WHERE {_VISIBLE} GROUP BY game"))
