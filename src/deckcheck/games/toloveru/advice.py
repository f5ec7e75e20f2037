"""Faults that make a legal ToLOVEる deck a poor one."""

from collections import Counter
from collections.abc import Iterator

from deckcheck.deal import Deck
from deckcheck.games.advice import searches_without_target, warning
from deckcheck.games.toloveru.faces import FIELD_LIMIT, Face
from deckcheck.games.toloveru.notation import VOCABULARY, compile_effect
from deckcheck.model import Problem
from deckcheck.text import fold


def advice(deck: Deck) -> Iterator[Problem]:
    levels = [card.stat("level") for card in deck.pile]
    tributes = sum(level - 1 for level in levels)
    if tributes > levels.count(1):
        yield warning("few-tributes", needed=tributes, n=levels.count(1))
    # A field holds no name twice, so a name can fill only one of its places.
    names = Counter(fold(card.name) for card in deck.pile)
    for name, card in {fold(card.name): card for card in deck.pile}.items():
        if names[name] > max(FIELD_LIMIT, len(deck.pile) / FIELD_LIMIT):
            values = {"name": card.label, "n": names[name], "pile": len(deck.pile), "places": FIELD_LIMIT}
            yield warning("one-name", card.name, **values)
    faces = {card: Face(0, 0, card, compile_effect(card), VOCABULARY) for card in deck.pile}
    yield from searches_without_target(deck, lambda test, card: test.passes(card, faces[card].counts_as))
