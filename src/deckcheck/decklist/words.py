"""Word lists, kept as TOML beside the code that uses them. A message may mix languages, so a list holds both."""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path

from deckcheck.text import fold


class Words:
    """A Latin entry matches whole words in any case, and a Japanese one matches anywhere."""

    def __init__(self, *entries: str) -> None:
        self.entries = sorted(set(filter(None, entries)), key=lambda entry: (-len(entry), entry))

    @cached_property
    def pattern(self) -> str:
        latin = [re.escape(entry).replace("'", "['’]") for entry in self.entries if entry.isascii()]
        others = [re.escape(entry) for entry in self.entries if not entry.isascii()]
        whole_words = [f"(?<![A-Za-z'’])(?ai:{'|'.join(latin)})(?![A-Za-z]|['’]t)"] if latin else []
        return f"(?:{'|'.join([*whole_words, *others]) or '(?!)'})"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(fold(entry) or entry for entry in self.entries)

    def fill(self, text: str) -> bool:
        """Whether the whole text is one of them, however it is typed."""
        return (fold(text) or text.strip()) in self.keys

    def within(self, text: str) -> bool:
        return bool(self.regex.search(text))

    def blanked(self, text: str) -> str:
        return self.regex.sub(" ", text)


@cache
def _lists_in(folder: str) -> dict[str, str]:
    return tomllib.loads((Path(__file__).with_name(folder) / "words.toml").read_text(encoding="utf-8"))


@cache
def words_in(folder: str, *names: str) -> Words:
    """The named lists of that folder's `words.toml`, as one."""
    return Words(*(entry.strip() for name in names for entry in _lists_in(folder)[name].split(",")))
