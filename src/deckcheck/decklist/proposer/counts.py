"""The counts in free text, however they are written."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.decklist.grammar.vocabulary import NUMERALS
from deckcheck.decklist.proposer.vocabulary import words

_SPELT = NUMERALS | {
    "いち": 1, "に": 2, "さん": 3, "よん": 4, "ご": 5, "ひと": 1, "ふた": 2, "みっ": 3, "よっ": 4, "壱": 1, "弐": 2, "参": 3,
    "十一": 11, "十二": 12, "二十": 20, "twelve": 12, "twenty": 20, "a pair": 2, "pair": 2, "a couple": 2,
    "a single": 1, "single": 1, "a lone": 1, "playset": 3, "double": 2, "triple": 3,
}  # fmt: skip
# Each of these is the count of every card in a group.
_GROUPS = {"playsets": 3, "threes": 3, "twos": 2, "pairs": 2, "singles": 1, "singletons": 1, "ピン": 1}
_LATIN = "|".join(re.escape(word) for word in _SPELT if word.isascii())
_JAPANESE = "|".join(word for word in _SPELT if not word.isascii())
_EACH = words("each").pattern
_COUNT = re.compile(
    rf"""(?P<each_before> {_EACH} (?:\ are|\ at|で|を|、)? \ ? )?
    (?P<sign_before> (?: [×*] | (?<![A-Za-z])[xX] | (?<=[a-z])x(?=[0-9]) | (?ai:qty:?|quantity:|count:|copies:)
        | 枚数[:=]? ) \ ? )?
    (?: (?P<digits> (?<![0-9])[0-9]{{1,2}}(?![0-9]) | (?<=.)[①-⑨] )
      | (?<![A-Za-z-]) (?P<spelt> (?ai:{_LATIN}) ) (?![A-Za-z']|-(?!of)) (?:\ \([0-9]+\))?
      | (?<![一二三四五六七八九十]) (?P<kana> {_JAPANESE} ) (?=枚|まい(?![りら])|個|つ(?![ぁ-ゖ])|つ[とずで])
      | (?<![A-Za-zァ-ー]) (?P<group> (?ai:{"|".join(_GROUPS)}) ) (?![A-Za-zァ-ー]) (?:\ \([0-9]\))? )
    (?P<unit> \ ?(?: 枚入り|枚積み|枚|まい|積み?|[投個本つこコ](?![ァ-ー㐀-鿿])|{words("units").pattern} ) )?
    (?P<sign_after> \ ?[×*](?!\ ?[0-9]) | \ ?[xX](?![a-z]|\ ?[0-9](?![0-9A-Z.])) | -ofs? | \ (?ai:of)\b(?!\ each) )?
    (?P<each_after> \ ?{_EACH}(?!-) )?""",
    re.VERBOSE,
)
# 3.5:1, 4WD, 6-Wheel, V2, Type 2
DIGITS_OF_A_NAME = re.compile(
    r"[0-9](?:\.[0-9])?:1(?![0-9])|(?<![0-9])[0-9](?=[A-WYZ]{2}|-(?!of)[A-Za-z]{3})|(?<![A-Za-z])[B-FH-RT-WYZ]-?[0-9]+"
    rf"|{words('models').pattern}[ .-]?[0-9](?![0-9枚])(?= ?[^\W\d]| ?[*×]| [0-9])|(?<![0-9])[0-9]{{1,2}}(?:mm|[速輪連段])"
)
_NOUN_THEN_COUNT = re.compile("[ァ-ー㐀-鿿]{1,9} ?[×x*0-9を]")
_NAME_THEN_COUNT = re.compile(r" ?[^\W\d][^\d,、/\0]{0,14}?(?:[×*]| x) ?[0-9]|[ァ-ー㐀-鿿]{1,14} ?[0-9]枚")


class Amount(NamedTuple):
    value: int
    is_signed: bool = False  # more than its digits shows that it is a count
    faces_back: bool = False  # ×3, 3枚
    faces_forward: bool = False  # 3x, three of
    is_for_each: bool = False

    @property
    def may_be_a_total(self) -> bool:
        return self.value >= 10


def amounts_in(text: str) -> Iterator[tuple[int, int, Amount]]:
    """Each with its start and its end."""
    for found in _COUNT.finditer(text):
        is_signed = bool(found["sign_before"] or found["unit"] or found["sign_after"])
        if _is_in_a_name(found, is_signed):
            continue
        is_a_group = found["group"] or found[0].endswith("-ofs")
        amount = Amount(
            _value(found),
            is_signed,
            faces_back=bool(found["sign_before"]) or not found[0].isascii(),
            faces_forward=bool(found["sign_after"] or (found["spelt"] and not found["unit"])),
            is_for_each=bool(found["each_before"] or found["each_after"] or is_a_group),
        )
        yield found.start(), found.end(), amount


def _is_in_a_name(found: re.Match[str], is_signed: bool) -> bool:
    """As in `二枚刃×2`, `大2号×2` and `2x One Shot`."""
    text, end = found.string, found.end()
    before = text[max(0, found.start() - 2) : found.start()]
    if is_signed:
        starts_a_word = not before[-1:].strip("、,・ :はと")
        return bool(found["kana"] and starts_a_word and _NOUN_THEN_COUNT.match(text, end))
    if found["spelt"] and found[0].istitle():
        is_in_mid_sentence = re.fullmatch(r"[\0\w] ", before)
        if is_in_mid_sentence or found[0] in ("Double", "Triple"):
            return True
    is_set_off = found[0].islower() or (found["digits"] and text.startswith(" ", end) and _value(found) < 10)
    return bool(_NAME_THEN_COUNT.match(text, end)) and not is_set_off


def _value(found: re.Match[str]) -> int:
    if digits := found["digits"]:
        return int(digits) if digits.isascii() else unicodedata.digit(digits)
    if group := found["group"]:
        return _GROUPS[group.lower()]
    return _SPELT[(found["spelt"] or found["kana"]).lower()]
