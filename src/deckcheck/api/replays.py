"""One game of a run, told move by move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from deckcheck.api.arguments import Games, Iterations, Turns, checked
from deckcheck.api.common import Db, opened
from deckcheck.api.deck_sources import DeckSource
from deckcheck.api.playable import DeckLoader, NamedDeck, seed_or_new
from deckcheck.api.seating import USUAL_TURNS, bot_named, goldfish_pairing, starter
from deckcheck.bots.players import ITERATIONS
from deckcheck.deal import Deck
from deckcheck.messages import Voice
from deckcheck.model import Card, Phrase, refuse, say
from deckcheck.model.records import JsonFields
from deckcheck.simulation.narration import Told, told_game
from deckcheck.simulation.runs import Pairing


@dataclass(frozen=True)
class Replay:
    pairing: Pairing
    number: int  # of the game in its run, from 1
    names: Sequence[Phrase]

    @classmethod
    def of_match(cls, pairing: Pairing, number: int, deck: NamedDeck, other: NamedDeck) -> "Replay":
        names = [
            say("play.named", letter=letter, name=each.name) for letter, each in (("A", deck), ("B", other))
        ]
        return cls(pairing, number, names)

    @cached_property
    def _told(self) -> Told:
        return told_game(self.pairing, self.number - 1, self.names)

    def lines(self, lang: str = "en") -> list[str]:
        """The game in words."""
        return self._told.lines(Voice(lang))

    def json_fields(self) -> JsonFields:
        told, deck, other = self._told, self.pairing.deck, self.pairing.other
        # The Crush Gear dummy has a gear and nothing else.
        dummy = [other] if isinstance(other, Card) else [card for card in deck.aside if card.kind == "gear"]
        decks = [Counter(deck.cards), Counter(other.cards if isinstance(other, Deck) else dummy)]
        return {
            "replay": self.number,
            "seed": self.pairing.seed,
            "result": told.result,
            "reason": told.reason,
            "first": told.went_first,
            "log": lambda voice: [*filter(None, told.lines(voice))],
            "decks": [
                {
                    "seat": seat,
                    "dummy": bool(seat) and self.pairing.is_goldfish,
                    "cards": [
                        card.json_fields() | {"count": n, "effect": card.effect} for card, n in cards.items()
                    ],
                }
                for seat, cards in enumerate(decks)
            ],
            "events": told.events,
        }


@checked
def replay(
    deck: DeckSource,
    other: DeckSource | None = None,
    *,
    number: Games = 1,
    first: bool = False,
    second: bool = False,
    turns: Turns | None = None,
    bot: str | None = None,
    opponent_bot: str = "greedy",
    iterations: Iterations | None = None,
    dummy: str | None = None,
    seed: int | None = None,
    game: str | None = None,
    allow_illegal: bool = False,
    db: Db = None,
) -> Replay:
    """The game of that number in a `goldfish` with these keywords, or with an `other` deck in a `match`."""
    with opened(db) as store:
        loader = DeckLoader(store, allow_illegal)
        own = loader.one(deck, game)
        if other is None:
            seat, turns = starter(first, second), turns or USUAL_TURNS
            pairing = goldfish_pairing(
                store, own.deck, dummy, bot or "planner", seat, turns, iterations, seed
            )
            return Replay(pairing, number, [say("play.player"), say("play.dummy")])
        if first or second or turns or dummy:
            raise refuse("call.only-for-goldfish")
        opponent = loader.one(other, own.deck.game)
    bots = bot_named(bot or "greedy"), bot_named(opponent_bot)
    pairing = Pairing(own.deck, opponent.deck, seed_or_new(seed), bots, iterations=iterations or ITERATIONS)
    return Replay.of_match(pairing, number, own, opponent)
