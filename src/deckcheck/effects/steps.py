"""What an effect is made of."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from deckcheck.model import Card, Game
from deckcheck.text import fold, spellings

ALL = 9999  # as an amount
COMPARE: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, ":": operator.eq, "!=": operator.ne,
}  # fmt: skip


class Criterion(NamedTuple):
    """A test of what is printed on a card."""

    field: str
    sign: str
    values: tuple[str, ...] = ()
    number: int = 0

    def passes(self, card: Card) -> bool:
        if not self.values:
            return COMPARE[self.sign](card.stat(self.field), self.number)
        if self.field == "name":
            return any(_is_called(card, name) for name in self.values) == (self.sign == ":")
        return (card.stats.get(self.field) in self.values) == (self.sign == ":")


def _is_called(card: Card, name: str) -> bool:
    """A whole name or word, or any part with kanji in it: `Run` must not find `Haruna`, nor `レン` `さいれんじ`."""
    if re.search("[一-鿿]", name):
        return any(fold(name) in fold(each) for each in card.names)
    words = [*card.names, *(word for each in card.names for word in re.split(r"[\s・･]+", each))]
    return not set(spellings(name)).isdisjoint(key for word in words for key in spellings(word))


@dataclass(frozen=True, slots=True)
class Step:
    verb: str  # "if" for a condition
    amount: int = 0
    who: str = ""  # me, opponent or both; for a target or condition, whose side
    target: str = ""  # self, it, attacker, defender, some or all
    count: int = 0  # how many are chosen
    other: bool = False  # the card that has the effect is left out
    filters: tuple[Criterion, ...] = ()
    words: tuple[str, ...] = ()  # steps of a move, a type, a zone; a condition's subject and sign
    duration: str = ""
    cost: bool = False
    later: bool = False  # in the end phase
    joint: bool = False  # the first half of a step for both players; losses wait for the second
    cards: frozenset[int] = frozenset()  # which cards of a game pass `filters`, set by its engine


@dataclass(frozen=True)
class Verb:
    amount: str = ""  # "number", "signed" or "cards" (a number or `all`)
    who: str = ""  # the default player, if it takes one
    target: bool = False
    filters: bool = False
    words: tuple[str, ...] = ()  # it takes one of these,
    many: bool = False  # or a sequence of them
    duration: bool = False
    cost: bool = False  # may be a cost
    standing: bool = False  # may be always on


@dataclass(frozen=True, eq=False)
class Vocabulary:
    game: Game
    verbs: Mapping[str, Verb]
    filters: tuple[str, ...]
    quantities: tuple[str, ...]  # what a condition can compare
    states: tuple[str, ...]  # conditions that are one word
    end_phase: bool = False
