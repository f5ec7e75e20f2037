"""Finding a game's cards in text: by number, by name, and by a name that is only well known."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckcheck.decklist.words import Words
from deckcheck.legality import HouseRules
from deckcheck.model import Card
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import likely_numbers
from deckcheck.text import fold, spellings

_WORD = re.compile(r"[^\s,;:|=()\[\]《》「」『』【】×*、\"]+")
_ONLY_A_COUNT = re.compile(r"x?[1-9][0-9]*[x枚]?|0[0-9]?", re.IGNORECASE)
_ISO_TIME = re.compile("-[0-9]{2}T[0-9]{2}:[0-9]{2}")
_BEFORE_A_CARD = re.compile(r"\W*(?:[0-9]+ ?[x×枚]?\W*)?")
# A number with a count or a Japanese name run into it: `2xOR-1`, `OR-1りんご`.
_GLUED_NUMBER = re.compile(r"(?:[0-9]+[x枚])?([!-~ー]+?)(?:x[0-9]+|[^!-~ー].*)?", re.IGNORECASE)


class Number(NamedTuple):
    """A card's number, and where it stands in a text."""

    start: int
    end: int
    card: Card


class CardFinder:
    """For one game under one set of rules, with practice cards in or out of reach of names."""

    def __init__(self, shelf: Shelf, rules: HouseRules, practice: bool) -> None:
        self.shelf = shelf
        self.game = shelf.game
        self.rules = rules
        self.practice = practice
        # The names whose kind the game's file tells, although no catalogue holds their cards.
        self.famous = Words(*(name for names in self.game.famous.values() for name in names))
        self._famous_kinds = {fold(name): kind for kind, names in self.game.famous.items() for name in names}
        self.numbers = lru_cache(maxsize=100)(self._numbers)
        self.named = lru_cache(maxsize=50_000)(self._named)
        self.fits = lru_cache(maxsize=50_000)(self._fits)
        self.suggest = lru_cache(maxsize=5000)(self._suggest)
        self.close = lru_cache(maxsize=5000)(self._close)

    def _is_visible(self, card: Card) -> bool:
        return self.practice or not card.practice

    def _named(self, name: str) -> tuple[Card, ...]:
        alias = self.rules.aliases.get(fold(name))
        if alias and alias.number:
            return (alias,)
        found = tuple(self.shelf.named(alias.name if alias else name, practice=self.practice))
        return found or ((alias,) if alias else ())

    def _suggest(self, name: str) -> tuple[Card, ...]:
        hits = self.shelf.ranker.search(name, self._is_visible, text=False) if self._knows_names else ()
        return tuple(hit.card for hit in hits[:5])

    def _close(self, name: str) -> tuple[Card, ...]:
        return tuple(filter(self._is_visible, self.shelf.ranker.close(name)))[:5] if self._knows_names else ()

    @cached_property
    def _knows_names(self) -> bool:
        return any(map(self._is_visible, self.shelf.cards))

    def _fits(self, label: str, card: Card) -> bool:
        """Whether the label is this card's name, or part of it."""
        names = [key for name in card.names for key in spellings(name)]
        return card in self.named(label) or any(key in name for key in spellings(label) for name in names)

    def famous_kind(self, name: str) -> str:
        return self._famous_kinds.get(fold(name.partition("(")[0]), "") if self._famous_kinds else ""

    def _numbers(self, text: str) -> list[Number]:
        game, shelf = self.game, self.shelf
        if game.series:
            found = [Number(start, end, shelf.by_id.get(c.id, c)) for start, end, c in game.numbers_in(text)]
            found = [each for each in found if not _ISO_TIME.match(text, max(0, each.start - 3))]
            # The first word of "no C011" may be a negation, so it is left for the line to account for.
            return [
                n._replace(start=n.start + 3) if text[n.start :].lower().startswith("no ") else n
                for n in found
            ]
        found = [number for word in _WORD.finditer(text) for number in self._catalogued_number(word)]
        for start, end, card in likely_numbers(game, text) if game.trust_headings else ():
            if not any(start < number.end and number.start < end for number in found):
                catalogued = shelf.numbered(text[start:end])
                found.append(Number(start, end, catalogued[0] if len(catalogued) == 1 else card))
        return sorted(found, key=lambda number: number.start)

    def _catalogued_number(self, word: re.Match[str]) -> list[Number]:
        # In `2 X1` and `X1 x2`, a number that looks like a count stands where the card does.
        may_be_a_card = word[0][0] == "X" and _BEFORE_A_CARD.fullmatch(word.string, 0, word.start())
        if _ONLY_A_COUNT.fullmatch(word[0]) and not may_be_a_card:
            return []
        glued = _GLUED_NUMBER.fullmatch(word[0])
        for start, end in [(0, len(word[0])), *([glued.span(1)] if glued else [])]:
            number = word[0][start:end]
            if not re.fullmatch("[1-9][0-9]*", number) and len(found := self.shelf.numbered(number)) == 1:
                return [Number(word.start() + start, word.start() + end, found[0])]
        return []

    def with_letters(self, text: str, kind: str) -> str:
        """`009` as `T009`, where a heading tells the kind."""
        prefix = next((each.prefix for each in self.game.series if each.kind == kind), "")
        if not prefix or self.numbers(text):
            return text
        return re.sub(
            rf"(?<![\w.-])(?:No\. ?)?(0[0-9]{{{self.game.digits - 1}}})(?![0-9-])", rf"{prefix}\1", text
        )
