"""The grammar's word lists, and the one way in which it knows a count."""

import re
from functools import partial

from deckcheck.decklist.words import words_in

words = partial(words_in, "grammar")

SMALLEST_TOTAL = 10  # among other words, a smaller number may be a card's count

_ENGLISH = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_KANJI = "一二三四五六七八九十"
NUMERALS = {word: value for row in (_ENGLISH, _KANJI) for value, word in enumerate(row, 1)}

DIGITS = r"(?<![0-9])(?:0|[1-9][0-9]*)(?![0-9])"  # `009` is a card's number
SPELT = rf"(?<![A-Za-z])(?ai:{'|'.join(_ENGLISH)})(?![A-Za-z])"
UNIT = words("units").pattern
# A capital X that stands apart may be a word of the name.
TIMES_BEFORE = r"(?:[×*] ?|(?<![A-Za-z])(?:x ?|X|(?i:qty):? ?)|枚数: ?)"
TIMES_AFTER = r"(?: ?[×*]|(?: ?x|X)(?![a-z]))"
# ×3, 3x, 3枚, 三枚, three copies of
SIGNED = (
    rf"(?:{TIMES_BEFORE}{DIGITS}(?: ?{UNIT})?|{DIGITS}{TIMES_AFTER}"
    rf"|(?:{DIGITS}|{SPELT}|(?<![{_KANJI}])[{_KANJI}]) ?{UNIT}(?: of\b)?)"
)
_VALUE = re.compile(rf"[0-9]+|{SPELT}|[{_KANJI}]")


def value_of(count: str) -> int:
    """Of a text that one of the patterns above has matched."""
    found = _VALUE.search(count)
    assert found
    return NUMERALS.get(found[0].lower()) or int(found[0][:9])
