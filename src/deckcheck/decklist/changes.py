"""What differs between two lists."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.decklist.report import Report
from deckcheck.model import Card, Phrase, say


class CountChange(NamedTuple):
    card: Card
    old: int
    new: int

    @property
    def phrase(self) -> Phrase:
        return say("deck.change", by=self.new - self.old, card=self.card)

    def to_json(self) -> dict[str, object]:
        card = self.card
        return {"number": card.number or None, "name": card.name or None, "old": self.old, "new": self.new}


def changes(old: Report, new: Report) -> Sequence[CountChange]:
    cards = {each.card.id: each.card for each in (*old.cards, *new.cards)}
    before, after = Counter[str](), Counter[str]()
    for counts, report in ((before, old), (after, new)):
        for each in report.cards:
            counts[each.card.id] += each.count
    found = [
        CountChange(card, before[key], after[key]) for key, card in cards.items() if before[key] != after[key]
    ]
    return sorted(found, key=lambda change: (change.new > change.old, change.card.id))
