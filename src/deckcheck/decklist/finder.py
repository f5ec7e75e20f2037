"""Finding a game's cards in text: by number, by name, and by a name that is only well known."""

import re
from functools import cached_property, lru_cache

from deckcheck.decklist.tokens import NO_CARD, NumberSpan
from deckcheck.decklist.words import Words
from deckcheck.legality import HouseRules
from deckcheck.model import Card
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import likely_numbers
from deckcheck.text import fold, spellings
from deckcheck.text.patterns import lazy

_WORD = lazy(r"[^\s,;:|=()\[\]《》「」『』【】×*、\"]+")
_ONLY_A_COUNT = lazy(r"x?[1-9][0-9]*[x枚]?|0[0-9]?", re.IGNORECASE)
_BEFORE_A_CARD = lazy(r"\W*(?:[0-9]+ ?[x×枚]?\W*)?")
# A number with a count or a Japanese name run into it: `2xOR-1`, `OR-1りんご`.
_GLUED_NUMBER = lazy(r"(?:[0-9]+[x枚])?([!-~ー]+?)(?:x[0-9]+|[^!-~ー].*)?", re.IGNORECASE)


def _without_negation(span: NumberSpan, text: str) -> NumberSpan:
    """In "No C011 x3" the first word belongs to the number. Without a count it may mean "none"."""
    is_unclear = text[span.start : span.start + 3].lower() == "no " and not re.search(
        "[0-9]", text[: span.start] + text[span.end :]
    )
    return span._replace(start=span.start + 3) if is_unclear else span


class CardFinder:
    """For one game under one set of rules, with practice cards in or out of reach of names."""

    def __init__(self, shelf: Shelf, rules: HouseRules, practice: bool) -> None:
        self.shelf = shelf
        self.game = shelf.game
        self.rules = rules
        self.practice = practice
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
        hits = self.shelf.ranker.search(name, self._is_visible, text=False)
        return tuple(hit.card for hit in hits[:5])

    def _close(self, name: str) -> tuple[Card, ...]:
        if not self.knows_names:
            return ()
        return tuple(filter(self._is_visible, self.shelf.ranker.close(name)))[:5]

    @cached_property
    def knows_names(self) -> bool:
        return bool(self.rules.aliases) or any(map(self._is_visible, self.shelf.cards))

    def _fits(self, label: str, card: Card) -> bool:
        """Whether the label is this card's name, or part of it."""
        names = [key for name in card.names for key in spellings(name)]
        return card in self.named(label) or any(key in name for key in spellings(label) for name in names)

    @cached_property
    def famous(self) -> Words:
        """The names whose kind the game's file tells, although no catalogue holds their cards."""
        return Words(name for names in self.game.famous.values() for name in names)

    def famous_kind(self, name: str) -> str:
        if not self.game.famous:
            return ""
        return self._famous_kinds.get(fold(name.partition("(")[0].removeprefix("the ")), "")

    @cached_property
    def _famous_kinds(self) -> dict[str, str]:
        return {fold(name): kind for kind, names in self.game.famous.items() for name in names}

    def numbers(self, text: str) -> list[NumberSpan]:
        spans = [_without_negation(span, text) for span in self._like_numbers(text)]
        if spans and re.search("[@#]|://|[0-9][/.:-][0-9]", text):
            others = [found.span() for found in NO_CARD.finditer(text)]
            return [
                span
                for span in spans
                if span.card.catalogued or not any(a <= span.start < b for a, b in others)
            ]
        return spans

    def _like_numbers(self, text: str) -> list[NumberSpan]:
        game, shelf = self.game, self.shelf
        if game.series:
            return [
                NumberSpan(start, end, shelf.by_id.get(card.id, card))
                for start, end, card in game.numbers_in(text)
            ]
        spans = [span for word in _WORD.finditer(text) for span in self._catalogued_number(word)]
        for start, end, card in likely_numbers(game, text) if game.trust_headings else ():
            if not any(start < span.end and span.start < end for span in spans):
                catalogued = shelf.numbered(text[start:end])
                spans.append(NumberSpan(start, end, catalogued[0] if len(catalogued) == 1 else card))
        return sorted(spans, key=lambda span: span.start)

    def _catalogued_number(self, word: re.Match[str]) -> list[NumberSpan]:
        # In `2 X1` and `X1 x2`, a number that looks like a count stands where the card does.
        may_be_a_card = word[0][0] == "X" and _BEFORE_A_CARD.fullmatch(word.string, 0, word.start())
        if _ONLY_A_COUNT.fullmatch(word[0]) and not may_be_a_card:
            return []
        glued = _GLUED_NUMBER.fullmatch(word[0])
        for start, end in [(0, len(word[0])), *([glued.span(1)] if glued else [])]:
            number = word[0][start:end]
            if not re.fullmatch("[1-9][0-9]*", number) and len(found := self.shelf.numbered(number)) == 1:
                return [NumberSpan(word.start() + start, word.start() + end, found[0])]
        return []
