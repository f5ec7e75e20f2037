"""What a list holds, and what is wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from deckcheck.messages import Phrase
from deckcheck.model.cards import Card
from deckcheck.model.records import JsonFields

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
    def is_general(self) -> bool:
        """It speaks of the whole deck, so its lines are not quoted or marked."""
        return self.code in ("uncatalogued", "practice-cards", "unchecked-rules")

    @property
    def proposal(self) -> list[str] | None:
        """The lines that `edits` would put in place of those in doubt."""
        return None if self.edits is None else [text for texts in self.edits.values() for text in texts]

    def json_fields(self) -> JsonFields:
        return {
            "code": self.code,
            "severity": self.severity,
            "message": self.phrase,
            "lines": self.lines,
            "card": self.card,
            "candidates": self.candidates,
            "proposal": self.proposal,
            **({"missing": self.missing} if self.missing else {}),
        }


@dataclass(frozen=True, slots=True)
class Counted:
    """All the copies of one card in one zone of a list."""

    card: Card
    count: int
    lines: tuple[int, ...] = ()
    zone: str = MAIN

    def json_fields(self) -> JsonFields:
        card = self.card
        return {
            "number": card.number or None,
            "name": card.name if card.catalogued or not card.number else None,
            "label": None if card.catalogued else card.name or None,
            "kind": card.kind or None,
            "set": card.set or None,
            "count": self.count,
            "lines": self.lines,
            "zone": self.zone,
        }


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
