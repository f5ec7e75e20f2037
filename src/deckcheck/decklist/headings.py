"""The words that say what the cards under them, or beside them, are."""

import re
from functools import lru_cache

from deckcheck.decklist.lines import SPARE, Heading
from deckcheck.decklist.words import Words, words
from deckcheck.model import MAIN, Game
from deckcheck.text import fold
from deckcheck.text.patterns import lazy

DECK = Heading()
SPARES = Heading(zone=SPARE)
MINOR = Heading(is_minor=True)

_LONGEST_HEADING = 40
_LEVEL = lazy(r"(?:lv|level|れべる)[0-9]")
_DECORATION = lazy(r"[^\w&+/]|_|[0-9]+種類?")


class Headings:
    def __init__(self, game: Game) -> None:
        self.game = game
        stat = game.stats.get(game.subheadings)
        self.slot_kind = stat.kinds[0] if stat and stat.kinds else ""
        slots = [
            name for value in (stat.values if stat else ()) for name in (value, *game.words.get(value, ()))
        ]
        self._slot_words = Words([*slots, *(f"{name}s" for name in slots if name.isascii())])
        slot = Heading(self.slot_kind, is_slot=True)
        self._slots = dict.fromkeys(self._slot_words.keys, slot)
        kinds = {key: Heading(kind, may_be_slot=key in self._slots) for key, kind in game.kind_words.items()}
        self._meanings: dict[str, Heading | None] = {
            **dict.fromkeys(words("qualifiers").keys),
            **dict.fromkeys(words("deck").keys, DECK),
            **dict.fromkeys(words("spare").keys, SPARES),
            **kinds,
            **{
                fold(word): Heading(zone=name)
                for name, zone in game.zones.items()
                for word in (name, *zone.headings)
            },
        }
        self._longest = max(map(len, self._meanings))
        self._kind_words = {kind: Words(_spellings(game, kind)) for kind in game.kinds}
        self._titles = Words(name for name in (*game.title, *game.also) if fold(name) not in game.kind_words)
        self.find = lru_cache(maxsize=10_000)(self._find)

    def _find(self, text: str) -> Heading | None:
        """The heading that the whole text is."""
        if len(text) > _LONGEST_HEADING or words("field_name").fill(text):
            return None
        key = _DECORATION.sub("", fold(text))
        if level := _LEVEL.match(key):
            return MINOR if self._parts(key[level.end() :]) is not None else None
        if key in self._slots and key not in self.game.kind_words:
            return self._slots[key]
        parts = self._parts(key)
        if not parts:
            return None
        kinds = [part for part in parts if part.kind]
        if zones := {part for part in parts if part.zone != MAIN and part != SPARES}:
            return zones.pop() if len(zones) == 1 and SPARES not in parts else None
        if SPARES in parts:
            return None if kinds and len(parts) > 1 and text.isascii() else SPARES
        if len({part.kind for part in kinds}) == 1:
            return kinds[0]._replace(may_be_slot=key in self._slots)
        return None if any(part.kind in self.game.outside_size for part in kinds) else DECK

    def _parts(self, key: str) -> list[Heading] | None:
        """The meanings of the words that make up the key, or None if it holds any other."""
        if not key:
            return []
        for length in range(min(len(key), self._longest), 0, -1):
            if key[:length] in self._meanings and (rest := self._parts(key[length:])) is not None:
                meaning = self._meanings[key[:length]]
                return [meaning, *rest] if meaning else rest
        return None

    def without_titles(self, text: str) -> str:
        return self._titles.blanked(text)

    def kinds_in(self, text: str) -> list[str]:
        """The kinds that a sentence speaks of. The game's own name does not count."""
        text = self.without_titles(text)
        return [kind for kind, spellings in self._kind_words.items() if spellings.within(text)]

    def slots_in(self, name: str) -> int:
        """How many words of the name are slots, as `Motor` is: a sign that it names a part."""
        return len({span.end for span in self._slot_words.spans(name)})

    def ends_in_slot(self, name: str) -> bool:
        return 0 < self._slot_words.at_end(name) < len(name)


def _spellings(game: Game, kind: str) -> list[str]:
    names = [kind, *game.words.get(kind, ())]
    katakana = [re.sub("[ぁ-ゖ]", lambda kana: chr(ord(kana[0]) + 0x60), name) for name in names]
    return [*names, *katakana, *(f"{name}s" for name in names if name.isascii())]
