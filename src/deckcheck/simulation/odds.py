"""Exact chances of having drawn certain cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from typing import NamedTuple

from deckcheck.deal import Deck
from deckcheck.model import Card, Game, refuse
from deckcheck.search import Shelf
from deckcheck.search.query import Searcher, meant

_MOST_STATES = 20_000
_MOST_WORK = 5_000_000  # additions, which take about a second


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
    # Cards that serve the same wants are alike. Count the hands by progress on each want, and by size.
    groups = Counter(tuple(card in want.cards for want in wants) for card in pile)
    hands, work = {(0,) * len(wants): [1] + [0] * most}, 0
    for serves, copies in groups.items():
        work += len(hands) * (min(copies, most) + 1) * (most + 2 * len(wants))
        if work > _MOST_WORK:
            raise refuse("sim.too-many-wants")
        hands, before = defaultdict(lambda: [0] * (most + 1)), hands
        for taken in range(min(copies, most) + 1):
            choices = comb(copies, taken)
            for progress, by_size in before.items():
                if any(ways := by_size[: most + 1 - taken]):
                    steps = zip(goal, progress, serves, strict=True)
                    after = hands[tuple(min(least, held + taken * helps) for least, held, helps in steps)]
                    after[taken:] = [
                        old + new * choices for old, new in zip(after[taken:], ways, strict=True)
                    ]
    sizes = (min(drawable, game.hand + turn) for turn in range(turns + 1))
    return [Fraction(hands[goal][size] if goal in hands else 0, comb(len(pile), size)) for size in sizes]
