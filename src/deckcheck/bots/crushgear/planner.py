"""The Crush Gear planner. It looks two of its own turns ahead, and takes the dummy's moves as chance."""

from collections.abc import Sequence
from random import Random

from deckcheck.bots import Advice
from deckcheck.bots.crushgear.appraisal import LIFE, appraise
from deckcheck.bots.crushgear.greedy import greedy, least_needed
from deckcheck.engine import Action
from deckcheck.games.crushgear.rules import PLACING, Rules
from deckcheck.games.table import DUMMY_SEAT
from deckcheck.model import say

PLAYER = 0

# A line's cost is the number of own turns until the win, after this one.
_LOST = 20.0
_TURNS_A_LIFE = 0.3  # beyond the horizon, for each damage that the dummy can still pay
_TURNS_A_POINT = 0.03 / LIFE  # of the greedy bot's appraisal, which tells like lines apart
_FOR_EACH_DEAL = 250  # positions in one decision
_DEEPEST = 40


class CrushGearPlanner:
    """It plans on its view, in which the next card is a blank, so a draw can only turn out better."""

    def __init__(self, rng: Random, deals: int) -> None:
        self.work = 0
        self._budget = _FOR_EACH_DEAL * deals
        self._limit = 0
        self._costs: dict[object, float] = {}

    def advise(self, view: Rules, actions: Sequence[Action]) -> Advice:
        if view.phase == PLACING and view.first == PLAYER:
            return Advice(actions[0], None)  # the two facings mirror each other
        if obvious := least_needed(view, actions):
            return Advice(obvious, None)
        now = max(1, (view.turn + 1 - view.first) // 2)
        # The horizon is the dummy's last turn to count for this own turn, and then for the next.
        horizon = 2 * now + view.first
        self._limit = self.work + self._budget
        self._costs.clear()
        near = {action: self._after(view, action, horizon, horizon, _DEEPEST) for action in actions[::-1]}
        best, least = min(near, key=near.__getitem__), min(near.values())
        if least > 0:
            self._limit, least = self.work + self._budget, _LOST + 1
            for action in sorted(near, key=near.__getitem__):
                if self.work > self._limit:
                    break
                if (cost := self._after(view, action, horizon, horizon + 2, _DEEPEST)) < least:
                    best, least = action, cost
        if least >= _LOST:
            return Advice(greedy(view, actions), None)
        return Advice(best, say("play.wins-for-sure") if not least else say("play.wins-in", turns=least))

    def _after(self, game: Rules, action: Action, now: int, horizon: int, depth: int) -> float:
        self.work += 1
        game = game.copy()
        game.apply(action)
        while (
            game.outcome is None and game.turn <= horizon and depth and self.work < self._limit + self._budget
        ):
            actions = game.actions()
            choice = actions[0] if len(actions) == 1 else least_needed(game, actions)
            if choice is None:
                return self._weigh(game, actions, now, horizon, depth - 1)
            self.work += 1
            game.apply(choice)
        turns = max(0, game.turn - now + 1) // 2
        if game.outcome:
            return turns if game.outcome.winner == PLAYER else _LOST
        return _guess(game, turns)

    def _weigh(self, game: Rules, actions: Sequence[Action], now: int, horizon: int, depth: int) -> float:
        key = None if game.pending or game.watches or game.later else (horizon, *_position(game))
        if key in self._costs:
            return self._costs[key]
        if game.awaits_chance or game.to_move == DUMMY_SEAT:
            cost = sum(self._after(game, action, now, horizon, depth) for action in actions) / len(actions)
        else:
            cost, soonest = _LOST, max(0, game.turn - now + 1) // 2
            for action in actions:
                cost = min(cost, self._after(game, action, now, horizon, depth))
                if cost <= soonest:
                    break
        if key:
            self._costs[key] = cost
        return cost


def _position(game: Rules) -> tuple[object, ...]:
    hand = tuple(sorted(game.hand[PLAYER]))
    return (
        game.turn,
        game.phase,
        game.quiet,
        game.entry,
        *game.pose,
        *game.row,
        hand,
        game.discard[PLAYER],
        game.changes,
        game.attack,
    )


def _guess(game: Rules, turns: int) -> float:
    """For a game that is still open, at the start of that turn."""
    points = max(-_LOST / _TURNS_A_POINT / 2, min(10 * LIFE, appraise(game, PLAYER)))
    return turns + 0.4 + _TURNS_A_LIFE * game.life(DUMMY_SEAT) - _TURNS_A_POINT * points
