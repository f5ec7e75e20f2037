"""An effect's text as clauses and brackets, and the reading of one clause word by word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from deckcheck.effects.keywords import FILLERS, Word
from deckcheck.effects.steps import LARGEST, Place
from deckcheck.messages.hints import hint
from deckcheck.model import InputError, Label, Phrase, say
from deckcheck.text import tidy, whole_number

_MOST_LISTED = 16
OPEN, CLOSE = "(", ")"

_PIECE = re.compile(
    r"""
    "[^";\n]*" | 「[^」;\n]*」                                   # a quoted name
    | name \s* (?:!=|[:=]) \s* (?: "[^";\n]*" | \([^\s;()]*\) | [^\s;()] )+   # name:ララ(水着)
    | .
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_NUMBER = re.compile(r"[+-]?[0-9]+(?:[,.'][0-9]+)*")
_NEXT_WORD = re.compile(r"[^\s:<>=!]+|\S")
_FILLER = re.compile("|".join(FILLERS))
_FILLING = re.compile(rf"^(?:{'|'.join(FILLERS)}|\s)*")


def mistake(place: Place, cause: Phrase) -> InputError:
    return InputError(say("effect.at", n=place.number, clause=place.clause, cause=cause))


@lru_cache(maxsize=512)
def _spellings(words: tuple[Word, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for the longest of them, and what each spelling means. An English word ends where its letters do."""
    meanings = {
        text.lower(): each.meaning for each in reversed(words) for text in (*each.english, *each.japanese)
    }
    choices = [
        re.escape(text) + "(?![a-z])" * ("a" <= text[-1] <= "z")
        for text in sorted(meanings, key=len, reverse=True)
    ]
    return re.compile("|".join(choices) or "(?!)", re.IGNORECASE | re.ASCII), meanings


class Clause:
    """Japanese needs no spaces, so words are matched at a position and not split beforehand."""

    def __init__(self, text: str, place: Place) -> None:
        self.text = text
        self.place = place
        self.at = 0

    @property
    def rest(self) -> str:
        return self.text[self.at :].lstrip()

    @property
    def is_read(self) -> bool:
        return not _FILLING.sub("", self.rest)

    def after_fillers(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        start = self.at
        self.match(_FILLING)
        found = self.match(pattern)
        self.at = self.at if found else start
        return found

    def advance(self, length: int) -> None:
        self.at = len(self.text) - len(self.rest) + length

    def skip_filler(self) -> bool:
        return bool(self.match(_FILLER))

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.rest)
        if found:
            self.advance(found.end())
        return found

    def take(self, words: Iterable[Word]) -> str:
        """Consumes the longest of the words that comes next, and returns its meaning."""
        start, (pattern, meanings) = self.at, _spellings(tuple(words))
        while True:
            if found := self.match(pattern):
                return meanings[found[0].lower()]
            if not self.skip_filler():
                self.at = start
                return ""

    def has(self, word: Word) -> bool:
        return bool(self.take([word]))

    def sees(self, words: Iterable[Word]) -> str:
        start = self.at
        found, self.at = self.take(words), start
        return found

    def number(self) -> tuple[int, bool] | None:
        """The number that comes next, and whether it has a sign."""
        found = self.after_fillers(_NUMBER)
        if not found:
            return None
        value = whole_number(found[0])
        if value is None or abs(value) > LARGEST:
            raise self.fail("effect.number", word=found[0])
        return value, found[0][0] in "+-"

    @property
    def next_word(self) -> str:
        found = _NEXT_WORD.match(_FILLING.sub("", self.rest))
        return found[0] if found else ""

    def fail(self, key: str, /, **values: object) -> InputError:
        return mistake(self.place, say(key, **values))

    def expected(self, choices: Sequence[Word | Label | str]) -> InputError:
        shown = list(dict.fromkeys(each.label if isinstance(each, Word) else each for each in choices))
        if not (word := self.next_word):
            return self.fail("effect.ends-early", all=shown)
        advice = hint(word, shown, typos_only=True)
        if len(shown) > _MOST_LISTED and "near" in advice.values:
            advice = say("effect.did-you-mean", near=advice.values["near"])
        elif len(shown) > _MOST_LISTED:
            advice = say("effect.such-as", all=shown[: _MOST_LISTED // 2])
        return self.fail("effect.unknown-word", word=word, hint=advice)


def pieces(text: str) -> list[Clause | str]:
    """Clauses, and the brackets between them."""
    found: list[Clause | str] = []
    number = 0
    for piece in _split(tidy(text).replace("≦", "<=").replace("≧", ">=")):
        if piece in (OPEN, CLOSE):
            found.append(piece)
        elif words := " ".join(piece.split()):
            number += 1
            found.append(Clause(words, Place(number, words)))
    return found


def _split(text: str) -> Iterator[str]:
    clause = ""
    for piece in _PIECE.findall(text):
        if piece in (";", "\n", "。", OPEN, CLOSE):
            yield clause
            clause = ""
            if piece in (OPEN, CLOSE):
                yield piece
        else:
            clause += piece
    yield clause
