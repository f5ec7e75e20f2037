"""Putting cards together so that they break no rule."""

from collections import Counter
from collections.abc import Iterable, Sequence

from deckcheck.legality.checker import check
from deckcheck.legality.house import HouseRules
from deckcheck.model import Card, Counted, Problem

_MENDED_BY_ADDING = ("deck-size", "kind-count")


def problems_of(rules: HouseRules, cards: Counter[Card]) -> list[Problem]:
    return check(rules, [Counted(card, count) for card, count in cards.items()])


def lasting_problems(rules: HouseRules, cards: Counter[Card]) -> list[Problem]:
    """Those that no further card can mend."""
    return [each for each in problems_of(rules, cards) if each.code not in _MENDED_BY_ADDING]


def assemble(rules: HouseRules, start: Counter[Card], copies: Sequence[Card]) -> Counter[Card]:
    """The smallest legal deck around `start` that prefers the earlier `copies`, or else the most that they give.

    Copy limits nest, a number's within its name's, so taking each copy that fits never bars a larger deck.
    """
    game, deck = rules.game, Counter(start)

    def count(kinds: Iterable[str]) -> int:
        return sum(n for card, n in deck.items() if card.kind in kinds)

    def fits(card: Card) -> bool:
        if any(rule.kind == card.kind and count([rule.kind]) >= rule.most for rule in game.counts):
            return False
        return not lasting_problems(rules, deck + Counter([card]))

    def fill(kinds: Sequence[str], least: int) -> None:
        for at, card in enumerate(copies):
            if count(kinds) >= least:
                return
            if at not in taken and card.kind in kinds and fits(card):
                deck[card] += 1
                taken.add(at)

    taken: set[int] = set()
    for rule in game.counts:
        fill([rule.kind], rule.least)
    fill([kind for kind in (*game.kinds, "") if kind not in game.outside_size], max(1, game.least))
    return deck
