"""The word lists in `wordlists/`, one file a language. A message may mix languages, so all are used at once."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple

from deckcheck.text import fold

_LOWER = str.maketrans(ascii_uppercase + "’", ascii_lowercase + "'")  # keeps every character in its place
_WORD_CHARACTERS = frozenset(ascii_lowercase + "'")


class Span(NamedTuple):
    start: int
    end: int


class Words:
    """A Latin entry matches whole words, and a Japanese one anywhere.

    They are found with `str.find`, since compiling a pattern for each list would slow every start.
    """

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = sorted(
            {entry.translate(_LOWER) for entry in entries if entry}, key=lambda e: (-len(e), e)
        )

    def __or__(self, other: "Words") -> "Words":
        return Words([*self.entries, *other.entries])

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(fold(entry) or entry for entry in self.entries)

    @cached_property
    def _by_first(self) -> dict[str, list[tuple[int, str]]]:
        """By their first character, the entries with their places."""
        found: dict[str, list[tuple[int, str]]] = {}
        for at, entry in enumerate(self.entries):
            found.setdefault(entry[0], []).append((at, entry))
        return found

    @property
    def pattern(self) -> str:
        latin = "|".join(re.escape(entry) for entry in self.entries if entry[-1] in _WORD_CHARACTERS)
        others = [re.escape(entry) for entry in self.entries if entry[-1] not in _WORD_CHARACTERS]
        return "|".join([f"(?:{latin})(?![a-z])", *others] if latin else others)

    def fill(self, text: str) -> bool:
        """Whether the whole text is one of them."""
        return (fold(text) or text.strip()) in self.keys

    def spans(self, text: str) -> Iterator[Span]:
        """Longer entries first."""
        lower = text.translate(_LOWER)
        firsts = self._by_first.keys() & set(lower)
        for _, entry in sorted(
            each for first in firsts for each in self._by_first[first] if each[1] in lower
        ):
            start = lower.find(entry)
            while start >= 0:
                if _stands_alone(lower, start, start + len(entry)):
                    yield Span(start, start + len(entry))
                start = lower.find(entry, start + 1)

    def within(self, text: str) -> bool:
        return any(self.spans(text))

    def at_start(self, text: str) -> int:
        """The length of the longest entry that the text starts with, or 0."""
        return next((span.end for span in self.spans(text[:40]) if span.start == 0), 0)

    def at_end(self, text: str) -> int:
        tail = text[-40:]
        return next((span.end - span.start for span in self.spans(tail) if span.end == len(tail)), 0)

    def blanked(self, text: str) -> str:
        for start, end in list(self.spans(text)):
            text = text[:start] + " " * (end - start) + text[end:]
        return text


def _stands_alone(text: str, start: int, end: int) -> bool:
    joined_before = start > 0 and text[start] in _WORD_CHARACTERS and text[start - 1] in _WORD_CHARACTERS
    joined_after = end < len(text) and text[end - 1] in _WORD_CHARACTERS and text[end] in _WORD_CHARACTERS
    return not joined_before and not joined_after


@cache
def languages() -> list[dict[str, Any]]:
    files = sorted(Path(__file__).with_name("wordlists").glob("*.toml"))
    return [tomllib.loads(file.read_text(encoding="utf-8")) for file in files]


@cache
def words(*names: str) -> Words:
    """The named lists of all languages, as one."""
    lists = (language["lists"][name] for language in languages() for name in names)
    return Words(entry.strip() for entries in lists for entry in entries.split(","))


@cache
def number_words() -> dict[str, int]:
    return {word: value for language in languages() for word, value in language["numbers"].items()}
