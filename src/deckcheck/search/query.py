"""A query of words and filters, over the cards of one or several games."""

import re
from collections.abc import Sequence

from deckcheck.search.filters import FILTER, Fields, Filter, Test, value_of
from deckcheck.search.ranking import NUMBER, REORDERED, SOUND, Hit, rank
from deckcheck.search.shelf import Shelf
from deckcheck.text import fold, tidy

_TOKEN = re.compile(r'(?:[^\s"]*"[^"]*")+\S*|\S+')
_SPACED_SIGN = re.compile(r"(?<=\w) ?(<=|>=|!=|[<>]) ?(?=-?[0-9])")


class Searcher:
    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self.shelves = shelves
        self.fields = Fields(shelves)

    def split(self, query: str) -> tuple[str, list[Filter]]:
        """The query's words, and a test for each of its filters."""
        query = tidy(query[:1000]).replace("≧", ">=").replace("≦", "<=")
        tokens = _TOKEN.findall(_SPACED_SIGN.sub(r"\1", query))
        words, tests = [], []
        while tokens:
            token = tokens.pop(0)
            found = FILTER.fullmatch(token)
            field = self.fields.find(found[2]) if found else None
            if not found or self._is_name(query, token, field):
                words.append(token)
                continue
            value = found[4].strip("\"'")
            choices = self.fields.choices(field) if field else {}
            # A shell takes the quotes off `kind:"Basic Energy"`.
            longer = [n for n in range(1, len(tokens) + 1) if fold(value + "".join(tokens[:n])) in choices]
            taken = max(longer, default=0)
            value, tokens = " ".join([value, *tokens[:taken]]), tokens[taken:]
            tests.append(self.fields.test(bool(found[1]), found[2], found[3], value))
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
            for card, keys in zip(shelf.cards, shelf.names, strict=True)
            if fold(start) in keys
        )

    def search(self, query: str, sort: Sequence[str] = (), *, text: bool = True) -> list[Hit]:
        words, tests = self.split(query)
        wanted: Test = (lambda card: all(each.test(card) for each in tests)) if tests else bool
        if words:
            hits = sorted(
                (h for s in self.shelves for h in s.ranker.search(words, wanted, text=text)), key=rank
            )
            hits = without_needless_typos(hits)
        else:
            hits = [Hit(card, NUMBER) for shelf in self.shelves for card in shelf.cards if wanted(card)]
        for word in reversed(sort):
            hits = self._sorted(hits, word)
        return hits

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


def meant(hits: Sequence[Hit], *, any_set: bool = False) -> list[Hit]:
    """The hits that the query names outright. Unless `any_set`, the user's own cards outrank practice cards."""
    named = [hit for hit in hits if hit.score >= SOUND and hit.score > hits[0].score - 2]
    return [hit for hit in named if any_set or not hit.card.practice] or named
