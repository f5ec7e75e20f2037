"""Who plays a game and who starts it, and one game told move by move."""

from collections import Counter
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
from deckcheck.simulation.narration import event_json, replay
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
        return replay(self.pairing, self.number - 1, self.names, Voice(lang)).lines

    def to_json(self, voice: Voice) -> dict[str, object]:
        told = replay(self.pairing, self.number - 1, self.names, voice)
        deck, other = self.pairing.deck, self.pairing.other
        # The Crush Gear dummy has a gear and nothing else.
        dummy = [other] if isinstance(other, Card) else [card for card in deck.aside if card.kind == "gear"]
        decks = [Counter(deck.cards), Counter(other.cards if isinstance(other, Deck) else dummy)]
        return {
            "replay": self.number,
            "seed": self.pairing.seed,
            "result": told.result,
            "reason": told.reason,
            "first": told.went_first,
            "log": [*filter(None, told.lines)],
            "decks": [
                {
                    "seat": seat,
                    "dummy": bool(seat) and self.pairing.is_goldfish,
                    "cards": [
                        card.to_json(voice) | {"count": n, "effect": card.effect} for card, n in cards.items()
                    ],
                }
                for seat, cards in enumerate(decks)
            ],
            "events": list(map(event_json, told.events)),
        }
