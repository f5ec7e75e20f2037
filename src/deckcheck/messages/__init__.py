"""English and Japanese wording.

The key `deck.copy-limit` is the entry `copy-limit` of `deck.toml`: a pair of templates, English first.
In a template `{n:card|cards}` is a count with its noun, and `{items:or}` joins a list with "or".
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Formatter

from deckcheck.messages.phrases import Captioned, Label, Phrase, say
from deckcheck.text import printable, shorten

__all__ = ["LANGUAGES", "Captioned", "Label", "Phrase", "Voice", "has_wording", "say", "templates"]

LANGUAGES = ("en", "ja")
_JOINERS = {
    "": (", ", "、"),
    "or": (" or ", "、"),
    "either": (" or ", "か"),
    "then": (", then ", "→"),
    "slash": (" / ", " / "),
    "tight": ("", ""),
    "sentences": (" ", ""),
}
_SENTENCE_START = re.compile(r"(?:^|(?<=\. ))[a-z]")
_LONGEST_VALUE = 300


@cache
def templates(area: str) -> Mapping[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name(f"{area}.toml").read_text(encoding="utf-8"))


def has_wording(key: str) -> bool:
    area, _, name = key.partition(".")
    return name in templates(area)


@cache
def _parts(key: str, column: int) -> list[tuple[str, str | None, str]]:
    area, _, name = key.partition(".")
    return [
        (text, field, spec or "") for text, field, spec, _ in Formatter().parse(templates(area)[name][column])
    ]


class Voice:
    """Words phrases in one language. Users' text inside them is always made printable."""

    def __init__(self, lang: str = "en") -> None:
        self.lang = lang
        self._column = LANGUAGES.index(lang)

    def __call__(self, key: str, /, **values: object) -> str:
        text = ""
        for literal, name, spec in _parts(key, self._column):
            text += literal + self.format_field(values[name], spec) if name else literal
        return text

    def word(self, value: object) -> str:
        return self.format_field(value, "")

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, str):
            return printable(shorten(value, _LONGEST_VALUE))
        if isinstance(value, Phrase):
            return self(value.key, **value.values)
        if isinstance(value, Label):
            return printable(value[self._column])
        if isinstance(value, Captioned):
            return self.word(value.caption)
        if isinstance(value, list | tuple):
            text = _JOINERS[format_spec][self._column].join(map(self.word, value))
            return (
                _SENTENCE_START.sub(lambda found: found[0].upper(), text)
                if format_spec == "sentences"
                else text
            )
        if isinstance(value, int) and "|" in format_spec:
            return f"{value:,} {format_spec.split('|')[value != 1]}"
        return printable(format(value, format_spec))
