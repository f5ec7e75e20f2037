"""Which cards a step means, by what is printed on them."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from deckcheck.model import Card
from deckcheck.search.filter_grammar import presence_of, span_of
from deckcheck.text import fold, spellings

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, ":": operator.eq, "!=": operator.ne,
}  # fmt: skip
OPPOSITE = {"<=": ">", ">=": "<", "<": ">=", ">": "<=", ":": "!="}
NAME, KIND = "name", "kind"

_KANJI = re.compile("[一-鿿]")
_SPACE = re.compile(r"[\s・･]+")
_ONE_SCRIPT = re.compile(r"[一-鿿々]+|[ぁ-ゖ][ぁ-ゖー]*|[ァ-ヺ][ァ-ヺー]*|[A-Za-zÀ-ž]+|[0-9]+")


class Criterion(NamedTuple):
    field: str
    sign: str
    values: tuple[str, ...] = ()
    number: int = 0
    spans: tuple[str, ...] = ()  # in place of one number, as in `1`, `2..3` and `none`
    is_whole: bool = False  # a name must be the card's whole name

    def passes(self, card: Card, also: Sequence["Criterion"] = ()) -> bool:
        """`also` is what the card's own effect says that it counts as."""
        if self.spans:
            return any(_is_within(each, card, self.field) for each in self.spans) == (self.sign == ":")
        if not self.values:
            return COMPARE[self.sign](card.stat(self.field), self.number)
        more = [value for each in also if each.field == self.field for value in each.values]
        if self.field == NAME and self.is_whole:
            found = not set(map(fold, self.values)).isdisjoint(map(fold, [*card.names, *more]))
        elif self.field == NAME:
            found = any(is_called([*card.names, *more], name) for name in self.values)
        else:
            printed = card.kind if self.field == KIND else card.stats.get(self.field)
            found = printed in self.values or any(value in self.values for value in more)
        return found == (self.sign == ":")


def _is_within(text: str, card: Card, field: str) -> bool:
    span = span_of(":", text)
    return span[0] <= card.stat(field) <= span[1] if span else presence_of(text) == (field in card.stats)


@dataclass(frozen=True, eq=False)
class Filter:
    criteria: tuple[Criterion, ...] = ()
    kind: str = ""  # what is meant unless a criterion names a kind

    @property
    def names_a_kind(self) -> bool:
        return any(each.field == KIND for each in self.criteria)

    @property
    def only_kind(self) -> str:
        """The kind of all the cards that pass, if it allows just one."""
        named = [each for each in self.criteria if each.field == KIND]
        if not named:
            return self.kind
        is_one = len(named) == 1 and named[0].sign == ":" and len(named[0].values) == 1
        return named[0].values[0] if is_one else ""

    def passes(self, card: Card, also: Sequence[Criterion] = ()) -> bool:
        if self.kind and card.kind != self.kind and not self.names_a_kind:
            return False
        return all(each.passes(card, also) for each in self.criteria)


ANY_CARD = Filter()


def is_called(names: Sequence[str], name: str) -> bool:
    """A whole name or word, or any part with kanji in it: `Run` must not find `Haruna`, nor `レン` `さいれんじ`.

    A word ends at a space, and where the script changes, so `リト` finds `結城リト`.
    """
    if _KANJI.search(name):
        return any(fold(name) in fold(each) for each in names)
    words = [word for each in names for word in (each, *_SPACE.split(each), *_ONE_SCRIPT.findall(each))]
    return not set(spellings(name)).isdisjoint(key for word in words for key in spellings(word))
