"""Which cards a card line names, and how many of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from deckcheck.decklist.counts import (
    Reading,
    beside_number,
    has_bad_count,
    plain_digits,
    readings,
    unwrapped,
)
from deckcheck.legality import HouseRules
from deckcheck.model import Card
from deckcheck.search import Shelf
from deckcheck.search.uncatalogued import likely_numbers
from deckcheck.text import fold, spellings
from deckcheck.text.patterns import lazy

Span = tuple[int, int, Card]

_TOKEN = lazy(r"[^\s,;:|()\[\]《》「」『』【】×*、\"]+")
_SEPARATOR = lazy(r"\s*[、,;/+&]\s*")


@dataclass(frozen=True, slots=True)
class Mention:
    reading: Reading
    numbered: Card | None = None  # the card whose number the line gives
    named: tuple[Card, ...] = ()  # the cards that bear the name that it gives
    rival: Reading | None = None  # another split of the line that names a card too
    fault: str = ""

    @property
    def count(self) -> int:
        return 1 if self.reading.count_given is None else self.reading.count_given

    @property
    def counted(self) -> bool:
        return self.reading.count_given is not None

    @property
    def name(self) -> str:
        return self.reading.name

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.numbered,) if self.numbered else self.named


class MentionReader:
    """Reads card text for one game, with practice cards in or out of reach of names."""

    def __init__(self, shelf: Shelf, rules: HouseRules, practice: bool) -> None:
        self.shelf = shelf
        self.rules = rules
        self.practice = practice
        self.read = lru_cache(maxsize=50_000)(self._read)
        self.named = lru_cache(maxsize=50_000)(self._named)
        self.fits = lru_cache(maxsize=50_000)(self._fits)
        self.suggest = lru_cache(maxsize=5000)(self._suggest)
        self.close = lru_cache(maxsize=5000)(self._close)

    def _visible(self, card: Card) -> bool:
        return self.practice or not card.practice

    def _named(self, name: str) -> tuple[Card, ...]:
        alias = self.rules.aliases.get(fold(name))
        if alias and alias.number:
            return (alias,)
        found = tuple(self.shelf.named(alias.name if alias else name, practice=self.practice))
        return found or ((alias,) if alias else ())

    def _suggest(self, name: str) -> tuple[Card, ...]:
        hits = self.shelf.ranker.search(name, self._visible, text=False)
        return tuple(hit.card for hit in hits[:5])

    def _close(self, name: str) -> tuple[Card, ...]:
        return tuple(filter(self._visible, self.shelf.ranker.close(name)))[:5]

    def _fits(self, label: str, card: Card) -> bool:
        """Whether the label is this card's name, or part of it."""
        names = [key for name in card.names for key in spellings(name)]
        return card in self.named(label) or any(key in name for key in spellings(label) for name in names)

    def _read(self, text: str) -> tuple[Mention, ...]:
        text = plain_digits(text)
        splits = readings(text)
        bad_count = has_bad_count(text)
        # Folding drops signs and points, so a bad count must be part of the name as it stands.
        sound = [each for each in splits if not bad_count or has_bad_count(each.name)]
        if found := self._by_name(sound):
            return (found,)
        spans = self._numbers(text)
        for span in spans:
            if found := self._by_number_and_name(text, span):
                return (found,)
        if len(spans) > 1:
            return self._several(text, spans)
        if spans:
            start, end, card = spans[0]
            reading = beside_number(text[:start], text[end:])
            if not reading:
                return (Mention(Reading(None, text), card, fault="bad-count"),)
            return (Mention(reading, card, self.named(reading.name) if reading.name else ()),)
        if bad_count:
            return (Mention(Reading(None, text), fault="bad-count"),)
        pieces = _SEPARATOR.split(text)
        if len(pieces) > 1 and (found_all := self._pieces(pieces)):
            return found_all
        likeliest = next((each for each in splits[1:] if not each.glued), splits[0])
        return (Mention(likeliest._replace(name=unwrapped(likeliest.name))),)

    def _by_name(self, splits: Sequence[Reading]) -> Mention | None:
        found: dict[object, Mention] = {}
        for reading in splits:
            named = self.named(reading.name)
            if has_bad_count(reading.name):
                named = tuple(card for card in named if any(map(has_bad_count, card.names)))
            if named and (not reading.glued or named[0].catalogued or named[0].number):
                mention = Mention(reading._replace(name=unwrapped(reading.name)), None, named)
                found.setdefault((mention.count, named), mention)
            elif reading.name.isdigit() and (numbered := self.shelf.numbered(reading.name)):
                found.setdefault(reading, Mention(reading._replace(name=""), numbered[0]))
        mentions = [each for each in found.values() if not each.cards[0].practice] or list(found.values())
        if len(mentions) > 1:
            cards = tuple(dict.fromkeys(card for each in mentions for card in each.cards))
            return Mention(mentions[0].reading, None, cards, rival=mentions[1].reading)
        if mentions and mentions[0].reading.bare and mentions[0].count > 1:
            # "12 ブースト", where ブースト is card 12.
            (only,) = mentions
            if any(card in only.named for card in self.shelf.numbered(str(only.count))):
                return replace(only, rival=Reading(1, only.name))
        return mentions[0] if mentions else None

    def _numbers(self, text: str) -> list[Span]:
        game, shelf = self.shelf.game, self.shelf
        spans = [(start, end, shelf.by_id.get(card.id, card)) for start, end, card in game.numbers_in(text)]
        if game.series:
            return spans
        for token in _TOKEN.finditer(text):
            if not re.fullmatch(r"x?[1-9][0-9]*[x枚]?|0[0-9]?", token[0], re.IGNORECASE):
                spans += self._number_in_token(token)
        if game.trust_headings:
            for start, end, card in likely_numbers(game, text):
                if not any(start < span[1] and span[0] < end for span in spans):
                    known = shelf.numbered(text[start:end])
                    spans.append((start, end, known[0] if len(known) == 1 else card))
        return sorted(spans, key=lambda span: span[0])

    def _number_in_token(self, token: re.Match[str]) -> list[Span]:
        """The token, or the token without a count or a Japanese name run into it."""
        for pattern in ("(.+)", "(?:[0-9]+[x枚])?([!-~ー]+?)(?:x[0-9]+|[^!-~ー].*)?"):
            part = re.fullmatch(pattern, token[0], re.IGNORECASE)
            if (
                part
                and not re.fullmatch("[1-9][0-9]*", part[1])
                and len(found := self.shelf.numbered(part[1])) == 1
            ):
                return [(token.start() + part.start(1), token.start() + part.end(1), found[0])]
        return []

    def _by_number_and_name(self, text: str, span: Span) -> Mention | None:
        """A catalogued number beside its own name, whatever digits that name holds."""
        start, end, card = span
        if not card.catalogued or not re.search("[0-9各]|each", " ".join(card.names), re.IGNORECASE):
            return None
        rest = plain_digits(re.sub(r"[(\[]\s*[)\]]", "", f"{text[:start]} {text[end:]}"))
        for reading in readings(rest):
            if any(fold(reading.name) == fold(name) for name in card.names):
                return Mention(reading, card, (card,))
        return None

    def _several(self, text: str, spans: list[Span]) -> tuple[Mention, ...]:
        starts, ends = [span[0] for span in spans], [span[1] for span in spans]
        ways = [_SEPARATOR.split(text)]
        if starts[0] == 0:
            ways.append([text[a:b] for a, b in pairwise([*starts, len(text)])])
        if ends[-1] == len(text):
            ways.append([text[a:b] for a, b in pairwise([0, *ends])])
        for pieces in ways:
            found = self._pieces(pieces) if len(pieces) == len(spans) else ()
            plain = pieces is ways[0] or not any(each.name for each in found)
            if found and plain and all(each.numbered for each in found):
                return found
        return (Mention(Reading(None, text), named=tuple(span[2] for span in spans), fault="several-cards"),)

    def _pieces(self, pieces: list[str]) -> tuple[Mention, ...]:
        """The pieces as cards, if each is one and either all or none have counts."""
        if any(
            "~" in piece or piece.strip(" -") != piece.strip() or len(self._numbers(piece)) > 1
            for piece in pieces
        ):
            return ()
        found = tuple(mention for piece in pieces for mention in self.read(piece))
        sound = all(each.cards and not each.fault and not each.rival for each in found)
        return found if sound and len({each.counted for each in found}) == 1 else ()
