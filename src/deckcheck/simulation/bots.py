"""The bots, by name."""

from collections.abc import Sequence
from random import Random

from deckcheck.engine import Action, Player, Rulebook, Seat
from deckcheck.simulation.search_bot import SearchBot

BOTS = ("random", "greedy", "search")
DUMMY = "dummy"  # goldfish's opponent: it has no cards to play, and drives at random
ITERATIONS = 120
_PRIME = 2**31 - 1


def random_bot(seed: int) -> Player:
    """Uses the Park-Miller generator, since seeding a `Random` costs as much as several moves."""
    state = seed % (_PRIME - 1) + 1

    def choose(seat: Seat, actions: Sequence[Action]) -> Action:
        nonlocal state
        state = state * 48271 % _PRIME
        return actions[state % len(actions)]

    return choose


def greedy_bot(book: Rulebook) -> Player:
    greedy = book.greedy
    return lambda seat, actions: greedy(seat.view(), actions)


def make_bot(name: str, book: Rulebook, seed: int, iterations: int = ITERATIONS, against: str = "") -> Player:
    if name == "greedy":
        return greedy_bot(book)
    if name == "search":
        foe = random_bot(seed + 1) if against == DUMMY else greedy_bot(book)
        return SearchBot(greedy_bot(book), foe, Random(seed), iterations)
    return random_bot(seed)
