"""Which attacks may be made, and how one ends."""

from collections.abc import Collection

from deckcheck.effects.pending import Attack
from deckcheck.engine import PASS, Action
from deckcheck.games.reading import Change, in_force
from deckcheck.games.toloveru import terms
from deckcheck.games.toloveru.faces import NO_DOKI2, SUMMON
from deckcheck.games.toloveru.playmat import DIRECT, Playmat

ATTACK, DOKI = SUMMON + 2, SUMMON + 3  # with the attacker, and for the first its target or DIRECT


def has_attack_left(game: Playmat, piece: int) -> bool:
    return piece not in game.attacked or game.attacked.count(piece) <= game.degree(piece, terms.EXTRA_ATTACK)


def attacks(game: Playmat) -> list[Action]:
    """With the pass that ends the battle phase, unless a character must still attack."""
    actions: list[Action] = []
    modifiers, must_attack = game.modifiers(), False
    holds = in_force(modifiers)
    for piece in game.field[game.player]:
        if has_attack_left(game, piece):
            own = (
                _tried_attacks(game, piece)
                if game.lineup.reads_attacks
                else _attacks_of(game, piece, modifiers, holds)
            )
            must_attack = must_attack or bool(own and (piece, terms.MUST_ATTACK) in holds)
            actions += own
    return actions if must_attack else [*actions, PASS]


def _attacks_of(
    game: Playmat, piece: int, modifiers: tuple[Change, ...], holds: Collection[tuple[int, str]]
) -> list[Action]:
    """A character attacks a character, or directly if there is none, or by its DOKI2 in any case."""
    stats, foes = game.stats(piece, modifiers), game.field[1 - game.player]
    if not stats.may_attack or (game.player, terms.NO_BATTLE) in holds:
        return []
    actions = [(ATTACK, piece, foe) for foe in foes if (foe, terms.NOT_ATTACKED) not in holds]
    if (not foes or (piece, terms.DIRECT_ATTACK) in holds) and (piece, terms.NO_DIRECT) not in holds:
        actions.append((ATTACK, piece, DIRECT))
    if stats.doki2 != NO_DOKI2 and (piece, terms.NO_DOKI) not in holds:
        actions.append((DOKI, piece, 0))
    return actions


def _tried_attacks(game: Playmat, piece: int) -> list[Action]:
    """Each is judged as if it had been declared, since a rule may depend on who attacks whom."""
    trial, actions = game.copy(), []
    for kind, target in [*((ATTACK, each) for each in (*game.field[1 - game.player], DIRECT)), (DOKI, 0)]:
        trial.attack = Attack(piece, target, kind == DOKI)
        modifiers = trial.modifiers()
        if (kind, piece, target) in _attacks_of(trial, piece, modifiers, in_force(modifiers)):
            actions.append((kind, piece, target))
    return actions


def declare(game: Playmat, action: Action) -> None:
    kind, attacker, defender = action
    seat = game.player
    game.attack = Attack(attacker, defender, kind == DOKI)
    game.attacked += (attacker,)
    if game.log is not None:
        how = "doki" if kind == DOKI else "character" if defender else "direct"
        target = game.character(defender) if defender else None
        game.note("attacked", seat, kind=how, character=game.character(attacker), target=target)
    if game.lineup.has_triggers:
        manner = terms.DOKI_ATTACKS if kind == DOKI else terms.BATTLES if defender else terms.ATTACKS_DIRECTLY
        game.set_off(terms.ATTACKS, seat, attacker)
        game.set_off(manner, seat, attacker)
        for happening in (terms.ATTACKED, terms.BATTLES) if defender else ():
            game.set_off(happening, 1 - seat, defender)


def goes_ahead(game: Playmat) -> bool:
    """An attack is spent with no result if it was negated, or if either character has left or changed sides."""
    attack, seat = game.attack, game.player
    if attack is None or attack.negated or attack.attacker not in game.field[seat]:
        return False
    return attack.defender == DIRECT or attack.defender in game.field[1 - seat]


def fight(game: Playmat) -> None:
    assert game.attack
    attacker, defender, doki = game.attack.attacker, game.attack.defender, game.attack.doki
    seat, modifiers = game.player, game.modifiers()
    stats = game.stats(attacker, modifiers)
    power = stats.doki2 if doki else stats.atk
    defence = game.stats(defender, modifiers).defence if defender else 0
    if game.log is not None:
        _note_fight(game, power, defence, modifiers)
    if defender == DIRECT:
        kind, happening = (
            (terms.BY_DOKI, terms.DEALS_DOKI_DAMAGE) if doki else (terms.BY_BATTLE, terms.DEALS_DIRECT_DAMAGE)
        )
        _deal(game, attacker, seat, power, kind, happening)
    else:
        _settle(game, attacker, defender, power - defence)
    if game.fallen:
        game.check_losses()


def _settle(game: Playmat, attacker: int, defender: int, margin: int) -> None:
    """All is judged before anyone leaves, since the result is one event."""
    seat, destroyed = game.player, []
    if margin >= 0 and _falls(game, defender):
        destroyed.append(defender)
    if margin <= 0 and _falls(game, attacker):
        destroyed.append(attacker)
    if margin > 0:
        _deal(game, attacker, seat, margin, terms.BY_BATTLE)
    elif margin < 0:
        _deal(game, defender, 1 - seat, -margin, terms.BY_BATTLE)
    if game.lineup.has_triggers:
        for victor in [attacker] * (defender in destroyed) + [defender] * (attacker in destroyed):
            game.set_off(terms.WINS, game.side_of(victor), victor)
    for piece in destroyed:
        game.send_to_discard(piece, "destroyed", terms.DESTROYED, terms.DESTROYED_IN_BATTLE)


def _falls(game: Playmat, beaten: int) -> bool:
    if terms.SAFE_IN_BATTLE in game.lineup.mentions and game.degree(beaten, terms.SAFE_IN_BATTLE):
        game.note("survived", game.side_of(beaten), character=game.character(beaten))
        return False
    return True


def _deal(game: Playmat, piece: int, seat: int, amount: int, kind: str, *happenings: str) -> None:
    dealt = game.hurt(1 - seat, amount, kind) if amount > 0 else 0
    if dealt and game.lineup.has_triggers:
        for happening in (terms.DEALS_DAMAGE, *happenings):
            game.set_off(happening, seat, piece, dealt)


def _note_fight(game: Playmat, power: int, defence: int, modifiers: tuple[Change, ...]) -> None:
    assert game.attack
    attacker, defender, doki = game.attack.attacker, game.attack.defender, game.attack.doki
    counted = ((attacker, terms.DOKI2 if doki else terms.ATK), (defender, terms.DEF))
    used = [
        {
            "id": game.character(each.subject).id,
            "rule": each.rule,
            "amount": each.amount,
            "source": game.card(each.source),
        }
        for each in modifiers
        if (each.subject, each.rule) in counted
    ]
    game.note(
        "battle", game.player, character=game.character(attacker), target=game.character(defender) if defender else None,
        stat=counted[0][1], attack=power, defence=defence if defender else None, modifiers=used,
    )  # fmt: skip
