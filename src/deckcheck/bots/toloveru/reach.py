"""A quick ceiling on one turn's damage, so that the search for a win runs only where there may be one."""

from collections.abc import Iterable
from functools import lru_cache

from deckcheck.bots.toloveru.damage import ANYTHING, boost, burn, times
from deckcheck.effects import keywords as kw
from deckcheck.effects.pending import Pending
from deckcheck.effects.steps import Step, walk
from deckcheck.effects.vocabulary import Use
from deckcheck.games.lineup import BLANK, ByCard
from deckcheck.games.toloveru.faces import FIELD_LIMIT, OWN_MAIN, Cast, Face
from deckcheck.games.toloveru.rules import TROUBLE_CARD, Rules

_BRINGING = (Use.BRING, Use.TAKE_OVER, Use.FETCH)


def _burn(steps: Iterable[Step], dummy: bool) -> int:
    """A player who is made to draw may run out of cards, which the dummy does not."""
    return sum(
        ANYTHING if step.verb.use == Use.DRAW and step.who != kw.ME and not dummy else burn(step)
        for step in steps
    )


def _boost(steps: Iterable[Step]) -> int:
    return sum(map(boost, steps))


class Gain:
    """The most that one card can do for a turn's damage."""

    def __init__(self, face: Face, dummy: bool) -> None:
        steps = list(walk(face.steps if OWN_MAIN in face.timings else ()))
        self.is_usable = bool(steps)
        self.burn = _burn(steps, dummy)
        self.adds = self.burn + _boost(steps)
        self.brings = tuple(step for step in steps if step.verb.use in _BRINGING)
        # By arriving: its attack, its effect and its standing boosts.
        self.arrival = max(face.stats.atk, face.stats.doki2) + self.adds + _boost(walk(face.aura))


class Reach:
    def __init__(self, lineup: Cast) -> None:
        self._gains = ByCard({face.number: Gain(face, lineup.dummy) for face in lineup.all})
        self._with_effect = frozenset(card for card, gain in self._gains.items() if gain.is_usable)
        self._best_of = lru_cache(maxsize=512)(self._find_best)

    def _find_best(self, cards: frozenset[int]) -> tuple[int, tuple[Step, ...]]:
        """The most that one of these cards adds, and the steps by which one of them brings more."""
        gains = [self._gains[card] for card in sorted(cards)]
        return max(gain.arrival for gain in gains), next((gain.brings for gain in gains if gain.brings), ())

    def may_help(self, game: Rules, source: int) -> bool:
        """An effect that adds nothing can help only by clearing the way."""
        gain = self._gains[game.trouble[game.player] if source == TROUBLE_CARD else source]
        return bool(gain.adds or gain.brings or game.field[1 - game.player])

    def may_win(self, game: Rules) -> bool:
        """False only if no effects and summons can bring the other's life to 0 in this turn."""
        seat, gains = game.player, self._gains
        field, life = game.field[seat], game.life[1 - seat]
        sources = [piece for piece in field if gains[piece].is_usable and piece not in game.used]
        if game.trouble[seat] > BLANK and gains[game.trouble[seat]].is_usable:
            sources.append(game.trouble[seat])
        hand = () if game.summons else game.hand[seat]
        effect = game.pending
        under_way = list(walk((effect.step, *effect.rest))) if effect and effect.step else []
        if not (sources or under_way) and self._with_effect.isdisjoint(hand):
            return False  # a summon alone is judged without a search
        extra = _burn(under_way, game.lineup.dummy)
        if game.turn == 1:
            return extra + sum([gains[card].burn for card in (*sources, *game.hand[seat])]) >= life
        extra += _boost(under_way) + sum([gains[source].adds for source in sources])
        steps = under_way + [step for source in sources for step in gains[source].brings]
        modifiers = game.modifiers()
        bodies = [max(stats.atk, stats.doki2) for piece in field for stats in [game.stats(piece, modifiers)]]
        fetched = self._bring(game, steps, bodies, 2)
        bodies.sort()
        if extra + sum(bodies[-FIELD_LIMIT:]) >= life:
            return True
        return not game.summons and any(
            extra + self._with(game, card, bodies) >= life for card in {*hand, *fetched}
        )

    def _with(self, game: Rules, card: int, bodies: list[int]) -> int:
        """The damage once this card is summoned, with the weakest as its tributes."""
        tributes, gain = game.faces[card].level - 1, self._gains[card]
        if not 0 <= tributes <= len(bodies):
            return -ANYTHING
        kept = bodies[tributes:]
        if gain.brings:
            self._bring(game, gain.brings, kept, 1)
        return gain.arrival + sum(sorted(kept)[1 - FIELD_LIMIT :])

    def _bring(self, game: Rules, steps: Iterable[Step], bodies: list[int], depth: int) -> set[int]:
        """Adds the best that the steps could put on the field, and returns what they could put in the hand."""
        seat = game.player
        fetched: set[int] = set()
        for step in steps:
            count = times(step) if step.count else FIELD_LIMIT
            if step.verb.use == Use.TAKE_OVER:
                bodies += [self._gains[piece].arrival for piece in game.field[1 - seat]][:count]
            elif step.verb.use == Use.FETCH:
                fetched |= _within_reach(game, step)
            elif step.verb.use == Use.BRING and (cards := _within_reach(game, step)):
                best, chained = self._best_of(cards)
                bodies += [best] * count
                if chained and depth > 1:
                    fetched |= self._bring(game, chained, bodies, 1)
        return fetched


def _within_reach(game: Rules, step: Step) -> frozenset[int]:
    seat = game.player
    zone = {kw.THEM: kw.DECK, kw.LYING: kw.DISCARD}.get(step.zone, step.zone)
    cards = game.cards_in(zone, seat, Pending((), seat, BLANK))
    if zone == kw.DISCARD and step.verb.use == Use.BRING:
        cards += game.hand[seat]  # a cost may put it there
    return game.lineup.passing[step.filter].intersection(cards)
