"""What all use cases share: their inputs, the cards to use, progress and JSON."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from deckcheck.api.arguments import Language, checked
from deckcheck.catalogue import Catalogue, Store, default_path
from deckcheck.decklist import Judge, Report
from deckcheck.files import UNNAMED, File
from deckcheck.legality import find_game
from deckcheck.messages import Voice
from deckcheck.model import Game, InputError, in_file, say
from deckcheck.model.records import Record, as_json

__all__ = ["File", "Store"]

Source = str | bytes | Path | File
DeckSource = Source | Report  # a checked deck stands for its cards, as they were read
Db = str | Path | Store | None
# Called with the steps done and the steps in all. An exception that it raises stops the work.
Progress = Callable[[int, int], object]


@checked
def to_json(report: Record, lang: Language = "en") -> dict[str, object]:
    """The object that the command prints with `--json`, for any result or `InputError`."""
    return as_json(report, Voice(lang))


def deck_file(deck: DeckSource) -> File:
    """A text is the list itself."""
    if isinstance(deck, Report):
        return File(deck.source, deck.clean_text(Voice()) if deck.hash else deck.typed_text)
    if isinstance(deck, File):
        return deck
    return File(str(deck)) if isinstance(deck, Path) else File(UNNAMED, deck)


def other_file(source: Source) -> File:
    """For rules, sheets, forms and rosters, a text of one line is a path."""
    return File(source) if isinstance(source, str) and "\n" not in source else deck_file(source)


@contextmanager
def opened(db: Db) -> Iterator[Store]:
    if isinstance(db, Store):
        yield db
    else:
        with closing(Catalogue.open(default_path(db))) as catalogue:
            yield catalogue


def catalogue_at(path: Path) -> Store:
    """It stays open for as long as the program runs."""
    return Catalogue.open(path)


def in_memory(store: Store) -> Store:
    """The same games and cards in a `Library`."""
    from deckcheck.catalogue.memory import Library

    if isinstance(store, Library):
        return store
    store.copy_to(library := Library())
    return library


def games_meant(store: Store, name: str | None) -> list[Game]:
    """The named game, or else all."""
    return [find_game(store.games, name)] if name else list(store.games.values())


def checked_deck(judge: Judge, deck: DeckSource) -> Report:
    """One that was checked before keeps its verdict, unless it is now to be judged by other rules."""
    if isinstance(deck, Report):
        is_of_another_game = deck.rules and judge.game and judge.game.id != deck.game.id
        if not deck.rules or not (judge.rules.changes_anything or is_of_another_game):
            return deck
    return judge.check_file(deck_file(deck))


def read_deck(judge: Judge, deck: DeckSource) -> Report:
    """The report of a deck list. Anything else is refused."""
    report = checked_deck(judge, deck)
    if report.rules:
        return report
    causes = [in_file(report.source, each.phrase) for each in report.problems]
    if isinstance(deck, str) and os.path.isfile(deck):
        causes.append(say("call.path-as-text", path=deck))
    raise InputError(*causes)


class Meter:
    """Adds up steps for a progress callback."""

    def __init__(self, progress: Progress | None, total: int) -> None:
        self._progress = progress
        self._done = 0
        self._total = total

    def step(self, steps: int = 1) -> None:
        self._done = min(self._total, self._done + steps)
        if self._progress:
            self._progress(self._done, self._total)

    def finish(self) -> None:
        self.step(self._total)
