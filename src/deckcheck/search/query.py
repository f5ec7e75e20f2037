"""A query of words and filters, over the cards of one or several games."""

import re
from collections import Counter
from collections.abc import Sequence

from deckcheck.search.filters import FILTER, Fields, Filter, Test, tokens_of, value_of
from deckcheck.search.player_words import PlayerWords
from deckcheck.search.ranking import (
    FILTERED,
    NAME,
    NUMBER,
    PART,
    REORDERED,
    SLOPPY_NUMBER,
    SOUND,
    WORDS,
    Hit,
    rank,
)
from deckcheck.search.shelf import Shelf
from deckcheck.text import fold, tidy

_OF_ANOTHER_NAME = 2  # cards that are shown before further ones of the first name


class Searcher:
    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self.shelves = shelves
        self.fields = Fields(shelves)
        self.player_words = PlayerWords(self.fields)

    def split(self, query: str) -> tuple[str, list[Filter]]:
        """The query's words, and a test for each of its filters."""
        query = tidy(query[:1000])
        tokens = tokens_of(query)
        words, tests = [], []
        while tokens:
            token = tokens.pop(0)
            found = FILTER.fullmatch(token)
            field = self.fields.find(found["field"]) if found else None
            if not found or self._is_name(query, token, field):
                words.append(token)
                continue
            value = found["values"].strip("\"'")
            choices = self.fields.choices(field) if field else {}
            # A shell takes the quotes off `kind:"Basic Energy"`.
            longer = [n for n in range(1, len(tokens) + 1) if fold(value + "".join(tokens[:n])) in choices]
            taken = max(longer, default=0)
            value, tokens = " ".join([value, *tokens[:taken]]), tokens[taken:]
            tests.append(self.fields.written(found, value))
        return " ".join(words), tests

    def _is_name(self, query: str, token: str, field: str | None) -> bool:
        """Whether what looks like a filter is a piece of a card's name, as in `Re:Zero`."""
        if field:
            return any(
                token.lower() in n.lower() for s in self.shelves for c in s.named(query) for n in c.names
            )
        key, start = fold(token), re.split("(?<=[:=<>])", token)[0].lower()
        return any(
            key in keys or start in tidy(" ".join(card.names)).lower()
            for shelf in self.shelves
            for card, keys in zip(shelf.cards, shelf.keys.names, strict=True)
            if fold(start) in keys
        )

    def search(self, query: str, sort: Sequence[str] = (), *, text: bool = True) -> list[Hit]:
        words, filters = self.split(query)
        hits = self.fitting(words, filters, text=text)
        # A number, or a whole name of several words, means that card whatever else its words may mean.
        is_a_name = bool(hits) and hits[0].score >= NAME - 1
        if words and not (is_a_name and (" " in words or hits[0].score == NUMBER)):
            hits = self._with_player_words(hits, words, filters, text)
        for word in reversed(sort):
            hits = self._sorted(hits, word)
        return hits

    def fitting(self, words: str, filters: Sequence[Filter], *, text: bool) -> list[Hit]:
        wanted: Test = (lambda card: all(each.test(card) for each in filters)) if filters else bool
        if not words:
            return [Hit(card, NUMBER) for shelf in self.shelves for card in shelf.cards if wanted(card)]
        hits = (hit for shelf in self.shelves for hit in shelf.ranker.search(words, wanted, text=text))
        return without_needless_typos(sorted(hits, key=rank))

    def _with_player_words(
        self, hits: list[Hit], words: str, filters: Sequence[Filter], text: bool
    ) -> list[Hit]:
        """Adds what the words find as filters. Cards that bear the very words in their names are still found."""
        left, said = self.player_words.split(words)
        if not said:
            return hits
        filtered = self.fitting(left, [*filters, *said], text=text)
        if left:
            filtered = [Hit(hit.card, min(hit.score, PART - 1 + hit.score / NUMBER)) for hit in filtered]
        else:
            named = {hit.card: hit.score for hit in hits}
            filtered = [Hit(hit.card, FILTERED + named.get(hit.card, 0) / NUMBER / 2) for hit in filtered]
        best = {hit.card: hit for hit in sorted([*hits, *filtered], key=lambda hit: hit.score)}
        return sorted((hit for hit in best.values() if not hit.is_guess or not filtered or left), key=rank)

    def _sorted(self, hits: list[Hit], word: str) -> list[Hit]:
        name = word.removeprefix("-").removesuffix(":desc")
        field = self.fields.require(name.removesuffix(":asc"))

        def key(hit: Hit) -> tuple[int, str]:
            value = value_of(hit.card, field)
            return (value, "") if isinstance(value, int) else (0, value.casefold())

        # Cards without the field come last in either direction.
        having = [hit for hit in hits if value_of(hit.card, field) != ""]
        return sorted(having, key=key, reverse=name != word) + [
            h for h in hits if value_of(h.card, field) == ""
        ]


def without_needless_typos(hits: list[Hit]) -> list[Hit]:
    """One game's exact hit makes another game's typo guesses noise."""
    exact = bool(hits) and hits[0].score >= REORDERED
    return [hit for hit in hits if not (exact and hit.is_guess)]


def own_if_any(hits: Sequence[Hit]) -> list[Hit]:
    """Invented cards are offered only by their number, or where none of the user's fits as well as by a word."""
    if hits and hits[0].score in (NUMBER, SLOPPY_NUMBER):
        return list(hits)
    own = [hit for hit in hits if not hit.card.practice]
    return own if own and (not own[0].is_guess or hits[0].is_guess) else list(hits)


def meant(hits: Sequence[Hit], *, any_set: bool = False) -> list[Hit]:
    """The hits that the query names outright. Unless `any_set`, the user's own cards outrank practice cards."""
    named = [hit for hit in hits if hit.score >= SOUND and hit.score > hits[0].score - 2]
    return [hit for hit in named if any_set or not hit.card.practice] or named


def shown_first(hits: Sequence[Hit], limit: int | None) -> list[Hit]:
    """The user's own cards come before invented ones, unless they only nearly fit, and one name does not fill the limit."""

    def place(hit: Hit) -> tuple[bool, ...]:
        is_its_number = hit.score in (NUMBER, SLOPPY_NUMBER)
        return not is_its_number, hit.is_guess, hit.card.practice, hit.score < WORDS

    ordered = sorted(hits, key=place)
    if not limit or len(ordered) <= limit:
        return ordered
    seen, waits = Counter[str](), []
    for hit in ordered:
        name = fold(hit.card.name) or hit.card.id
        seen[name] += 1
        share = max(1, limit // 2) if name == next(iter(seen)) else _OF_ANOTHER_NAME
        is_by_name = WORDS <= hit.score < NUMBER and not FILTERED <= hit.score < REORDERED
        waits.append((hit.is_guess, hit.card.practice, hit.score < WORDS, is_by_name and seen[name] > share))
    return [ordered[at] for at in sorted(sorted(range(len(ordered)), key=waits.__getitem__)[:limit])]
