"""How fast a deck wins against a dummy."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, TypedDict, Unpack, overload

from deckcheck.api.arguments import Between, Positive, checked
from deckcheck.api.common import Db, Meter, Progress, Source, opened
from deckcheck.api.playable import Caveats, DeckLoader, seed_or_new
from deckcheck.api.seating import Replay, bot_named, dummy_card, starter
from deckcheck.deal import Deck
from deckcheck.messages import Voice
from deckcheck.model import Card, say
from deckcheck.simulation.bots import DUMMY, ITERATIONS
from deckcheck.simulation.intervals import Estimate, share
from deckcheck.simulation.runs import POINTS, WIN, Pairing, Totals
from deckcheck.simulation.workers import Workers

SEATS = {"first": True, "second": False}

_GAMES, _GAMES_OF_SEARCH = 1000, 50


@dataclass(frozen=True)
class Goldfish:
    """Where a method takes `first`, it counts only the games going first (True) or second (False)."""

    source: str
    deck: Deck
    bot: str
    seed: int
    totals: Totals

    @property
    def games(self) -> int:
        return self.totals.count()

    def wins_by_turn(self, first: bool | None = None) -> dict[int, int]:
        wins = Counter[int]()
        for (went_first, turn), count in self.totals.win_turns.items():
            if first in (None, went_first):
                wins[turn] += count
        return dict(sorted(wins.items()))

    def won_by(self, turn: int) -> Estimate:
        return share(sum(count for each, count in self.wins_by_turn().items() if each <= turn), self.games)

    def won(self, first: bool | None = None) -> Estimate:
        return share(self.totals.count(WIN, first), self.totals.count(first=first))

    def mean_winning_turn(self, first: bool | None = None) -> float | None:
        wins = self.wins_by_turn(first)
        return sum(turn * count for turn, count in wins.items()) / sum(wins.values()) if wins else None

    @property
    def no_play(self) -> Estimate:
        """The share of opening hands with nothing to play."""
        return share(self.totals.no_play, self.games)

    @property
    def stranded(self) -> dict[Card, int]:
        """The games that ended with each card in hand, most first."""
        cards = {card.id: card for card in self.deck.cards}
        ranked = sorted(self.totals.stranded.items(), key=lambda each: (-each[1], each[0]))
        return {cards[card_id]: games for card_id, games in ranked}

    @property
    def caveats(self) -> Caveats:
        return Caveats.of(self.deck)

    def to_json(self, voice: Voice) -> dict[str, object]:
        def by_turn(first: bool | None) -> dict[str, int]:
            return {str(turn): count for turn, count in self.wins_by_turn(first).items()}

        seats = {
            name: {
                "games": self.totals.count(first=first),
                "wins_by_turn": by_turn(first),
                **{result: self.totals.count(result, first) for result in POINTS},
            }
            for name, first in SEATS.items()
        }
        return {
            **self.totals.to_json(),
            "seed": self.seed,
            "wins_by_turn": by_turn(None),
            **self.caveats.to_json(),
            "no_play": self.totals.no_play,
            "stranded": {card.ref: games for card, games in self.stranded.items()},
            "seats": seats,
        }


class _Options(TypedDict, total=False):
    games: int | None
    first: bool
    second: bool
    turns: int
    bot: str
    iterations: int | None
    dummy: str | None
    seed: int | None
    jobs: int | None
    game: str | None
    allow_illegal: bool
    progress: Progress | None
    db: Db


@overload
def goldfish(deck: Source, *, replay: None = None, **options: Unpack[_Options]) -> Goldfish: ...
@overload
def goldfish(deck: Source, *, replay: int, **options: Unpack[_Options]) -> Replay: ...
@overload
def goldfish(deck: Source, *, replay: int | None, **options: Unpack[_Options]) -> Goldfish | Replay: ...
@checked
def goldfish(
    deck: Source,
    *,
    games: Positive | None = None,
    first: bool = False,
    second: bool = False,
    turns: Annotated[int, Between(1, 1000)] = 40,
    bot: str = "greedy",
    iterations: Positive | None = None,
    dummy: str | None = None,
    seed: int | None = None,
    jobs: Positive | None = 1,
    replay: Positive | None = None,
    game: str | None = None,
    allow_illegal: bool = False,
    progress: Progress | None = None,
    db: Db = None,
) -> Goldfish | Replay:
    """Plays many games against a dummy. With `replay`, tells the game of that number instead."""
    bots, seat, seed = (bot_named(bot), DUMMY), starter(first, second), seed_or_new(seed)
    with opened(db) as store:
        source, cards = DeckLoader(store, allow_illegal).one(deck, game)
        pairing = Pairing(
            cards, dummy_card(store, cards, dummy), seed, bots, seat, turns, iterations or ITERATIONS
        )
    if replay:
        return Replay(pairing, replay, [say("play.player"), say("play.dummy")])
    games = games or (_GAMES_OF_SEARCH if bot == "search" else _GAMES)
    with Workers(jobs, Meter(progress, games).step) as workers:
        return Goldfish(source, cards, bot, seed, workers.total(pairing, games))
