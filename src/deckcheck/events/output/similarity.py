"""Groups of decks that have most of their cards in common."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_LEAST_SHARE = 0.6  # of the larger deck's cards
_MOST_GROUPS = 200  # that a deck is compared with, so that the time stays linear
_NAMING_CARDS = 3


class Group(NamedTuple):
    decks: list[int]  # by their places
    cards: list[str]  # the ids that most set it apart


def similar_groups(decks: Sequence[Counter[str]]) -> list[Group]:
    """The most usual decks come first. Each joins the group whose first deck is most like it, or starts one."""
    everywhere = Counter[str]()
    for deck in decks:
        everywhere.update(deck)

    def usualness(at: int) -> tuple[float, list[tuple[str, int]]]:
        deck = decks[at]
        return -sum(everywhere[card] * n for card, n in deck.items()) / deck.total(), sorted(deck.items())

    groups: list[list[int]] = []
    for at in sorted(range(len(decks)), key=usualness):
        shares = [_share(decks[group[0]], decks[at]) for group in groups]
        if shares and max(shares) >= _LEAST_SHARE:
            groups[shares.index(max(shares))].append(at)
        elif len(groups) < _MOST_GROUPS:
            groups.append([at])
    named = [Group(sorted(group), _own_cards(group, decks, everywhere)) for group in groups if len(group) > 1]
    return sorted(named, key=lambda group: -len(group.decks))


def _share(first: Counter[str], second: Counter[str]) -> float:
    common = sum(min(first[card], second[card]) for card in first.keys() & second.keys())
    return common / max(first.total(), second.total())


def _own_cards(group: Sequence[int], decks: Sequence[Counter[str]], everywhere: Counter[str]) -> list[str]:
    within = Counter[str]()
    for at in group:
        within.update(decks[at])
    others = max(1, len(decks) - len(group))

    def lead(card: str) -> float:
        return within[card] / len(group) - (everywhere[card] - within[card]) / others

    return sorted(within, key=lambda card: (-lead(card), card))[:_NAMING_CARDS]
