"""The one door between the page's script and the library: JSON in, JSON out."""

import base64
import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import deckcheck
from deckcheck.catalogue import Catalogue, Store
from deckcheck.files import File
from deckcheck.messages import Voice
from deckcheck.model import InputError
from deckcheck.web.blocks import PageVoice, View
from deckcheck.web.deck_desk import DeckDesk
from deckcheck.web.links import Terms, read_fragment

if TYPE_CHECKING:
    from deckcheck.web.event_desk import EventDesk


class Bridge:
    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self.catalogue = Catalogue.open(self._folder / "catalogue.db")
        self.store: Store = self.catalogue
        self._rules = (self._folder / "rules.txt").read_text("utf-8")
        self.judge = lru_cache(maxsize=4)(lambda terms: terms.judge(self.store, self._rules))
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
            terms = Terms.of(asked["args"].pop("terms"))
            return DeckDesk(self.store, self.judge(terms), terms, asked["args"].pop("text"), voice, progress)
        if asked["desk"] == "event":
            from deckcheck.web.event_desk import EventDesk

            if not self.event or self.event[0] != voice.lang:
                self.event = voice.lang, EventDesk(self.store, self._folder / "event", self._rules, voice)
            return self.event[1]
        return _FrontDesk(self, voice)

    def warm_up(self) -> None:
        """Does what a first visit does, to learn which modules that needs."""
        lists = [deckcheck.sample(name).text + "3 Pekee" for name in ("toloveru-rush", "crushgear-dash")]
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
        return deckcheck.sample("crushgear-dash" if game == "crushgear" else "toloveru-rush").text

    def open_link(self, fragment: str) -> View:
        deck, terms = read_fragment(fragment)
        return {"deck": deck, "terms": terms.given}

    def rules(self, terms: dict[str, Any]) -> str:
        """The house rules in words, or nothing if there are none."""
        judge = self._bridge.judge(Terms.of(terms))
        if not judge.rules.changes_anything:
            return ""
        rules = judge.house_rules(judge.game).description if judge.game else judge.rules.name
        return self._voice("deck.rules", rules=rules or self._voice("rules.unnamed"))

    def load_sheet(self, name: str, data: str, game: str) -> str:
        if self._bridge.store is self._bridge.catalogue:  # the page has no SQLModel to change that with
            self._bridge.store = deckcheck.Library()
            self._bridge.catalogue.copy_to(self._bridge.store)
        found = deckcheck.import_cards(File(name, base64.b64decode(data)), game=game, db=self._bridge.store)
        self._bridge.judge.cache_clear()
        self._bridge.event = None
        return self._voice("web.loaded", name=name, n=len(found.added) + len(found.changed) + found.unchanged)
