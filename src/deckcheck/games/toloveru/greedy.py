"""The greedy ToLOVEる bot. It tries each choice on its own view, so it needs to know no card."""

from collections.abc import Sequence

from deckcheck.engine import PASS, Action
from deckcheck.games.duel import Job, without
from deckcheck.games.toloveru.appraisal import WINNING, Worths, appraise, fighters, is_won, worths
from deckcheck.games.toloveru.battle_plan import BY_DOKI, DIRECTLY, plan
from deckcheck.games.toloveru.faces import SUMMON
from deckcheck.games.toloveru.playmat import CARD, SERIAL
from deckcheck.games.toloveru.rules import (
    ATTACK,
    BATTLE,
    DIRECT,
    DOKI,
    MAIN,
    REPLY,
    SEAT,
    TOSS,
    TROUBLE,
    USE,
    Rules,
)

_SURE = WINNING // 2  # any score above this is a win at hand
_MOST_TRIES = 150  # in the look for a win that takes several steps


def greedy(view: Rules, actions: Sequence[Action]) -> Action:
    phase, seat, ratings = view.phase, view.to_move, worths(view.lineup)
    if view.job:
        pressing = phase == MAIN and seat == view.player and view.job[0][view.job[4]].verb != "discard"
        win = pressing and ratings.reach.may_win(view) and _find_win(view, actions, ratings, set())
        return win or _pick(view, view.job, actions, ratings)
    if phase == BATTLE:
        return _attack(view, ratings)
    if phase == MAIN:
        return _main(view, actions, ratings)
    if phase == TOSS:
        return (SEAT, 1 - seat, 0)  # the second player attacks first
    if phase == REPLY:
        return PASS  # the turn player may yet undo it, and one more chance comes before the battle
    standing = _after(view, PASS, seat, ratings) if phase == TROUBLE else appraise(view, seat, ratings)
    score, action = max((_after(view, action, seat, ratings), action) for action in actions[:-1])
    return action if score > standing else PASS


def _attack(view: Rules, ratings: Worths) -> Action:
    seat, modifiers = view.player, view.modifiers()
    _, move, damage, fatal_move = plan(
        fighters(view, seat, modifiers, ratings), fighters(view, 1 - seat, modifiers, ratings)
    )
    if damage >= view.life[1 - seat]:
        move = fatal_move
    if not move:
        return PASS
    piece, target = view.field[seat][move[0]], move[1]
    if target == BY_DOKI:
        return (DOKI, piece, 0)
    return (ATTACK, piece, DIRECT if target == DIRECTLY else view.field[1 - seat][target])


def _main(view: Rules, actions: Sequence[Action], ratings: Worths) -> Action:
    seat = view.player
    standing = appraise(view, seat, ratings)
    if standing > _SURE:
        return PASS
    best, summon = standing, PASS
    for action in actions:
        if action[0] == SUMMON and (score := _after_summon(view, action, ratings)) > best:
            best, summon = score, action
    if best > _SURE:
        return summon
    if ratings.reach.may_win(view) and (first := _find_win(view, actions, ratings, set())):
        return first
    # A character is summoned first, so that effects can help it; but one about to be tributed acts before.
    if summon[0] and not summon[2]:
        return summon
    for action in actions:
        if action[0] == USE and (not summon[0] or _is_tributed(view, action[1], summon)):
            score = _after(view, action, seat, ratings)
            if score > (best if summon[0] and _spends_itself(view, action[1]) else standing):
                return action
    return summon


def _is_tributed(view: Rules, piece: int, summon: Action) -> bool:
    return bool(piece and summon[2] >> view.field[view.player].index(piece) & 1)


def _spends_itself(view: Rules, piece: int) -> bool:
    return any(step.cost and step.verb != "life" for step in view.faces[piece & CARD].gate)


def _after_summon(view: Rules, action: Action, ratings: Worths) -> float:
    """Appraised in place, which is several times cheaper than on a copy."""
    _, card, places = action
    seat = view.player
    field, hand, auras = view.field[seat], view.hand[seat], view.auras
    kept = tuple([piece for place, piece in enumerate(field) if not places >> place & 1]) if places else field
    new = view.serial + SERIAL | card
    view.field[seat], view.hand[seat] = (*kept, new), without(hand, card)
    if auras or view.faces[card].aura:
        view.auras = (*[piece for piece in auras if piece in kept or piece not in field], new)
    score = appraise(view, seat, ratings)
    view.field[seat], view.hand[seat], view.auras = field, hand, auras
    return score


def _after(view: Rules, action: Action, seat: int, ratings: Worths) -> float:
    game = view.copy()
    game.apply(action)
    while game.job and game.outcome is None:
        options = game.actions()
        if game.to_move == seat and game.job[0][game.job[4]].target:
            return max(_after(game, option, seat, ratings) for option in options)
        game.apply(_pick(game, game.job, options, ratings))
    return appraise(game, seat, ratings)


def _pick(view: Rules, job: Job, actions: Sequence[Action], ratings: Worths) -> Action:
    step, seat = job[0][job[4]], view.to_move
    if step.target or (step.verb == "summon" and view.lineup.has_auras):
        return max(actions, key=lambda action: _after(view, action, seat, ratings))
    if step.verb == "summon":
        return max(actions, key=lambda action: ratings.worth[action[1]])
    if step.verb == "discard":
        return _discard(view, job, actions, ratings)
    return max(actions, key=lambda action: _use_of(view, action[1], ratings))


def _use_of(view: Rules, card: int, ratings: Worths) -> float:
    """A card is of less use in hand the further it is from being summoned."""
    seat, faces = view.to_move, view.faces
    field, face = view.field[seat], faces[card]
    namesake = face.name in [faces[piece & CARD].name for piece in field]
    return ratings.worth[card] / (
        1 + max(0, face.level - 1 - len(field)) + namesake + view.hand[seat].count(card) / 2
    )


def _discard(view: Rules, job: Job, actions: Sequence[Action], ratings: Worths) -> Action:
    """The least useful card, but not the one that the effect is about to summon."""
    seat = view.to_move
    for step in job[0][job[4] + 1 :]:
        if step.words == ("from hand",) and (cards := view.options(step, seat, 0, ())):
            wanted = max(cards, key=ratings.worth.__getitem__)
            actions = [
                each for each in actions if each[1] != wanted or view.hand[seat].count(wanted) > 1
            ] or actions
    return min(actions, key=lambda action: _use_of(view, action[1], ratings))


def _find_win(view: Rules, actions: Sequence[Action], ratings: Worths, seen: set[object]) -> Action | None:
    """The first action of a sequence that ends in a win at hand, with the other player doing nothing."""
    seat = view.player
    if view.job and view.job[0][view.job[4]].verb == "discard":
        actions = [_discard(view, view.job, actions, ratings)]
    effects_left = view.trouble[seat] > 0 or any(
        [view.faces[p & CARD].steps and p not in view.used for p in view.field[seat]]
    )
    for action in actions:
        if len(seen) >= _MOST_TRIES:
            break
        if action == PASS or (action[0] == USE and not ratings.reach.may_help(view, action[1])):
            continue
        if action[0] == SUMMON and not effects_left and not view.faces[action[1]].steps:
            if _after_summon(view, action, ratings) > _SURE:  # nothing can follow it
                return action
            continue
        game = view.copy()
        game.apply(action)
        while game.outcome is None and game.to_move != seat:
            game.apply(game.actions()[-1])
        position = (
            game.field[seat],
            game.hand[seat],
            game.used,
            game.changes,
            game.effects_used,
            game.job and game.job[2:],
        )
        if position in seen:
            continue
        seen.add(position)
        if (game.outcome or not game.job) and is_won(game, seat, ratings):
            return action
        if (
            game.outcome is None
            and ratings.reach.may_win(game)
            and _find_win(game, game.actions(), ratings, seen)
        ):
            return action
    return None
