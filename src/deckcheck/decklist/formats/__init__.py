"""The deck files of other programs. A game's rules file names those that are its own.

A text format has `read_line`, which tells what one line is if it is of that format. An XML format has `read_element`.
Each has `write`, and is imported only when it is needed.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from deckcheck.decklist.lines import Entry
from deckcheck.model import Counted, Game

_XML = ("dek", "cod")


class Format(Protocol):
    def write(self, game: Game, cards: Sequence[Counted], name: str) -> str: ...


class TextFormat(Format, Protocol):
    def read_line(self, text: str, game: Game) -> Entry | None: ...


def format_named(name: str) -> Format:
    return cast(Format, import_module(f"{__name__}.{name}"))


def text_formats(game: Game) -> list[TextFormat]:
    return [cast(TextFormat, format_named(name)) for name in game.formats if name not in _XML]
