"""What a list holds, and what is wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from deckcheck.messages import Phrase
from deckcheck.model.cards import Card

Severity = Literal["error", "doubt", "warning"]
Verdict = Literal["legal", "illegal", "review", "unreadable"]

Edits = Mapping[int, tuple[str, ...]]  # by line number, the lines to stand in its place

NO_LIMIT = 10**9
MAIN = "main"  # the zone of the deck itself


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    severity: Severity
    phrase: Phrase
    lines: tuple[int, ...] = ()
    card: str | None = None
    candidates: tuple[Card, ...] = ()
    edits: Edits | None = field(default=None, hash=False)  # the reading that a doubt proposes
    missing: int = 0  # the copies that the collection lacks

    @property
    def proposal(self) -> list[str] | None:
        """The lines that `edits` would put in place of those in doubt."""
        return None if self.edits is None else [text for texts in self.edits.values() for text in texts]


@dataclass(frozen=True, slots=True)
class Counted:
    """All the copies of one card in one zone of a list."""

    card: Card
    count: int
    lines: tuple[int, ...] = ()
    zone: str = MAIN


@dataclass(frozen=True, slots=True)
class Doubt:
    """A line in doubt, as the range of things that it may turn out to mean."""

    line: int
    least: int
    most: int
    likely: int = 0  # what it adds to the size shown
    name: str = ""
    kinds: frozenset[str] | None = None  # None for any kind
    options: tuple[Card, ...] = ()  # when it is surely one of these
    zone: str = MAIN
