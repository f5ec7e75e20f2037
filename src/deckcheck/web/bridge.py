"""The one door between the page's script and the library: JSON in, JSON out."""

import base64
import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import deckcheck
from deckcheck import File
from deckcheck.api.common import catalogue_at, in_memory
from deckcheck.api.drafts import Checker, Draft
from deckcheck.api.links import Terms, read_fragment
from deckcheck.messages import Voice
from deckcheck.model import InputError
from deckcheck.web.blocks import PageVoice, View
from deckcheck.web.deck_desk import DeckDesk

if TYPE_CHECKING:
    from deckcheck.web.event_desk import EventDesk

_SAMPLES = {"toloveru": "toloveru-rush", "crushgear": "crushgear-dash"}


class Bridge:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self.catalogue = catalogue_at(self._folder / "catalogue.db")
        self.store = self.catalogue  # until a sheet is loaded
        self._rules = (self._folder / "rules.txt").read_text("utf-8")
        self.checker = lru_cache(maxsize=4)(lambda terms: Checker(self.store, terms, self._rules))
        self.event: tuple[str, EventDesk] | None = None

    def answer(self, request: str, progress: Callable[[int, int], object]) -> str:
        """A request has the `desk` and its `call`, the `lang`, and the call's `args`."""
        asked = json.loads(request)
        voice = PageVoice(asked["lang"])
        try:
            desk = self._desk(asked, voice, progress)
            return json.dumps({"value": getattr(desk, asked["call"])(**asked["args"])})
        except InputError as error:
            return json.dumps({"faults": list(map(voice.word, error.phrases[:20]))})

    def _desk(self, asked: dict[str, Any], voice: Voice, progress: Callable[[int, int], object]) -> object:
        if asked["desk"] == "deck":
            checker = self.checker(Terms.of(asked["args"].pop("terms")))
            return DeckDesk(Draft(checker, asked["args"].pop("text"), voice), progress)
        if asked["desk"] == "event":
            from deckcheck.web.event_desk import EventDesk

            if not self.event or self.event[0] != voice.lang:
                self.event = voice.lang, EventDesk(self.store, self._folder / "event", self._rules, voice)
            return self.event[1]
        return _FrontDesk(self, voice)

    def warm_up(self) -> None:
        """Does what a first visit does, to learn which modules that needs."""
        lists = [deckcheck.sample(name).text + "3 Pekee" for name in _SAMPLES.values()]
        for text in (*lists, "C006 ララ ×3\nやっぱり2枚にします"):
            for call in ("games", "check"):
                desk, args = ("front", {}) if call == "games" else ("deck", {"terms": {}, "text": text})
                self.answer(json.dumps({"desk": desk, "call": call, "lang": "en", "args": args}), print)


class _FrontDesk:
    """What concerns the page as a whole."""

    def __init__(self, bridge: Bridge, voice: Voice) -> None:
        self._bridge = bridge
        self._voice = voice

    def games(self) -> list[list[str]]:
        return [[game.id, self._voice.word(game.title)] for game in self._bridge.store.games.values()]

    def sample(self, game: str) -> str:
        return deckcheck.sample(_SAMPLES.get(game, _SAMPLES["toloveru"])).text

    def open_link(self, fragment: str) -> View:
        deck, terms = read_fragment(fragment)
        return {"deck": deck, "terms": terms.given}

    def rules(self, terms: dict[str, Any]) -> str:
        return self._bridge.checker(Terms.of(terms)).house_rules(self._voice)

    def load_sheet(self, name: str, data: str, game: str) -> str:
        self._bridge.store = in_memory(self._bridge.store)  # the page has no SQLModel to change a file with
        found = deckcheck.import_cards(File(name, base64.b64decode(data)), game=game, db=self._bridge.store)
        self._bridge.checker.cache_clear()
        self._bridge.event = None
        return self._voice("web.loaded", name=name, n=len(found.added) + len(found.changed) + found.unchanged)
