"""The words that say what the cards under them, or beside them, are."""

import re
from functools import lru_cache

from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.lines import DECK, MINOR, SPARES, Heading
from deckcheck.decklist.words import Words
from deckcheck.model import MAIN, Game
from deckcheck.text import fold

_LONGEST_HEADING = 40
_LEVEL = re.compile(r"(?:lv|level|れべる)[0-9]")
_DECORATION = re.compile(r"[^\w&+/?→←]|_")
_OTHER_KANA = {ord("ぁ") + n: ord("ァ") + n for n in range(86)} | {
    ord("ァ") + n: ord("ぁ") + n for n in range(86)
}


def slot_kind(game: Game) -> str:
    """The kind of the cards that fill slots, in a game whose slots may stand as subheadings."""
    stat = game.stats.get(game.subheadings)
    return stat.kinds[0] if stat and stat.kinds else ""


def _spellings(game: Game, *terms: str) -> list[str]:
    names = [name for term in terms for name in (term, *game.words.get(term, ()))]
    return [
        *names,
        *(name.translate(_OTHER_KANA) for name in names),
        *(f"{n}s" for n in names if n.isascii()),
    ]


class Headings:
    def __init__(self, game: Game) -> None:
        self._game = game
        stat = game.stats.get(game.subheadings)
        self.slot = Heading(slot_kind(game), is_slot=True)
        self.slot_words = Words(*_spellings(game, *(stat.values if stat else ())))
        self.kind_words = Words(*_spellings(game, *game.kinds))
        self.titles = Words(
            *(name for name in (*game.title, *game.also) if fold(name) not in game.kind_words)
        )
        zones = {fold(word): name for name, zone in game.zones.items() for word in (name, *zone.headings)}
        self._meanings: dict[str, Heading | None] = {
            **dict.fromkeys(words("qualifiers").keys),
            **dict.fromkeys(words("deck").keys, DECK),
            **dict.fromkeys(words("spare").keys, SPARES),
            **dict.fromkeys(words("promo").keys, MINOR),
            **dict.fromkeys(words("groups").keys if game.zones else (), MINOR),
            **dict.fromkeys(self.slot_words.keys, self.slot),
            **{key: Heading(kind) for key, kind in game.kind_words.items()},
            **{key: Heading(zone=name) for key, name in zones.items()},
        }
        phrases = [*game.words.values(), *(zone.headings for zone in game.zones.values())]
        phrases.append(tuple(words("qualifiers", "deck", "spare").entries))
        self._words = {
            fold(word) for each in phrases for phrase in each for word in re.findall("[A-Za-z]+", phrase)
        }
        self._longest = max(map(len, self._meanings))
        self.find = lru_cache(maxsize=10_000)(self._find)

    def _find(self, text: str) -> Heading | None:
        """The heading that the whole text is."""
        if len(text) > _LONGEST_HEADING or words("field_name").fill(text):
            return None
        key = _DECORATION.sub("", fold(text))
        if level := _LEVEL.match(key):
            return MINOR if self._parts(key[level.end() :]) in ([], [Heading(self._game.kinds[0])]) else None
        parts = self._parts(key)
        # Folding drops spaces, which would make `card Sand Tires` of `cards and tires`.
        if parts and any(not self._is_known(word) for word in re.findall("[A-Za-z]+", text)):
            return None
        if (
            parts and len(parts) > 1 and parts[-1].is_slot and parts[-2] in (self.slot, SPARES)
        ):  # `Spare Tire`
            return None
        if not parts or parts == [MINOR]:
            return MINOR if parts else None
        if zones := {part for part in parts if part.zone != MAIN}:
            return zones.pop() if len(zones) == 1 else None
        kinds = [part for part in parts if part.kind]
        if len({part.kind for part in kinds}) == 1:
            return kinds[-1]._replace(may_be_slot=key in self.slot_words.keys and not kinds[-1].is_slot)
        return None if any(part.kind in self._game.outside_size for part in kinds) else DECK

    def _is_known(self, word: str) -> bool:
        return fold(word) in self._words or self._parts(fold(word)) is not None

    def _parts(self, key: str) -> list[Heading] | None:
        """The meanings of the words that make up the key, or None if it holds any other."""
        if not key:
            return []
        for length in range(min(len(key), self._longest), 0, -1):
            if key[:length] in self._meanings and (rest := self._parts(key[length:])) is not None:
                meaning = self._meanings[key[:length]]
                return [meaning, *rest] if meaning else rest
        return None

    def names_a_part(self, name: str) -> bool:
        """Whether it ends in a slot, as `Power Motor` does."""
        return any(
            0 < found.start() < found.end() == len(name) for found in self.slot_words.regex.finditer(name)
        )
