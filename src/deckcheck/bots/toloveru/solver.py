"""The earliest win against the dummy, in a game whose deck and chance are known.

It searches depth-first with a table of positions. What it leaves out cannot change the answer.
"""

from collections.abc import Sequence

from deckcheck.bots import Ceiling
from deckcheck.bots.toloveru.damage import ANYTHING
from deckcheck.bots.toloveru.racing import PLAYER, race
from deckcheck.effects.vocabulary import Use
from deckcheck.engine import PASS, Action, kind_of, subject_of
from deckcheck.games.lineup import SERIAL, card_of
from deckcheck.games.table import DUMMY_SEAT
from deckcheck.games.toloveru import terms
from deckcheck.games.toloveru.battle import ATTACK, DOKI
from deckcheck.games.toloveru.faces import SUMMON, Cast, tributes_of
from deckcheck.games.toloveru.rules import BATTLE, MAIN, TROUBLE_CARD, USE, Rules

CEILING_BUDGET = 60_000  # positions for one deal

_DEEPEST = 150  # choices in one line
_PLAIN_RULES = (terms.ATK, terms.DEF, terms.DOKI2, terms.NO_ATTACK)


class OutOfBudgetError(Exception):
    pass


def last_turn_of(game: Rules, own_turn: int) -> int:
    """A win in the dummy's turn still counts for the player's turn before it."""
    return 2 * own_turn + game.first


def own_turn(game: Rules) -> int:
    return max(1, (game.turn + 1 - game.first) // 2)


class Solver:
    def __init__(self, lineup: Cast) -> None:
        self.race = race(lineup)
        self.work = 0
        self._limit = 0
        # By position and last turn: the least life of the dummy that was too much, and the most that was not.
        self._too_much: dict[object, int] = {}
        self._within_reach: dict[object, int] = {}

    def forget(self) -> None:
        self._too_much.clear()
        self._within_reach.clear()

    def wins(self, game: Rules, turn: int, budget: int) -> bool:
        """By that own turn. Raises OutOfBudgetError if it cannot tell."""
        self._limit = self.work + budget
        return self._wins(game.copy(), last_turn_of(game, turn), _DEEPEST)

    def _wins(self, game: Rules, last_turn: int, depth: int) -> bool:
        """It plays on in `game`."""
        while True:
            if game.outcome:
                return game.outcome.winner == PLAYER and game.turn <= last_turn
            if game.turn > last_turn or (game.turn == last_turn and not self.race.hurts_off_turn):
                return False
            actions = self.sensible(game, game.actions())
            if game.phase == MAIN and game.turn + 1 >= last_turn and game.player == PLAYER:
                actions = self._not_hopeless(game, actions)
            if len(actions) != 1:
                break
            self._spend(depth)
            game.apply(actions[0])
        if not actions:
            return False
        key, life = (self._position(game), last_turn), game.life[DUMMY_SEAT]
        if life >= self._too_much.get(key, ANYTHING):
            return False
        if life <= self._within_reach.get(key, 0):
            return True
        for action in self.in_order(game, actions):
            self._spend(depth)
            after = game.copy()
            after.apply(action)
            if self._wins(after, last_turn, depth - 1):
                self._within_reach[key] = life
                return True
        self._too_much[key] = life
        return False

    def _spend(self, depth: int) -> None:
        self.work += 1
        if self.work > self._limit or not depth:
            raise OutOfBudgetError

    def sensible(self, game: Rules, actions: Sequence[Action]) -> Sequence[Action]:
        """Without those that another one is sure to equal."""
        if len(actions) == 1 or game.pending:
            return actions
        if game.phase == BATTLE:
            return [self._hardest_attack(game, actions)] if self._is_plain_battle(game) else actions
        kept = []
        for action in actions:
            kind, subject, _ = action
            if kind == USE:
                card = self.race.cards[game.trouble[PLAYER] if subject == TROUBLE_CARD else subject]
                if card.is_idle:
                    continue
                if card.is_free_gain:
                    return [action]
            kept.append(action)
        return kept

    def _is_plain_battle(self, game: Rules) -> bool:
        concerns, cards = self.race.concerns, self.race.cards
        if concerns.dummy_life or game.field[DUMMY_SEAT] or game.watches:
            return False
        return not any(cards[piece].changes_battle for piece in game.field[PLAYER])

    def _hardest_attack(self, game: Rules, actions: Sequence[Action]) -> Action:
        _, piece, _ = actions[0]
        if (ATTACK, piece, 0) in actions and (DOKI, piece, 0) in actions:
            stats = game.stats(piece, game.modifiers())
            return (DOKI if stats.doki2 > stats.atk else ATTACK), piece, 0
        return actions[0]

    def _not_hopeless(self, game: Rules, actions: Sequence[Action]) -> Sequence[Action]:
        """In the last turn, those after which enough damage is still conceivable."""
        race, field = self.race, game.field[PLAYER]
        if game.pending or game.later or game.watches or not race.is_bounded:
            return actions
        if game.changes and any(each.rule not in _PLAIN_RULES for each in game.changes):
            return actions
        bodies = race.bodies(game, field)
        lacking = game.life[DUMMY_SEAT] - race.by_effects(game) - sum(bodies)
        if lacking <= 0:
            return actions
        if game.summons:
            return []
        # So it takes a summon. An effect can help only by getting a card or a tribute for it, or by making room.
        useful, effects = [], []
        for action in actions:
            if kind_of(action) == USE:
                effects.append(action)
            elif kind_of(action) == SUMMON:
                given = sum(tributes_of(action, bodies))
                useful += [action] * (race.cards[subject_of(action)].by_arriving - given >= lacking)
        return (
            useful + effects if effects and (useful or self._best_summon(game, bodies) >= lacking) else useful
        )

    def _best_summon(self, game: Rules, bodies: list[int]) -> int:
        """The most that a summon could add once effects have been used. A character may return to the hand."""
        race, sources = self.race, self.race.sources(game)
        gets_cards, brings = any(each.gets_cards for each in sources), any(each.brings for each in sources)
        cards = race.characters if gets_cards or brings else (*game.hand[PLAYER], *game.field[PLAYER])
        weakest = [0, 0] if brings else sorted(bodies)
        racers = [racer for racer in map(race.cards.__getitem__, cards) if racer.tributes <= len(weakest)]
        return max((racer.by_arriving - sum(weakest[: racer.tributes]) for racer in racers), default=0)

    def in_order(self, game: Rules, actions: Sequence[Action]) -> list[Action]:
        """The likeliest to win first."""
        cards, field = self.race.cards, game.field[PLAYER]
        step = game.pending.step if game.pending else None
        gives_up = bool(step and (step.cost or step.verb.use in (Use.SPEND, Use.CLEAR)))

        def promise(action: Action) -> int:
            kind, subject, _ = action
            if action == PASS:
                return -1
            if step:
                if not (step.zone or step.verb.takes.target):  # the choice is not of a card
                    return 0
                return 10**5 - cards[subject].promise if gives_up else cards[subject].promise
            if kind == SUMMON:
                given_up = sum([cards[piece].promise for piece in tributes_of(action, field)])
                return 1 + cards[subject].promise - given_up
            return 0

        return sorted(actions, key=promise, reverse=True)

    def _position(self, game: Rules) -> object:
        """Positions that differ only in the order of events are one. No field holds a card twice."""
        concerns = self.race.concerns
        shared = (
            game.turn, game.phase, game.life[PLAYER], game.life[DUMMY_SEAT] * concerns.dummy_life, game.summons,
            tuple(sorted(game.hand[PLAYER])), game.deck[PLAYER], game.trouble[PLAYER], game.seeds,
            tuple(sorted(game.discard[PLAYER])) if concerns.discards else None,
            (len(game.hand[DUMMY_SEAT]), len(game.discard[DUMMY_SEAT])) if concerns.dummy_cards else None,
        )  # fmt: skip
        if game.pending or game.later or game.watches or self.race.minds_order:
            waiting = [game.pending, *game.queue, *game.later, *(each.effect for each in game.watches)]
            return (
                shared, *game.field, game.used, game.attacked, game.changes, game.newcomer, game.attack,
                tuple([each and each.key for each in waiting]), tuple([each.step for each in game.watches]),
            )  # fmt: skip
        field = game.field[PLAYER]
        newcomer = game.newcomer if concerns.newcomer else 0
        pieces = [
            (card_of(each), each in game.used, game.attacked.count(each), each == newcomer) for each in field
        ]
        in_force = [each for each in game.changes if each.subject in field or each.subject < SERIAL]
        changes = [each._replace(subject=card_of(each.subject)) for each in in_force]
        return shared, frozenset(pieces), frozenset(changes)


def ceiling(game: Rules, turns: int) -> Ceiling:
    solver = Solver(game.lineup)
    for turn in range(1, turns + 1):
        try:
            if solver.wins(game, turn, CEILING_BUDGET - solver.work):
                return Ceiling(turn, True)
        except OutOfBudgetError:
            return Ceiling(turn, False)
    return Ceiling(None, True)
