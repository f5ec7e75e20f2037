"""Ranked look-up in tiers: the cheap, sure ones first, and the dear scorers on a shortlist."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from deckcheck.model import Card
from deckcheck.search.exact import ExactIndex
from deckcheck.search.known_names import with_known_names
from deckcheck.text import exact_number, fold, spellings, tidy, unpunctuated
from deckcheck.text.romaji import sound

# The score at which each tier starts. Within a tier, a closer fit adds up to the next one.
NUMBER, NAME, SLOPPY_NUMBER, SOUND, REORDERED = 100, 98, 96, 93, 90
UNPUNCTUATED, FILTERED = 95.5, 89
WORD, JOINED_WORD, PREFIX, PART, SOUND_PREFIX, SOUND_PART, WORDS = 85, 81, 76, 70, 65, 60, 55
TEXT, TYPO, TYPO_IN_PART = 54.5, 40, 25

_LONGEST_QUERY = 200
_MOST_WEIGHED = 2000  # a part of more names than this is hardly meant as a word
_WORD_END = re.compile(r"[^\w'’-]+")
_ONE_SCRIPT = r"[一-鿿々]+|[ぁ-ゖ][ぁ-ゖー]*|[ァ-ヺ][ァ-ヺー]*|[^\W\d_ぁ-鿿]+|[0-9]+"  # slow to compile


class Hit(NamedTuple):
    card: Card
    score: float

    @property
    def is_guess(self) -> bool:
        return self.score < TEXT


def typos_allowed(key: str) -> int:
    # A kana or kanji says about as much as two letters.
    length = len(key) if key.isascii() else len(key) * 2 - 1
    return 0 if length < 4 else 1 if length < 7 else 2


class _Keys:
    """Keys in one long string, so that a substring is found at the speed of `str.find`."""

    def __init__(self, by_card: Sequence[str]) -> None:
        self.by_card = by_card
        self._text = "\t" + "\t".join(by_card) + "\t"

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate([len(keys) + 1 for keys in self.by_card], initial=1))

    def holding(self, part: str) -> Iterator[tuple[int, str]]:
        """Each key that holds `part`, with its card's place on the shelf."""
        text = self._text
        at = text.find(part) if part else -1
        while at >= 0:
            end = text.find("\t", at)
            yield bisect_right(self._starts, at) - 1, text[text.rfind("\t", 0, at) + 1 : end]
            at = text.find(part, end)

    def rarest(self, parts: Sequence[str]) -> str:
        return min(parts, key=self._text.count)

    @cached_property
    def _all(self) -> tuple[list[str], list[int]]:
        """Every key, and where each card's keys end among them."""
        return self._text[1:-1].split("\t"), list(accumulate([keys.count("\t") + 1 for keys in self.by_card]))

    def near(self, key: str, typos: int) -> Iterator[tuple[int, int]]:
        """The places of cards with a key this near, and the distance."""
        keys, ends = self._all
        found = process.extract(key, keys, scorer=OSA.distance, score_cutoff=typos, limit=None) if key else ()
        return ((bisect_right(ends, at), distance) for _, distance, at in found)


Scores = Iterator[tuple[int, float]]


class Ranker:
    def __init__(self, shelf: ExactIndex) -> None:
        self._shelf = shelf
        self._names, self._sounds, self._plain = map(_Keys, with_known_names(shelf))

    @cached_property
    def _texts(self) -> _Keys:
        texts = (
            (card.text, card.text_en, card.flavor, str(card.stats.get("effect_name", "")))
            for card in self._shelf.cards
        )
        return _Keys(["\t".join(map(fold, filter(None, each))) if any(each) else "" for each in texts])

    @cached_property
    def _numbers(self) -> _Keys:
        return _Keys([card.id.replace("-", "") if card.number else "" for card in self._shelf.cards])

    def search(self, query: str, wanted: Callable[[Card], bool] = bool, *, text: bool = True) -> list[Hit]:
        """Every card that fits, best first. Typos are tried only when no name fits exactly."""
        query = tidy(query[:_LONGEST_QUERY])
        words = [word for word in query.replace("・", " ").split() if fold(word)]
        cards = self._shelf.cards
        best: dict[str, Hit] = {}

        def take(card: Card, score: float) -> None:
            if score > (best[card.id].score if card.id in best else 0) and wanted(card):
                best[card.id] = Hit(card, score)

        def run(scores: Scores) -> float:
            for place, score in scores:
                take(cards[place], score)
            return max((hit.score for hit in best.values()), default=0)

        for card in self._shelf.numbered(query):
            take(card, NUMBER if card.id == exact_number(query) else SLOPPY_NUMBER)
        top = run(self._direct(query, words))
        for card in self._shelf.with_furigana(query) if top < REORDERED and not query.isascii() else ():
            take(card, top := NAME - 1)
        if top < REORDERED and not self._shelf.game.numbered(query):
            top = run(self._typos(query)) or run(self._typos_in_parts(words))
        if text and words:
            run((place, TEXT) for place, _ in _with_all(self._texts, list(map(fold, words))))
        return sorted(best.values(), key=rank)

    def close(self, name: str) -> list[Card]:
        """The cards that the name, as a whole, may be a slip for."""
        scores = [
            *self._typos(name),
            *((p, s) for p, s in self._direct(name, name.split()) if s >= REORDERED),
        ]
        places = dict.fromkeys(place for place, _ in sorted(scores, key=lambda found: -found[1]))
        return [self._shelf.cards[place] for place in places]

    def _direct(self, query: str, words: list[str]) -> Scores:
        for order, key in enumerate(spellings(query)):
            yield from self._holding(key, list(self._names.holding(key)), NAME - min(order, 1))
        if key := unpunctuated(fold(query)):
            found = [*self._plain.holding(key), *(self._names.holding(key) if key != fold(query) else ())]
            yield from ((place, score - 0.1) for place, score in self._holding(key, found, UNPUNCTUATED))
        key = sound(query)
        for place, name in self._sounds.holding(key) if len(key) > 1 else ():
            if name == key:
                yield place, SOUND + 2 * self._likeness(query, place)
            elif len(key) > 3:
                yield place, (SOUND_PREFIX if name.startswith(key) else SOUND_PART) + 4 * len(key) / len(name)
        if len(words) > 1:
            yield from self._reordered(words)
        if len(query) > 1 and any(map(str.isdigit, query)):
            start = exact_number(query).replace("-", "")
            for place, number in self._numbers.holding(start):
                if number.startswith(start):
                    yield place, SLOPPY_NUMBER - 1 if number == start else PART
                elif (
                    start.isdigit()
                    and number.endswith(start)
                    and not number[: -len(start)].rstrip("0")[-1:].isdigit()
                ):
                    yield place, PART  # the number without its letters

    def _holding(self, key: str, found: Sequence[tuple[int, str]], whole: float) -> Scores:
        """Of names that hold the key as a word, the one that most cards bear is the likeliest."""
        bearers = Counter(name for _, name in found)
        for place, name in found:
            share = len(key) / len(name)
            tier = _word_tier(key, self._shelf.cards[place].names) if len(found) <= _MOST_WEIGHED else None
            if name == key:
                yield place, whole
            elif tier:
                yield place, tier + 3 * bearers[name] / (bearers[name] + 3) + 0.9 * share
            else:
                yield place, (PREFIX if name.startswith(key) else PART) + 4.9 * share

    def _reordered(self, words: list[str]) -> Scores:
        for keys, parts, bonus in (
            (self._names, list(map(fold, words)), 2),
            (self._sounds, list(map(sound, words)), 0),
        ):
            letters = sorted("".join(parts))
            for place, name in _with_all(keys, parts):
                if sorted(name) == letters:
                    yield place, REORDERED + bonus
                else:
                    yield place, WORDS + min(4, 4 * len(letters) / len(name))

    def _likeness(self, query: str, place: int) -> float:
        key = fold(query)
        return max(fuzz.ratio(key, name) for name in self._names.by_card[place].split("\t")) / 100

    def _typos(self, query: str) -> Scores:
        key = fold(query)
        for place, typos in self._names.near(key, typos_allowed(key)):
            yield place, TYPO + 5 * (2 - typos) + 4 * self._likeness(query, place)
        key = sound(query)
        for place, typos in self._sounds.near(key, typos_allowed(key[2:])):
            yield place, TYPO + 5 * (2 - typos) - 2 * (typos < 2) + 3 * self._likeness(query, place)

    def _typos_in_parts(self, words: list[str]) -> Scores:
        """Every word is in one name, some of them with a typo."""
        parts = list(map(fold, words))
        longest = max(parts, key=len, default="")
        if len(longest) < (5 if longest.isascii() else 3):
            return
        # One typo leaves an end of the word whole.
        half = max(1, (len(longest) - 1) // 2)
        for place, name in {*self._names.holding(longest[:half]), *self._names.holding(longest[-half:])}:
            if all(_nearly_in(part, name) for part in parts):
                yield place, TYPO_IN_PART + min(9, 9 * sum(map(len, parts)) / len(name))


@lru_cache(maxsize=_MOST_WEIGHED)
def _word_tier(key: str, names: tuple[str, ...]) -> int | None:
    """Whether the key is whole words of a name: set off, or at least ending where the script changes."""
    names = tuple(tidy(name) for name in names if key in fold(name))
    for tier, words_of in ((WORD, _WORD_END.split), (JOINED_WORD, partial(re.findall, _ONE_SCRIPT))):
        for name in names:
            words = list(map(fold, words_of(name)))
            joined, ends = "".join(words), {0, *accumulate(map(len, words))}
            if any(joined.startswith(key, at) and at + len(key) in ends for at in ends):
                return tier
    return None


def _nearly_in(part: str, name: str) -> bool:
    if part in name:
        return True
    found = fuzz.partial_ratio_alignment(part, name, score_cutoff=60) if typos_allowed(part) else None
    if not found:
        return False
    start, end = found.dest_start, found.dest_end
    windows = (name[max(0, start + left) : end + right] for left in (-1, 0, 1) for right in (-1, 0, 1))
    return any(OSA.distance(part, window) <= 1 + (len(part) > 11) for window in windows)


def _with_all(keys: _Keys, parts: list[str]) -> Iterator[tuple[int, str]]:
    if all(parts):
        for place, key in keys.holding(keys.rarest(parts)):
            if all(part in key for part in parts):
                yield place, key


def rank(hit: Hit) -> tuple[float, bool, str, str]:
    return -hit.score, hit.card.practice, hit.card.game, hit.card.id


def is_slip(typed: str, name: str) -> bool:
    key = fold(typed)
    return OSA.distance(key, fold(name)) <= typos_allowed(key)
