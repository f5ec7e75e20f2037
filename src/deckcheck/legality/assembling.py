"""Putting cards together so that they break no rule."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from deckcheck.legality.checker import check
from deckcheck.legality.filter_rules import missing_stats
from deckcheck.legality.house import HouseRules
from deckcheck.legality.selection import fits, home_of
from deckcheck.model import MAIN, Card, Counted, Game, Problem

_MENDED_BY_ADDING = ("deck-size", "kind-count", "zone-size")


def placed(game: Game, cards: Counter[Card]) -> list[Counted]:
    return [Counted(card, count, zone=home_of(game, card)) for card, count in cards.items()]


def problems_of(rules: HouseRules, cards: Counter[Card]) -> list[Problem]:
    counted = placed(rules.game, cards)
    return [*check(rules, counted), *missing_stats(rules, counted)]


def lasting_problems(rules: HouseRules, cards: Counter[Card]) -> list[Problem]:
    """Those that no further card can mend."""
    return [each for each in problems_of(rules, cards) if each.code not in _MENDED_BY_ADDING]


class _Quota(NamedTuple):
    counts: Callable[[Card], bool]
    least: int
    most: int


def _quotas(game: Game) -> list[_Quota]:
    """The deck's size comes last, so that the other rules' cards have their room in it."""

    def of_zone(zone: str, test: Callable[[Card], bool] = bool) -> Callable[[Card], bool]:
        return lambda card: home_of(game, card) == zone and test(card)

    def of_kind(kind: str) -> Callable[[Card], bool]:
        return lambda card: card.kind == kind

    return [
        *(_Quota(of_zone(MAIN, of_kind(rule.kind)), rule.least, rule.most) for rule in game.counts),
        *(_Quota(of_zone(MAIN, partial(fits, game, r.where)), r.least, r.most) for r in game.filter_counts),
        *(_Quota(of_zone(name), game.zones[name].least, game.zones[name].most) for name in game.other_zones),
        _Quota(of_zone(MAIN, lambda card: card.kind not in game.outside_size), max(1, game.least), game.most),
    ]


def assemble(rules: HouseRules, start: Counter[Card], copies: Sequence[Card]) -> Counter[Card]:
    """The smallest legal deck around `start` that prefers the earlier `copies`, or else the most that they give.

    Copy limits nest, a number's within its name's, so taking each copy that fits never bars a larger deck. But
    the first leader is kept, even where a later one would have more cards to go with it.
    """
    deck, quotas, taken = Counter(start), _quotas(rules.game), set[int]()

    def held(quota: _Quota) -> int:
        return sum(n for card, n in deck.items() if quota.counts(card))

    def has_room(card: Card) -> bool:
        if any(quota.counts(card) and held(quota) >= quota.most for quota in quotas):
            return False
        return not lasting_problems(rules, deck + Counter([card]))

    for quota in quotas:
        lacking, refused = quota.least - held(quota), set[Card]()
        for at, card in enumerate(copies):
            if lacking <= 0:
                break
            if at in taken or card in refused or not quota.counts(card):
                continue
            if has_room(card):
                deck[card] += 1
                taken.add(at)
                lacking -= 1
            else:
                refused.add(card)
    return deck
