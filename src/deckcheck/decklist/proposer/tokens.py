"""Free text as cards, counts, labels and the words between them."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from deckcheck.decklist.grammar.inert import figures
from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import DECK, Heading, Mention
from deckcheck.decklist.proposer.counts import DIGITS_OF_A_NAME, Amount, amounts_in
from deckcheck.decklist.proposer.names import Splitter
from deckcheck.decklist.proposer.vocabulary import words


class Sort(Enum):
    NAME = auto()  # a card, or words that may be one's name
    COUNT = auto()
    LABEL = auto()
    ARROW = auto()
    COLON = auto()
    COMMA = auto()  # also `and` and the like
    STOP = auto()
    ASIDE = auto()  # words in brackets
    WORD = auto()


class Token(NamedTuple):
    sort: Sort
    start: int
    end: int
    mention: Mention | None = None
    amount: Amount | None = None
    heading: Heading | None = None


_TAKEN = "\0"
_NOISE = re.compile(
    rf"https?://\S+|(?<!\S)#\w+|m\(_ _\)m|[0-9]+ ?{words('measures').pattern}|1[0-9] cards|[0-9]+-[0-9]+|\([0-9]/[0-9]\)"
    rf"|No\. ?[0-9]+|[0-9]{{3,}}(?![0-9]| [A-Z])|{words('titles').pattern}(?![ァ-ー㐀-鿿] ?[×0-9])"
)
_QUOTED = re.compile(r'[「『《〈"“†]([^「『《〈"“†」』》〉”、,×\0]{1,30})[」』》〉"”†]')
_REST_OF_A_NAME = re.compile(r"[ァ-ー]|の?[ァ-ー㐀-鿿]{2,9} ?(?:×|[0-9]枚)|(?:'s)? [A-Z][a-z]+ [x×][0-9]")
_BRACKETS = re.compile(r"\(([^()\0]*)\)")
_MARKS = re.compile(
    r"(?P<STOP>[。!?]+|(?<!\.)(?<!\b[A-Z])\.(?=\s|$))"
    r"|(?P<ARROW>[-=]?>|[→⇒➡])"
    r"|(?P<COLON>\.{2,}|・{2,}|[:=\t|←]|/(?=[0-9]\b)|(?<!\S)-+|-+(?!\w)|[】\]])"
    r"|(?P<COMMA>[、,;+・※]|/(?![0-9]\b)|(?<![A-Za-zァ-ー])&|[^\w\s'&~.\0()-]+)"
)


class Scanner:
    def __init__(self, shapes: ShapeReader) -> None:
        self._shapes = shapes
        self._finder = shapes.finder
        self._game = shapes.finder.game
        self._splitter = Splitter(shapes.headings)

    def tokens(self, text: str) -> list[Token]:
        """Each step takes what it knows out of the text, so that the later ones do not see it."""
        tokens: list[Token] = []
        left = list(text)
        steps = (
            self._numbers,
            self._quoted,
            self._famous,
            self._noise,
            self._counts,
            self._asides,
            self._marks,
        )
        for step in steps:
            for token in step("".join(left)):
                tokens.append(token)
                left[token.start : token.end] = _TAKEN * (token.end - token.start)
        in_a_row = any(token.amount and token.amount.is_for_each for token in tokens)
        return sorted([*tokens, *self._words("".join(left), in_a_row)], key=lambda token: token.start)

    def _numbers(self, text: str) -> Iterator[Token]:
        numbers = [each for each in self._finder.numbers(text) if each.card.kind]
        for start, end, card in numbers:
            before = text[max(0, start - 10) : start].strip(" :").rpartition(" ")[2]
            is_a_place = words("places_before").fill(before) or words("places_after").regex.match(text, end)
            yield (
                Token(Sort.WORD, start, end)
                if is_a_place
                else Token(Sort.NAME, start, end, Mention("", None, card))
            )
        for first, last in pairwise(numbers):
            if text[first.end : last.start].strip() in words("through").entries and not words(
                "replaces"
            ).within(text):
                group = self._shapes.forms.group(f"{first.card.number}~{last.card.number}") or ()
                yield from (Token(Sort.NAME, first.end, last.start, each) for each in group[1:-1])

    def _quoted(self, text: str) -> Iterator[Token]:
        for found in _QUOTED.finditer(text):
            if not re.search("[0-9]枚|(?:グ|ン) ?[0-9]+$", found[1]):
                yield self._named(*found.span(), found[1].strip(), is_name=True)

    def _famous(self, text: str) -> Iterator[Token]:
        for found in self._finder.famous.regex.finditer(text):
            if not _REST_OF_A_NAME.match(text, found.end()):
                yield self._named(*found.span(), found[0], is_name=True)

    def _noise(self, text: str) -> Iterator[Token]:
        titles = self._shapes.headings.titles.pattern
        for found in re.finditer(
            f"{titles}|{figures().pattern}|{_NOISE.pattern}", _hiding_names_digits(text)
        ):
            starts_a_name = found[0][0].isdigit() and _REST_OF_A_NAME.match(text, found.end())
            if not (starts_a_name and self._game.trust_headings):
                yield Token(Sort.WORD, *found.span())

    def _counts(self, text: str) -> Iterator[Token]:
        for start, end, amount in amounts_in(_hiding_names_digits(text)):
            yield Token(Sort.COUNT, start, end, amount=amount)

    def _asides(self, text: str) -> Iterator[Token]:
        for found in _BRACKETS.finditer(text):
            heading = self._label(found[1])
            yield Token(Sort.LABEL if heading else Sort.ASIDE, *found.span(), heading=heading)

    def _marks(self, text: str) -> Iterator[Token]:
        for found in _MARKS.finditer(_hiding_names_digits(text)):
            yield Token(Sort[found.lastgroup or ""], *found.span())

    def _words(self, text: str, in_a_row: bool) -> Iterator[Token]:
        for run in re.finditer(r"[^\0()\s~.-][^\0()]*", text):
            phrase = run[0].rstrip(" ~.-")
            if self._finder.named(phrase) or self._shapes.headings.find(phrase):
                yield self._named(run.start(), run.start() + len(phrase), phrase, is_name=True)
                continue
            for start, end, is_name in self._splitter.pieces(phrase, in_a_row=in_a_row):
                if said := phrase[start:end].strip(" '~"):
                    yield self._named(run.start() + start, run.start() + end, said, is_name)

    def _named(self, start: int, end: int, text: str, is_name: bool) -> Token:
        cards = self._finder.named(text) if is_name else ()
        if words("separators").fill(text) and not cards:
            return Token(Sort.COMMA, start, end)
        if not cards and (heading := self._label(text)):
            return Token(Sort.LABEL, start, end, heading=heading)
        if cards or (is_name and self._game.trust_headings and any(map(str.isalpha, text))):
            return Token(Sort.NAME, start, end, Mention(text, named=cards))
        return Token(Sort.WORD, start, end)

    def _label(self, text: str) -> Heading | None:
        if self._game.trust_headings and self._game.set_aside and text != "a":
            if words("gear_labels").fill(text):
                return Heading(self._game.set_aside[0])
            if words("card_labels").fill(text):
                return DECK
        heading = self._shapes.headings.find(text)
        is_a_part = heading and heading.is_slot and self._shapes.headings.names_a_part(text)
        return None if is_a_part and text.istitle() else heading


def _hiding_names_digits(text: str) -> str:
    return DIGITS_OF_A_NAME.sub(lambda found: "A" * len(found[0]), text)
