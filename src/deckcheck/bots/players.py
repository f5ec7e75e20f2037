"""The bots, by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from deckcheck.bots import Advice, Planner, Playbook
from deckcheck.bots.search import SearchBot
from deckcheck.engine import Action, Player, Seat

BOTS = ("random", "greedy", "search", "planner")
DUMMY = "dummy"  # goldfish's opponent: it has no cards to play, and drives at random
ITERATIONS = 120
_ITERATIONS_A_DEAL = 10  # so that one option sets the effort of both bots
_PRIME = 2**31 - 1


def random_bot(seed: int) -> Player:
    """Uses the Park-Miller generator, since seeding a `Random` costs as much as several moves."""
    state = seed % (_PRIME - 1) + 1

    def choose(seat: Seat, actions: Sequence[Action]) -> Action:
        nonlocal state
        state = state * 48271 % _PRIME
        return actions[state % len(actions)]

    return choose


def greedy_bot(book: Playbook) -> Player:
    greedy = book.greedy
    return lambda seat, actions: greedy(seat.view(), actions)


@dataclass
class PlanningBot:
    planner: Planner

    def __call__(self, seat: Seat, actions: Sequence[Action]) -> Action:
        return self.advise(seat, actions).action

    def advise(self, seat: Seat, actions: Sequence[Action]) -> Advice:
        return self.planner.advise(seat.view(), actions)


def adviser(book: Playbook, seed: int, iterations: int, against: str) -> PlanningBot | SearchBot:
    """A plan cannot foresee a real opponent, so against one the planner plays as `search` does."""
    if against == DUMMY:
        return PlanningBot(book.planner(Random(seed), max(1, iterations // _ITERATIONS_A_DEAL)))
    return SearchBot(greedy_bot(book), greedy_bot(book), Random(seed), iterations)


def make_bot(name: str, book: Playbook, seed: int, iterations: int = ITERATIONS, against: str = "") -> Player:
    if name == "greedy":
        return greedy_bot(book)
    if name == "planner":
        return adviser(book, seed, iterations, against)
    if name == "search":
        foe = random_bot(seed + 1) if against == DUMMY else greedy_bot(book)
        return SearchBot(greedy_bot(book), foe, Random(seed), iterations)
    assert name in ("random", DUMMY), name
    return random_bot(seed)
