"""Users' text, made safe to show."""

import re
import unicodedata

# Controls, direction overrides, and the surrogates that undecodable file names carry.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")


def _spell_out(match: re.Match[str]) -> str:
    return " " if match[0] in "\t\n\r" else match[0].encode("unicode_escape").decode()


def printable(text: str) -> str:
    """One line of text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else _UNSAFE.sub(_spell_out, text)


def display_width(text: str) -> int:
    """In a terminal a Japanese character takes two columns, and a combining mark none."""
    if text.isascii():
        return len(text)
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def shorten(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def split_lines(text: str) -> list[str]:
    lines = _LINE_END.split(text)
    return lines[:-1] if not lines[-1] else lines


def lines_with_ends(text: str) -> list[str]:
    starts = [0, *(found.end() for found in _LINE_END.finditer(text))]
    return [line for start, end in zip(starts, [*starts[1:], None], strict=True) if (line := text[start:end])]
