"""What differs between two lists."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.decklist.verdict.report import Report
from deckcheck.model import MAIN, Card, Game, Label, Phrase, say
from deckcheck.model.records import JsonFields


class CountChange(NamedTuple):
    card: Card
    old: int
    new: int
    zone: str = MAIN
    zone_label: Label | None = None  # given for a zone beside the deck

    def with_zone(self, words: object) -> object:
        return say("deck.in-zone", card=words, zone=self.zone_label) if self.zone_label else words

    @property
    def phrase(self) -> Phrase:
        return say("deck.change", by=self.new - self.old, card=self.with_zone(self.card))

    def json_fields(self) -> JsonFields:
        card = self.card
        names = {"number": card.number or None, "name": card.name or None}
        return {**names, "old": self.old, "new": self.new, "zone": self.zone}


class Place(NamedTuple):
    card_id: str
    zone: str


def counts_in(report: Report) -> Counter[Place]:
    counts = Counter[Place]()
    for each in report.cards:
        counts[Place(each.card.id, each.zone)] += each.count
    return counts


def change_in(game: Game, zone: str, card: Card, old: int, new: int) -> CountChange:
    return CountChange(card, old, new, zone, None if zone == MAIN else game.zone_label(zone))


def changes(old: Report, new: Report) -> Sequence[CountChange]:
    cards = {Place(each.card.id, each.zone): each.card for each in (*old.cards, *new.cards)}
    before, after, game = counts_in(old), counts_in(new), new.game
    found = [
        change_in(game, place.zone, card, before[place], after[place])
        for place, card in cards.items()
        if before[place] != after[place]
    ]
    return sorted(found, key=lambda each: (game.zone_order(each.zone), each.new > each.old, each.card.id))
