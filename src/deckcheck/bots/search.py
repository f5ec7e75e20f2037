"""Information-set Monte Carlo search, for any game. It sees only samples of what its seat cannot see.

Each action is played out on the same sampled deals, so that luck cancels between them, and the worse half
of the actions is dropped after each round (sequential halving). In a playout every player again gets only
its own view, so no line of play relies on knowing a hidden card.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random

from deckcheck.bots import Advice
from deckcheck.engine import Action, Player, Seat, State, play
from deckcheck.model import say

_HASTE = 0.01  # a turn sooner makes a win this much better, and a loss this much worse
_HORIZON = 20  # turns, after which a playout counts as drawn
_FEWEST_DEALS = 4
_CONVINCING = 0.5  # standard errors by which an action must beat the playout policy's own choice


@dataclass
class SearchBot:
    policy: Player
    foe: Player
    rng: Random
    iterations: int  # playouts for one decision

    def __call__(self, seat: Seat, actions: Sequence[Action]) -> Action:
        return self.advise(seat, actions).action

    def advise(self, seat: Seat, actions: Sequence[Action]) -> Advice:
        results: dict[Action, list[float]] = {action: [] for action in actions}
        action = self._search(seat, actions, results)
        wins = sum(each > 0.5 for each in results[action])
        return Advice(action, say("play.wins-playouts", n=wins, of=len(results[action])))

    def _search(self, seat: Seat, actions: Sequence[Action], results: dict[Action, list[float]]) -> Action:
        view, usual = seat.view(), self.policy(seat, actions)
        # For each rival action: how much better than the usual one it did on each deal.
        gains: dict[Action, list[float]] = {action: [] for action in actions if action != usual}
        rounds = len(gains).bit_length() + 1
        for _ in range(rounds):
            for _ in range(max(_FEWEST_DEALS, self.iterations // (rounds * (len(gains) + 1)))):
                world = view.sample(seat.number, self.rng)
                for action in (usual, *gains):
                    results[action].append(self._playout(world, action, seat.number))
                for action, found in gains.items():
                    found.append(results[action][-1] - results[usual][-1])
            hopeful = sorted((a for a in gains if _is_hopeful(gains[a])), key=lambda a: -sum(gains[a]))
            gains = {action: gains[action] for action in hopeful[: (len(gains) + 1) // 2]}
            if not gains:
                return usual
        best, found = next(iter(gains.items()))
        return best if sum(found) > _CONVINCING * _spread(found) else usual

    def _playout(self, world: State, action: Action, seat: int) -> float:
        game = world.copy()
        game.apply(action)
        play(game, (self.foe, self.policy) if seat else (self.policy, self.foe), world.turn + _HORIZON)
        if game.outcome is None or game.outcome.winner is None:
            return 0.5
        delay = _HASTE * (game.turn - world.turn)
        return 1 - delay if game.outcome.winner == seat else delay


def _spread(gains: Sequence[float]) -> float:
    """About the standard error of their sum."""
    return sqrt(sum(gain * gain for gain in gains))


def _is_hopeful(gains: Sequence[float]) -> bool:
    """Not yet clearly worse, nor clearly the same."""
    return sum(gains) >= -1.5 * _spread(gains) and (len(gains) < 24 or any(gains))
