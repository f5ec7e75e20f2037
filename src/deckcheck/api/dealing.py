"""Sample hands and exact odds. They need no stats, so they work for any game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from deckcheck.api.arguments import Between, checked
from deckcheck.api.common import Db, Source, Store, opened, read_deck
from deckcheck.api.playable import dealt_deck, seed_or_new
from deckcheck.deal import DECK_STREAMS, Deck, deal, streams
from deckcheck.decklist import Judge
from deckcheck.messages import Voice
from deckcheck.model import Card, Game, refuse
from deckcheck.simulation.odds import Want, chances, read_want

_MOST_WANTS = 14

Draws = Annotated[int, Between(0, 1000)]


def _load(store: Store, source: Source, game: str | None, allow_illegal: bool) -> tuple[Game, Deck]:
    report = read_deck(Judge(store, game=game), source)
    deck = dealt_deck(report, allow_illegal)
    if not report.game.hand:
        raise refuse("sim.no-hand", game=report.game.title)
    return report.game, deck


@dataclass(frozen=True)
class Deal:
    deck: Deck
    seed: int
    face_down: int
    hand: Sequence[Card]
    draws: Sequence[Card]  # one a turn, and fewer than were asked for if the deck runs out

    def to_json(self, voice: Voice) -> dict[str, object]:
        piles = {"set_aside": self.deck.aside, "hand": self.hand, "draws": self.draws}
        refs = {name: [card.ref for card in cards] for name, cards in piles.items()}
        return {"seed": self.seed, **refs, "face_down": self.face_down}


@checked
def draw(
    deck: Source,
    *,
    turns: Draws = 5,
    seed: int | None = None,
    game: str | None = None,
    allow_illegal: bool = False,
    db: Db = None,
) -> Deal:
    """An opening hand and the next draws: those of the first game of `goldfish` with the same seed."""
    with opened(db) as store:
        rules, cards = _load(store, deck, game, allow_illegal)
    seed = seed_or_new(seed)
    face_down, hand, rest = deal(rules, cards.pile, streams(seed, 0)[DECK_STREAMS[0]])
    return Deal(cards, seed, len(face_down), hand, rest[:turns])


@dataclass(frozen=True)
class Odds:
    deck: Deck
    wants: Sequence[Want]
    by_turn: Sequence[Fraction]  # the chance that all wants hold; turn 0 is the opening hand

    def copies(self, want: Want) -> list[Card]:
        """Every card in the draw pile that serves the want."""
        return [card for card in self.deck.pile if card in want.cards]

    def to_json(self, voice: Voice) -> dict[str, object]:
        wants = [
            {
                "want": want.text,
                "least": want.least,
                "cards": [card.ref for card in dict.fromkeys(self.copies(want))],
                "copies": len(self.copies(want)),
            }
            for want in self.wants
        ]
        return {
            "by_turn": {str(turn): float(chance) for turn, chance in enumerate(self.by_turn)},
            "wants": wants,
        }


@checked
def odds(
    deck: Source,
    wants: Iterable[str],
    *,
    turns: Draws = 5,
    game: str | None = None,
    allow_illegal: bool = False,
    db: Db = None,
) -> Odds:
    """The exact chance of holding all `wants`, such as "2 C917" or "level:1", by each turn."""
    if not wants:
        raise refuse("sim.bad-want", want="")
    if len(wants := list(wants)) > _MOST_WANTS:
        raise refuse("sim.too-many-wants")
    with opened(db) as store:
        rules, cards = _load(store, deck, game, allow_illegal)
        wanted = [read_want(text, cards, store.shelf(rules.id)) for text in wants]
    return Odds(cards, wanted, chances(rules, cards.pile, wanted, turns))
