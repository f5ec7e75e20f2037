"""What a list holds, and what is wrong with it."""

from dataclasses import dataclass
from typing import Literal

from deckcheck.messages import Phrase
from deckcheck.model.cards import Card

Severity = Literal["error", "doubt", "warning"]
Verdict = Literal["legal", "illegal", "review", "unreadable"]

NO_LIMIT = 10**9


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    severity: Severity
    phrase: Phrase
    lines: tuple[int, ...] = ()
    card: str | None = None
    candidates: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Counted:
    """All the copies of one card in a list."""

    card: Card
    count: int
    lines: tuple[int, ...] = ()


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
