"""Exact chances of having drawn certain cards."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from deckcheck.deal import Deck
from deckcheck.model import Card, Game, refuse
from deckcheck.search import Shelf
from deckcheck.search.query import Searcher, meant

_MOST_STATES = 20_000


class Want(NamedTuple):
    text: str
    least: int
    cards: frozenset[Card]


def read_want(text: str, deck: Deck, shelf: Shelf) -> Want:
    """`[N] CARD-OR-FILTER`. A name of several cards means any of them; a typo is refused, not guessed."""
    held = list(dict.fromkeys(deck.cards))
    unlisted = Shelf.of(shelf.game, [card for card in held if not card.catalogued])
    searcher = Searcher([shelf, unlisted])
    counted = re.fullmatch(r"\s*(\d{1,4})(?:\s*[x×枚]\s*|\s+)(\S.*)", text, re.DOTALL)
    least, query = (int(counted[1]), counted[2]) if counted and not shelf.named(text) else (1, text)
    words, filters = searcher.split(query)
    if not least or not (words or filters):
        raise refuse("sim.bad-want", want=text)
    if unknown := [
        c
        for c in unlisted.cards
        for f in filters
        if f.field not in ("number", "game") and not (f.field == "kind" and c.kind)
    ]:
        raise refuse("sim.want-needs-stats", want=text, cards=[card.ref for card in dict.fromkeys(unknown)])
    hits = searcher.search(query, text=False)
    sure = [hit for hit in hits if not hit.is_guess]
    if (
        words
        and not sure
        and not shelf.game.numbered(words)
        and not meant(searcher.search(words, text=False))
    ):
        near = [hit.card for hit in hits[:3]]
        raise refuse("rules.unknown-card-near" if near else "rules.unknown-card", name=words, cards=near)
    # The deck says whether its own or the practice cards are meant.
    mine = [hit for hit in sure if hit.card in held]
    named = (meant(mine, any_set=True) if meant(sure) else mine) if words else mine
    return Want(text, least, frozenset(hit.card for hit in named))


def chances(game: Game, pile: Sequence[Card], wants: Sequence[Want], turns: int) -> list[Fraction]:
    """For turn 0 (the opening hand) to `turns`: the chance that all wants hold.

    A face-down card is as unknown as the bottom card, so it only shortens the deck.
    """
    drawable = max(0, len(pile) - game.face_down)
    most = min(drawable, game.hand + turns)
    goal = tuple(want.least for want in wants)
    if prod(min(least, most) + 1 for least in goal) > _MOST_STATES:
        raise refuse("sim.too-many-wants")
    # Cards that serve the same wants are alike. Count the hands by size and by progress on each want.
    groups = Counter(tuple(card in want.cards for want in wants) for card in pile)
    hands: Counter[tuple[int, tuple[int, ...]]] = Counter({(0, (0,) * len(wants)): 1})
    for serves, copies in groups.items():
        hands, before = Counter(), hands
        for (size, progress), ways in before.items():
            for taken in range(min(copies, most - size) + 1):
                reached = tuple(min(g, p + taken * s) for g, p, s in zip(goal, progress, serves, strict=True))
                hands[size + taken, reached] += ways * comb(copies, taken)
    sizes = (min(drawable, game.hand + turn) for turn in range(turns + 1))
    return [Fraction(hands[size, goal], comb(len(pile), size)) for size in sizes]
