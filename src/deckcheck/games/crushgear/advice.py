"""Faults that make a legal Crush Gear deck a poor one."""

from collections import Counter
from collections.abc import Iterator

from deckcheck.deal import Deck
from deckcheck.games.advice import searches_without_target, warning
from deckcheck.legality import bundled_games
from deckcheck.model import Card, Problem

_COPIES_TO_DRAW_ONE = 2  # a second copy only makes it likelier that the first comes


def advice(deck: Deck) -> Iterator[Problem]:
    game = bundled_games()[deck.game]
    for slot in game.stats["slot"].values:
        rivals = Counter[Card](card for card in deck.pile if card.stats.get("slot") == slot)
        if len(rivals) > 1 or rivals.total() > _COPIES_TO_DRAW_ONE:
            yield warning("shared-slot", slot=game.label(slot), n=rivals.total(), cards=list(rivals))
    yield from searches_without_target(deck)
