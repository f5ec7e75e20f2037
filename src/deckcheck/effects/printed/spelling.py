"""A text in one spelling. The grammar's own words are folded in the same way."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FIRST_NAME = 0xE000  # each quoted name becomes one private character
BETWEEN_DIGITS = "·"
STOP = "。"

_QUOTED = r"「[^「」]+」|『[^『』]+』|\"[^\"]+\"|“[^”]+”"
_THOUSANDS = r"(?<![0-9])[0-9]{1,2},[0-9]{3}(?![0-9])"
_KANJI_NUMBER = "[一二三四五六](?=[枚体回個つ度]|マス|ダメージ)"
_DROPPED = r"[\s、,・:]+"
_MARKS = str.maketrans("【[<《〈】]>》〉−‐–〜\n.!", "((((()))))---~。。。")


@cache
def table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrasing.toml").read_text("utf-8"))


@cache
def _synonyms() -> tuple[re.Pattern[str], dict[str, str]]:
    groups = [line.split() for line in table()["synonyms"].strip().splitlines()]
    usual = {word: first.strip("_") for first, *others in groups for word in (first, *others)}
    words = "|".join(map(re.escape, sorted(usual, key=len, reverse=True)))
    pattern = (
        rf"(?P<word>{words})|(?P<name>{_QUOTED})|(?P<range>\.\.)|(?P<thousands>{_THOUSANDS})"
        rf"|(?P<kanji>{_KANJI_NUMBER})|(?P<stop>\s*\n\s*)|(?P<dropped>{_DROPPED})|."
    )
    return re.compile(pattern, re.IGNORECASE), usual


class Folded(NamedTuple):
    original: str
    text: str
    places: list[int]  # of each character in the original, and then of the end
    names: list[str]

    def typed(self, start: int, end: int) -> str:
        return self.original[self.places[start] : self.places[end]]


def folded(text: str) -> Folded:
    text = unicodedata.normalize("NFKC", re.sub("[①-⑨]", lambda n: f"({unicodedata.digit(n[0])})", text))
    (pattern, usual), result, places, names = _synonyms(), "", [], list[str]()
    for found in pattern.finditer(text):
        match found.lastgroup:
            case "name":
                names += [found[0][1:-1]] * (found[0][1:-1] not in names)
                piece = chr(FIRST_NAME + names.index(found[0][1:-1]))
            case "range":
                piece = "~"
            case "thousands":
                piece = found[0].replace(",", "")
            case "word":
                piece = usual[found[0].lower()]
            case "kanji":
                piece = str(int(unicodedata.numeric(found[0])))
            case "stop":
                piece = STOP
            case "dropped":
                piece = BETWEEN_DIGITS * (result[-1:].isdigit() and text[found.end() :][:1].isdigit())
            case _:
                piece = "\ufffd" if is_name(found[0]) else found[0].lower().translate(_MARKS)
        result += piece
        places += [found.start()] * len(piece)
    return Folded(text, result, [*places, len(text)], names)


def is_name(character: str) -> bool:
    return FIRST_NAME <= ord(character) < FIRST_NAME + 0x1000
