"""The ToLOVEる planner. It makes up deals that fit its view, solves each, and does what wins soonest in most."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from deckcheck.bots import Advice
from deckcheck.bots.toloveru.greedy import greedy
from deckcheck.bots.toloveru.racing import PLAYER
from deckcheck.bots.toloveru.solver import OutOfBudgetError, Solver, own_turn
from deckcheck.engine import Action
from deckcheck.games.lineup import Pile
from deckcheck.games.table import Seeds
from deckcheck.games.toloveru.rules import TOSS, Rules
from deckcheck.model import say

_HORIZON = 5  # own turns after this one
_WORST_DELAY = 2  # turns; an action that loses more counts as losing this
# Positions for each deal that it may weigh.
_FOR_ONE_QUESTION = 150  # to tell whether one deal is won by one turn
_FOR_ONE_DECISION = 500  # once they are spent, no further deal is made up
_FEWEST_DEALS = 3


class Deal(NamedTuple):
    deck: Pile
    seeds: Seeds
    weight: float


class ToLoveRuPlanner:
    def __init__(self, rng: Random, deals: int) -> None:
        self.work = 0
        self._rng = rng
        self._most_deals = deals
        self._solver: Solver | None = None
        self._deals: list[Deal] = []
        self._knowledge: object = None

    def advise(self, view: Rules, actions: Sequence[Action]) -> Advice:
        if view.phase == TOSS:
            return Advice(greedy(view, actions), None)
        solver = self._solver = self._solver or Solver(view.lineup)
        choices = solver.in_order(view, solver.sensible(view, actions))
        if len(choices) == 1:
            return Advice(choices[0], None)
        solved = self._solve(solver, view)
        advice = self._best(solver, solved, choices) if solved else Advice(greedy(view, actions), None)
        self.work = solver.work
        return advice

    def _solve(self, solver: Solver, view: Rules) -> list[tuple[Rules, float, int]]:
        """Each deal that can be won, with its weight and its earliest turn."""
        # Until the player learns something, the same deals serve, and so does all that is known of them.
        if self._knowledge != (knowledge := (view.turn, view.deck[PLAYER], view.known)):
            self._knowledge, self._deals = knowledge, self._made_up(view)
            solver.forget()
        solved, limit, now = [], solver.work + _FOR_ONE_DECISION * self._most_deals, own_turn(view)
        for at, deal in enumerate(self._deals):
            if at >= _FEWEST_DEALS and solver.work > limit:
                del self._deals[at:]
                break
            game = view.copy()
            game.deck[PLAYER], game.seeds = deal.deck, deal.seeds
            if turn := self._earliest(solver, game, range(now, now + _HORIZON + 1)):
                solved.append((game, deal.weight, turn))
        return solved

    def _made_up(self, view: Rules) -> list[Deal]:
        """The next unknown card matters most, so each deal has another there, as far as they go."""
        rng, unplaced = self._rng, view.unplaced(PLAYER, PLAYER)
        copies = Counter(unplaced)
        kinds = list(dict.fromkeys(rng.sample(unplaced, len(unplaced))))
        # Common cards tend to come early in that order, so the weights count only when every card has a deal.
        is_whole = len(kinds) <= self._most_deals
        tops = (kinds * self._most_deals)[: self._most_deals]
        deals = []
        for top in tops:
            rest = rng.sample(unplaced, len(unplaced))
            rest.remove(top)
            weight = copies[top] / tops.count(top) if is_whole else 1
            deals.append(
                Deal(
                    view.deck_with(PLAYER, PLAYER, [top, *rest]),
                    Seeds(None, None, rng.getrandbits(64)),
                    weight,
                )
            )
        return deals or [
            Deal(view.deck[PLAYER], Seeds(None, None, rng.getrandbits(64)), 1)
            for _ in range(self._most_deals)
        ]

    def _best(
        self, solver: Solver, solved: Sequence[tuple[Rules, float, int]], choices: Sequence[Action]
    ) -> Advice:
        """The action that delays the win least. Of equal ones, the likeliest looking."""
        best, least, turns = choices[0], float("inf"), []
        order = list(solved)
        for action in choices:
            delay, found = 0.0, []
            for deal in list(order):
                game, weight, turn = deal
                after = game.copy()
                after.apply(action)
                won = self._earliest(solver, after, range(turn, turn + _WORST_DELAY)) or turn + _WORST_DELAY
                found.append(won)
                if won > turn:  # a deal that tells one action from the best is tried first on the next
                    delay += weight * (won - turn)
                    order.insert(0, order.pop(next(at for at, each in enumerate(order) if each is deal)))
                if delay >= least:
                    break
            else:
                best, least, turns = action, delay, found
            if not least:
                break
        soonest, now = min(turns), own_turn(solved[0][0])
        key = ("play.wins-now", "play.wins-next-turn", "play.wins-later")[min(2, soonest - now)]
        return Advice(best, say(key, turns=soonest - now, n=turns.count(soonest), of=len(self._deals)))

    def _earliest(self, solver: Solver, game: Rules, turns: range) -> int | None:
        """A turn that is too hard to settle counts as not won."""
        for turn in turns:
            try:
                if solver.wins(game, turn, _FOR_ONE_QUESTION * max(2, self._most_deals)):
                    return turn
            except OutOfBudgetError:
                continue
        return None
