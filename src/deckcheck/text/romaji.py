"""Romaji from kana, and one key for all the usual ways to spell a sound."""

import re
from functools import cache, lru_cache

from deckcheck.text.folding import fold

_SYLLABLE = re.compile("[っッ]?[ぁ-ゖァ-ヶ][ぁぃぅぇぉゃゅょァィゥェォャュョ]?ー*")
_KANJI = "[\u4e00-\u9fff]"
_GLIDES = dict(zip("ぁぃぅぇぉ", "aiueo", strict=True))
# jaconv reads the loan-word pairs (てぃ, でゅ, しぇ) as two syllables.
_LOAN_PAIR = re.compile("([うくぐしじちつてでとどふゔい])([ぁぃぅぇぉ])|([てでふゔ])ゅ")
_SOUNDS = {
    "shi": "si", "sh": "sy", "tchi": "tti", "cchi": "tti", "tch": "tty", "cch": "tty", "chi": "ti",
    "ch": "ty", "tsu": "tu", "dzu": "zu", "du": "zu", "di": "zi", "dy": "zy", "ji": "zi", "jy": "zy",
    "jji": "zzi", "jj": "zzy",
    "j": "zy", "fu": "hu", "mb": "nb", "mp": "np", "mm": "nm", "wo": "o", "l": "r", "v": "b",
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_LONG = re.compile(
    "[aiuehon](?:(?<=o[ou])[ou]*|(?<=oh)(?![aiueoy])|(?<=aa)a*|(?<=ii)i*|(?<=uu)u*|(?<=ee)e*|(?<=nn)n*)"
)


def _loan_pair(pair: re.Match[str]) -> str:
    import jaconv

    if pair[3]:
        return str(jaconv.kana2alphabet(pair[3]))[:-1] + "yu"
    start = {"う": "w", "い": "y", "く": "kw", "ぐ": "gw", "ゔ": "v"}.get(pair[1])
    return (start or str(jaconv.kana2alphabet(pair[1]))[:-1]) + _GLIDES[pair[2]]


@cache
def _read_aloud(syllable: str) -> str:
    """A syllable at a time, since there are few of them and jaconv is slow."""
    import jaconv

    kana = jaconv.kata2hira(syllable)
    latin = jaconv.kana2alphabet(_LOAN_PAIR.sub(_loan_pair, kana.lstrip("っ")))
    doubled = latin[:1] if kana[0] == "っ" and latin[:1] not in "aiueo-" else ""
    return re.sub("([aiueo]?)-+", r"\1\1", doubled + latin)


@lru_cache(maxsize=64)
def romanize(text: str) -> str:
    """The text with its kana in Hepburn romaji. Kanji stay as they are."""
    return _SYLLABLE.sub(lambda match: _read_aloud(match[0]), text)


def sound(text: str) -> str:
    """One key for `ゆうき`, `Yuki`, `Yuuki` and `Yūki`. Empty for text with kanji, whose sound is unknown."""
    key = fold(text)
    if not key.isascii() and not re.search(_KANJI, key):
        key = "".join(filter(str.isalnum, romanize(key)))
    if not key.isascii():
        return ""
    return _LONG.sub("", _SOUND.sub(lambda match: _SOUNDS[match[0]], key))
