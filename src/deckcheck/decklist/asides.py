"""The text that gave no card, with the cards and the counts that it speaks of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckcheck.decklist.lines import Belief, Item, Line, Mention
from deckcheck.decklist.prose import is_name, speaks_of_change
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.tokens import Token, counts_in
from deckcheck.decklist.words import Words, words
from deckcheck.text import fold
from deckcheck.text.folding import KANJI
from deckcheck.text.patterns import lazy

_CAPITALIZED = lazy(r" [A-Z][a-z]+(?: [A-Z][a-z]+)+")
_DIGITS_ALONE = lazy(
    r"(?<=\b[Tt]he )[0-9]{2,3}\b(?![:/-]| ?[ap]m| cards?)|(?<![\w.:/-])0[0-9]{2}(?![0-9.:/-])"
)
_MOST_NAMES = 200
_MOST_ASIDES = 2000


class Reference(NamedTuple):
    """A card that an aside speaks of."""

    start: int
    end: int
    mention: Mention
    items: Sequence[Item]  # where the list has it


@dataclass(frozen=True)
class Aside:
    line: Line
    text: str  # with the phrases blanked that only look like a change
    references: Sequence[Reference]
    counts: Sequence[Token]
    beside: Item | None = None  # the card whose remark it is


@lru_cache(maxsize=50_000)
def _is_plain_label(text: str) -> bool:
    """The common case of a name beside a number, which needs no closer look."""
    return not counts_in(text) and not speaks_of_change(text)


class Asides:
    """Those of one message."""

    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._lines = lines
        self._finder = shapes.finder
        self._headings = shapes.headings
        self._game = shapes.game
        self.items = [item for line in lines for item in line.items if item.belief is not Belief.UNLIKELY]

    def is_special(self, item: Item) -> bool:
        return item.kind in self._game.set_aside

    def __iter__(self) -> Iterator[Aside]:
        seen: set[str] = set()
        for line in self._lines:
            if line.is_ruled or (line.is_quoted and not line.items):
                continue
            texts: list[tuple[str, Item | None]] = [(text, None) for text in line.asides if text.strip()]
            texts += [(text, item) for item in line.items if (text := self._remark(item))]
            for text, item in texts:
                if item or (text not in seen and len(seen) < _MOST_ASIDES):
                    seen.add(text)
                    yield self._read(line, text, item)

    def _remark(self, item: Item) -> str:
        mention = item.mention
        if item.belief is Belief.UNLIKELY or mention.fault:
            return ""
        is_label = mention.numbered and mention.name and mention.numbered not in mention.named
        if is_label and not _is_plain_label(mention.name):
            return f"{mention.name} {mention.remark}"
        if not mention.cards and words("choices").within(mention.name):
            return f"{mention.name} {mention.remark}"
        if not mention.cards and mention.name.endswith(")"):
            return f"{mention.name.rpartition('(')[2]} {mention.remark}"
        return mention.remark

    def _read(self, line: Line, text: str, beside: Item | None = None) -> Aside:
        text = words("harmless").blanked(text)
        numbers = self._finder.numbers(text) if not self._game.trust_headings or self._has_numbers else []
        references = [
            Reference(start, end, Mention("", numbered=card), self._by_id.get(card.id, ()))
            for start, end, card in numbers
        ]
        references += self._by_digits(text)
        by_name, names = self._names
        for start, end in names.spans(text):
            if not any(each.start < end and start < each.end for each in references) and len(references) < 50:
                name = text[start:end]
                references.append(Reference(start, end, Mention(name), by_name.get(fold(name), ())))
        references.sort(key=lambda each: each.start)
        counts = [
            token
            for token in counts_in(text, numbers)
            if not any(each.start <= token.start < each.end for each in references)
        ]
        return Aside(line, text, references, counts, beside)

    def _by_digits(self, text: str) -> Iterator[Reference]:
        """Listed cards that are called by their digits alone."""
        for found in _DIGITS_ALONE.finditer(text) if self._game.series else ():
            cards = (self._finder.numbers(each.prefix + found[0]) for each in self._game.series)
            listed = next(
                (spans[0].card for spans in cards if spans and spans[0].card.id in self._by_id), None
            )
            if listed:
                yield Reference(*found.span(), Mention("", numbered=listed), self._by_id[listed.id])

    @cached_property
    def _has_numbers(self) -> bool:
        return any(item.mention.numbered for item in self.items)

    @cached_property
    def _by_id(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {}
        for item in self.items:
            for card in item.mention.cards[:1]:
                found.setdefault(card.id, []).append(item)
        return found

    @cached_property
    def _names(self) -> tuple[dict[str, list[Item]], Words]:
        """The items by each folded name, and all the names that an aside may speak of."""
        found: dict[str, list[Item]] = {}
        spellings = set()
        for item in self.items[:_MOST_NAMES]:
            name = item.mention.name.partition("(")[0].strip()
            if (item.mention.numbered and not _is_plain_label(name)) or words("choices").within(name):
                continue  # `OUT` in `OUT C031`
            forms = {name, name.removesuffix("s"), f"{name}s"} if name.isascii() else {name}
            for form in forms if len(name) > 1 or re.fullmatch(f"[{KANJI}]", name) else ():
                found.setdefault(fold(form), []).append(item)
                spellings.add(form)
        return found, Words(spellings) | self._finder.famous

    def proper_names(self, text: str, shortest: int) -> list[re.Match[str]]:
        """What may be the name of a machine that no list knows: a long run of katakana, or capitalized words."""
        text = self._headings.without_titles(text)
        runs = re.finditer(rf"[ァ-ヶ][ァ-ヶー・]{{{shortest - 1},}}[A-Z0-9改]*", text)
        found = [
            run
            for run in runs
            if is_name(run[0])
            and not self._headings.find(run[0])
            and not words("things", "field_other").within(run[0])
        ]
        for start in [span.end for span in words("plays_before", "topics").spans(text)] + [
            each.end() for each in re.finditer("'s", text)
        ]:
            if not words("introductions").at_end(text[:start]):
                found += filter(None, [_CAPITALIZED.match(text, start)])
        return found
