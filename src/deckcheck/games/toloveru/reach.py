"""A quick ceiling on one turn's damage, so that the search for a win runs only where there may be one."""

from collections.abc import Iterable
from functools import lru_cache

from deckcheck.effects import Step
from deckcheck.games.toloveru.faces import FIELD_LIMIT, OWN_MAIN, Faces
from deckcheck.games.toloveru.playmat import ATK, CARD, DOKI2
from deckcheck.games.toloveru.rules import Rules

_ENOUGH = 10**6
_BRINGING = ("summon", "control", "search", "recover")


def _burn(steps: Iterable[Step], dummy: bool) -> int:
    """Damage without an attack."""
    return sum(
        step.amount if step.verb == "damage" else _ENOUGH
        for step in steps
        if step.verb == "win"
        or (step.who != "me" and (step.verb == "damage" or (step.verb == "draw" and not dummy)))
    )


def _boost(steps: Iterable[Step]) -> int:
    return sum(
        step.amount * (FIELD_LIMIT if step.target == "all" else step.count or 1)
        for step in steps
        if step.verb in ("atk", "doki2") and step.amount > 0
    )


class Reach:
    def __init__(self, lineup: Faces) -> None:
        usable = [face.steps if face.timing & OWN_MAIN else () for face in lineup.faces]
        self._usable = usable
        self._with_effect = frozenset(card for card, steps in enumerate(usable) if steps)
        self._burn = [_burn(steps, lineup.dummy) for steps in usable]
        self._adds = [burn + _boost(steps) for burn, steps in zip(self._burn, usable, strict=True)]
        self._brings = [tuple(step for step in steps if step.verb in _BRINGING) for steps in usable]
        # What a character adds by arriving: its attack, its effect and its standing boosts.
        self._arrival = [
            max(face.stats[ATK], face.stats[DOKI2]) + adds + _boost(face.aura)
            for face, adds in zip(lineup.faces, self._adds, strict=True)
        ]
        self._best_of = lru_cache(maxsize=512)(self._find_best)

    def _find_best(self, cards: frozenset[int]) -> tuple[int, tuple[Step, ...]]:
        """The most that one of these cards adds, and the steps by which one of them brings more."""
        chained = next((self._brings[card] for card in sorted(cards) if self._brings[card]), ())
        return max(self._arrival[card] for card in cards), chained

    def may_help(self, game: Rules, source: int) -> bool:
        """An effect that adds nothing can help only by clearing the way."""
        card = source & CARD if source else game.trouble[game.player]
        return bool(self._adds[card] or self._brings[card] or game.field[1 - game.player])

    def may_win(self, game: Rules) -> bool:
        """False only if no effects and summons can bring the other's life to 0 in this turn."""
        seat, faces, usable = game.player, game.faces, self._usable
        field, life = game.field[seat], game.life[1 - seat]
        sources = []
        for piece in field:
            if usable[piece & CARD] and piece not in game.used:
                sources.append(piece & CARD)
        if game.trouble[seat] > 0 and usable[game.trouble[seat]]:
            sources.append(game.trouble[seat])
        hand = () if game.summoned else game.hand[seat]
        under_way = game.job[0][game.job[4] :] if game.job else ()
        if not (sources or under_way) and self._with_effect.isdisjoint(hand):
            return False  # a summon alone is judged without a search
        extra = _burn(under_way, game.lineup.dummy) if under_way else 0
        if game.turn == 1:
            return extra + sum([self._burn[card] for card in (*sources, *game.hand[seat])]) >= life
        steps, bodies, modifiers = [*under_way], [], game.modifiers()
        extra += _boost(under_way) if under_way else 0
        for card in sources:
            extra += self._adds[card]
            steps += self._brings[card]
        for piece in field:
            atk, _, doki2, _ = game.stats(piece, modifiers) if modifiers else faces[piece & CARD].stats
            bodies.append(atk if atk > doki2 else doki2)
        fetched = self._bring(game, steps, bodies, 2) if steps else ()
        bodies.sort()
        if extra + sum(bodies[-FIELD_LIMIT:]) >= life:
            return True
        for card in () if game.summoned else {*hand, *fetched}:
            tributes = faces[card].level - 1
            if 0 <= tributes <= len(bodies):
                kept = bodies[tributes:]
                if self._brings[card]:
                    self._bring(game, self._brings[card], kept, 1)
                    kept.sort()
                if extra + self._arrival[card] + sum(kept[1 - FIELD_LIMIT :]) >= life:
                    return True
        return False

    def _bring(self, game: Rules, steps: Iterable[Step], bodies: list[int], depth: int) -> tuple[int, ...]:
        """Adds the best that the steps could put on the field, and returns what they could put in the hand."""
        seat = game.player
        fetched: set[int] = set()
        for step in steps:
            if step.verb == "control":
                bodies += [self._arrival[piece & CARD] for piece in game.field[1 - seat]][
                    : step.count or None
                ]
            elif step.verb in _BRINGING:
                cards = step.cards.intersection(game.zone(step)[seat])
                if step.words == ("from discard",):
                    cards |= step.cards.intersection(game.hand[seat])  # a cost may put it there
                if step.verb != "summon":
                    fetched |= cards
                elif cards:
                    best, chained = self._best_of(cards)
                    bodies += [best] * min(step.count, FIELD_LIMIT)
                    if chained and depth > 1:
                        fetched.update(self._bring(game, chained, bodies, 1))
        return tuple(fetched)
