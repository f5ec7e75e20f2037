"""The numbers of cards that a heading or a sentence states. A verdict needs each to agree with the list."""

import re
from typing import NamedTuple

from deckcheck.decklist.grammar.vocabulary import DIGITS, TIMES_BEFORE, UNIT, value_of

_NOT_A_LEVEL = r"(?<![A-Za-z.])(?<!レベル)(?<!(?i:lv) )(?<!(?i:level) )"
_STATED = re.compile(rf"{_NOT_A_LEVEL}{TIMES_BEFORE}?{DIGITS}(?: ?{UNIT})?")
_DIFFERENT_CARDS = re.compile(r"[0-9]+種類?")


class Stated(NamedTuple):
    numbers: tuple[int, ...]
    rest: str


def stated_in(text: str) -> Stated:
    text = _DIFFERENT_CARDS.sub("", text)
    return Stated(tuple(map(value_of, _STATED.findall(text))), _STATED.sub(" ", text))
