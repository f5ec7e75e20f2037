"""How good a ToLOVEる position is for one seat, in points of life."""

from functools import lru_cache

from deckcheck.games.duel import FOR_GOOD
from deckcheck.games.toloveru.battle_plan import Fighter, plan
from deckcheck.games.toloveru.faces import Faces
from deckcheck.games.toloveru.playmat import ATK, BORROWED, CARD, DEF, DOKI2, Change
from deckcheck.games.toloveru.reach import Reach
from deckcheck.games.toloveru.rules import END, Rules

WON = 1_000_000
WINNING = WON // 2  # the attacks at hand are enough

_EFFECT = 200  # what having an effect adds to a character
_CARD_IN_HAND = 220
_TROUBLE_CARD = 450
_NEXT_TURN = 0.6  # how much of what the other side could do next turn counts now
_WEIGHTS = {ATK: 0.7, DEF: 0.4, DOKI2: 0.6}


class Worths:
    """What each card is worth, from its stats and verbs alone."""

    def __init__(self, lineup: Faces) -> None:
        self.worth = [
            int(sum(weight * max(0, face.stats[stat]) for stat, weight in _WEIGHTS.items()))
            + _EFFECT * bool(face.steps or face.aura or face.at_end)
            for face in lineup.faces
        ]
        self.reach = Reach(lineup)
        self.fighters: list[Fighter] = [
            (*face.stats, w) for face, w in zip(lineup.faces, self.worth, strict=True)
        ]


worths = lru_cache(maxsize=8)(Worths)


def fighters(game: Rules, seat: int, modifiers: tuple[Change, ...], ratings: Worths) -> tuple[Fighter, ...]:
    spent = game.attacked if seat == game.player else ()
    if not modifiers and not spent:
        plain = ratings.fighters
        return tuple([plain[piece & CARD] for piece in game.field[seat]])
    found = []
    for piece in game.field[seat]:
        atk, defence, doki2, free = game.stats(piece, modifiers)
        found.append((atk, defence, doki2, free and piece not in spent, ratings.worth[piece & CARD]))
    return tuple(found)


def appraise(game: Rules, seat: int, ratings: Worths) -> float:
    if game.outcome:
        winner = game.outcome.winner
        return 0 if winner is None else WON if winner == seat else -WON
    player, other, field, worth = game.player, 1 - game.player, game.field, ratings.worth
    modifiers = game.modifiers()
    attackers = fighters(game, player, modifiers, ratings)
    defenders = fighters(game, other, modifiers, ratings) if field[other] else ()
    life, hand, trouble = game.life, game.hand, game.trouble
    score: float = life[player] - life[other] + _CARD_IN_HAND * (len(hand[player]) - len(hand[other]))
    score += _TROUBLE_CARD * ((trouble[player] >= 0) - (trouble[other] >= 0))
    for piece in field[player]:
        score += worth[piece & CARD]
    for piece in field[other]:
        score -= worth[piece & CARD]
    if game.turn > 1 and game.phase != END:
        value, _, damage, _ = plan(attackers, defenders)
        score += WINNING if damage >= life[other] else value
    if defenders:
        lasting = (
            tuple([change for change in modifiers if change[3] != game.turn]) if game.changes else modifiers
        )
        if lasting != modifiers:
            attackers, defenders = (
                fighters(game, player, lasting, ratings),
                fighters(game, other, lasting, ratings),
            )
        value, _, damage, _ = plan(defenders, attackers)
        score -= _NEXT_TURN * (value + 1000 * (damage >= life[player]))
    if game.changes or game.later:
        score += _to_come(game, ratings)
    if len(game.deck[player]) < 4:
        score -= 400 * (4 - len(game.deck[player]))
    return score if seat == player else -score


def is_won(game: Rules, seat: int, ratings: Worths) -> bool:
    """Whether the turn player has won, or will with the attacks at hand."""
    if game.outcome or game.later:
        return appraise(game, seat, ratings) > WINNING // 2
    modifiers = game.modifiers()
    damage = plan(fighters(game, seat, modifiers, ratings), fighters(game, 1 - seat, modifiers, ratings))[2]
    return game.turn > 1 and damage >= game.life[1 - seat]


def _to_come(game: Rules, ratings: Worths) -> float:
    """What lasting changes and the end phase will do, for the turn player."""
    sides = dict.fromkeys(game.field[game.player], 1) | dict.fromkeys(game.field[1 - game.player], -1)
    score = 0.0
    for piece, what, amount, until in game.changes:
        if what == BORROWED:
            score -= 2 * sides.get(piece, 0) * ratings.worth[piece & CARD]
        elif until >= FOR_GOOD:
            score += sides.get(piece, 0) * (
                _WEIGHTS[what] * amount if what in _WEIGHTS else -ratings.worth[piece & CARD] / 2
            )
    for steps, seat, source, it in game.later:
        step, user = steps[0], 1 if seat == game.player else -1
        helped = user * {"me": 1, "opponent": -1}.get(step.who, 0)
        if step.verb in ("destroy", "return"):
            pieces = game.matching(step, seat, source)[: step.count or None] if step.who else it
            for piece in (source,) if step.target == "self" else pieces:
                score -= sides.get(piece, 0) * ratings.worth[piece & CARD]
        elif step.verb in ("damage", "heal"):
            fatal = (
                step.verb == "damage" and helped and step.amount >= game.life[seat ^ (step.who == "opponent")]
            )
            score += helped * (WINNING if fatal else step.amount) * (1 if step.verb == "heal" else -1)
        elif step.verb in ("draw", "discard"):
            score += helped * _CARD_IN_HAND * min(step.amount, 5) * (1 if step.verb == "draw" else -1)
        else:
            score += user * (WINNING if step.verb == "win" else _EFFECT)
    return score
