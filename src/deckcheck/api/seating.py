"""Who plays a game and who starts it, and one game told move by move."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.api.common import Store
from deckcheck.api.lookup import one_card
from deckcheck.api.playable import lacking
from deckcheck.deal import Deck
from deckcheck.messages import Voice
from deckcheck.model import Card, Phrase, refuse
from deckcheck.search import hint
from deckcheck.simulation.bots import BOTS
from deckcheck.simulation.narration import replay
from deckcheck.simulation.runs import Pairing


def bot_named(name: str) -> str:
    if name not in BOTS:
        raise refuse("sim.no-bot", name=name, hint=hint(name, BOTS))
    return name


def starter(first: bool, second: bool) -> int | None:
    """The seat that starts, or None to leave it open."""
    if first and second:
        raise refuse("sim.one-seat")
    if first:
        return 0
    return 1 if second else None


def dummy_card(store: Store, deck: Deck, name: str | None) -> Card | None:
    if not name:
        return None
    game = store.games[deck.game]
    card = one_card(store, [game], name)
    if card.kind not in game.outside_size or lacking(card):
        raise refuse("sim.bad-dummy", card=card)
    return card


@dataclass(frozen=True)
class Replay:
    pairing: Pairing
    number: int  # of the game in its run, from 1
    names: Sequence[Phrase]

    def lines(self, lang: str = "en") -> list[str]:
        """The game in words."""
        return replay(self.pairing, self.number - 1, self.names, Voice(lang))[0]

    def to_json(self, voice: Voice) -> dict[str, object]:
        lines, facts = replay(self.pairing, self.number - 1, self.names, voice)
        return {"replay": self.number, "seed": self.pairing.seed, **facts, "log": [*filter(None, lines)]}
