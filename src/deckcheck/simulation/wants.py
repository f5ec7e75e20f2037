"""What a player hopes to hold, as they write it: "2 C917 and C905, or =0 level:3"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.deal import Deck
from deckcheck.model import Card, refuse
from deckcheck.search import Shelf
from deckcheck.search.filters import Filter
from deckcheck.search.query import Searcher, meant
from deckcheck.text import tidy

_FLAGS = re.IGNORECASE | re.VERBOSE | re.DOTALL
_OUTSIDE_QUOTES = r"""(?= [^"]* (?:"[^"]*"[^"]*)* $ )"""
_JOINT = re.compile(
    rf"""( ,?\s+or\s+ | \s*\|\s* | 、?\s*(?:または|もしくは)\s* | ,?\s+(?:and|&)\s+ | 、?\s*かつ\s* ) {_OUTSIDE_QUOTES}""",
    _FLAGS,
)
_MEANS_OR = re.compile(r"or|\||または|もしくは", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    r"""(?P<how> <= | >= | = | exactly | at\ most | at\ least | ちょうど )? \s* (?P<n>\d{1,4})
    (?: \s*(?P<names> different\s | 種類の? )\s* | \s*[x×枚]\s* | \s+ ) (?P<query>\S.*)""",
    _FLAGS,
)
_COUNT_LAST = re.compile(
    r"""(?P<query>\S.*?) (?: [\sがを]* (?P<exactly>ちょうど)? (?<![0-9])(?P<n>\d{1,2}) (?: 枚 | (?P<names>種類) )
    (?P<how> 以上 | 以下 | ちょうど | まで | だけ )? | \s*[x×](?P<times>\d{1,2}) )""",
    _FLAGS,
)
_NONE = re.compile(
    r"(?:no|none\ of|none|without)\s+(?!\d+$)(?P<before>\S.*) | (?P<after>\S.*?)(?<![:=])\s*(?:なし|無し)",
    _FLAGS,
)
_EXACTLY = ("=", "exactly", "ちょうど", "だけ")
_AT_MOST = ("<=", "at most", "以下", "まで")


class Want(NamedTuple):
    text: str
    least: int
    cards: frozenset[Card]
    most: int | None = None
    by_name: bool = False  # cards of one name count once


Alternatives = Sequence[Sequence[Want]]  # all the wants of any one must hold


class _Asked(NamedTuple):
    query: str
    least: int = 1
    most: int | None = None
    by_name: bool = False


def _asked(text: str) -> _Asked:
    if found := _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text):
        parts = found.groupdict()
        count, how = int(parts["n"] or parts["times"]), (parts["how"] or parts.get("exactly") or "").lower()
        most = count if how in _EXACTLY + _AT_MOST or not (count or how) else None
        return _Asked(parts["query"], 0 if how in _AT_MOST else count, most, bool(parts["names"]))
    if found := _NONE.fullmatch(text):
        return _Asked(found["before"] or found["after"], 0, 0)
    return _Asked(text)


class WantReader:
    def __init__(self, deck: Deck, shelf: Shelf) -> None:
        self._held = list(dict.fromkeys(deck.cards))
        self._shelves = [shelf, Shelf.of(shelf.game, [card for card in self._held if not card.catalogued])]
        self._searcher = Searcher(self._shelves)

    def read(self, text: str) -> Alternatives:
        """ "And" binds more tightly than "or". Neither parts a card's name, such as Hit and Run."""
        parts = _JOINT.split(text[:1000])  # the wants, with a joint between each two
        alternatives: list[list[Want]] = [[]]
        while parts:
            runs = range(min(len(parts), 7), 1, -2)
            length = next((n for n in runs if self._is_a_name(self._parted("".join(parts[:n])).query)), 1)
            alternatives[-1].append(self._want("".join(parts[:length])))
            if len(parts) > length and _MEANS_OR.search(parts[length]):
                alternatives.append([])
            del parts[: length + 1]
        return alternatives

    def _is_a_name(self, text: str) -> bool:
        return any(shelf.named(text) or shelf.numbered(text) for shelf in self._shelves)

    def _parted(self, text: str) -> _Asked:
        return (
            _Asked(text)
            if self._is_a_name(text)
            else _asked(tidy(text).replace("≦", "<=").replace("≧", ">="))
        )

    def _want(self, text: str) -> Want:
        """A name of several cards means any of them; a typo is refused, not guessed."""
        query, least, most, by_name = self._parted(text)
        searcher = self._searcher
        words, filters = searcher.split(query)
        if (not least and most is None) or not (words or filters):
            raise refuse("sim.bad-want", want=text)
        hits = searcher.fitting(words, filters, text=False)
        if words and all(hit.is_guess for hit in hits) and (said := searcher.player_words.split(words))[1]:
            words, filters = said[0], [*filters, *said[1]]
            hits = searcher.fitting(words, filters, text=False)
        self._require_stats(text, filters)
        sure = [hit for hit in hits if not hit.is_guess]
        is_known = sure or not words or self._shelves[0].game.numbered(words)
        if not is_known and not meant(searcher.fitting(words, (), text=False)):
            near = [hit.card for hit in hits[:3]]
            raise refuse("rules.unknown-card-near" if near else "rules.unknown-card", name=words, cards=near)
        # The deck says whether its own or the practice cards are meant.
        mine = [hit for hit in sure if hit.card in self._held]
        named = meant(mine, any_set=True) if words and meant(sure) else mine
        return Want(text, least, frozenset(hit.card for hit in named), most, by_name)

    def _require_stats(self, text: str, filters: Sequence[Filter]) -> None:
        fields = {each.field for each in filters} - {"number", "game"}
        unknown = [card.ref for card in self._shelves[1].cards if fields - ({"kind"} if card.kind else set())]
        if unknown:
            raise refuse("sim.want-needs-stats", want=text, cards=unknown)
