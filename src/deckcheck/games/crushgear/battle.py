"""How an attack ends."""

from deckcheck.games.crushgear import board, terms
from deckcheck.games.crushgear.arena import Arena
from deckcheck.games.crushgear.board import OFF, PARTS, heading_of, opposite, part_hit, part_of, shifted
from deckcheck.games.crushgear.clash import Blow, clash, powers
from deckcheck.games.table import SEATS

_COUNTED_ON = {board.FRONT: terms.FP, board.SIDE: terms.SP}


def goes_ahead(game: Arena) -> bool:
    """An attack has no result if it was negated, or if a card has moved a gear out of the cell."""
    return bool(game.attack and not game.attack.negated and game.gears_meet())


def fight(game: Arena) -> None:
    """The forced move comes before the damage is paid."""
    seat, other = game.player, 1 - game.player
    strengths = game.strengths()
    recoil, blow = clash(*strengths, game.entry, game.pose[other])
    if game.log is not None:
        _note_fight(game)
    if game.lineup.has_triggers:
        _set_off(game, powers(*strengths, game.entry, game.pose[other]), {seat: recoil, other: blow})
    heading = heading_of(game.entry)
    if recoil.is_forced:
        force(game, seat, opposite(heading), "bounced")
    if blow.is_forced:
        force(game, other, heading, "pushed")
    for each in () if game.fallen else SEATS:
        damage, prevented, _ = recoil if each == seat else blow
        if damage or prevented:
            game.hurt(each, damage, "attack", prevented)
    game.check_losses()


def force(game: Arena, seat: int, heading: int, event: str) -> None:
    """Facing does not change."""
    for _ in range(1 + min(2, game.degree(1 - seat, terms.PUSH_FURTHER))):
        pose = shifted(game.pose[seat], heading)
        if pose == OFF:
            if not game.degree(seat, terms.SAFE_FROM_RING_OUT):
                game.leave_field(seat, "ring-out")
            return
        game.pose[seat] = pose
        if game.log is not None:
            game.note(event, seat, pose=board.named(pose))


def _set_off(game: Arena, both_powers: tuple[int, int], blows: dict[int, Blow]) -> None:
    attack, defence = both_powers
    for seat, margin in ((game.player, attack - defence), (1 - game.player, defence - attack)):
        game.set_off(
            terms.WINS if margin > 0 else terms.LOSES if margin < 0 else terms.TIES, seat, amount=abs(margin)
        )
        dealt = blows[1 - seat]
        if dealt.damage:
            game.set_off(terms.DEALS_DAMAGE, seat, amount=dealt.damage)
        if dealt.is_forced:
            game.set_off(terms.PUSHES, seat)
            game.set_off(terms.PUSHED, 1 - seat)


def _note_fight(game: Arena) -> None:
    seat, other, modifiers = game.player, 1 - game.player, game.modifiers()

    def side(each: int, part: int) -> dict[str, object]:
        gear, *settings = (game.faces[card] for card in game.kit[each].cards)
        stat = _COUNTED_ON.get(part)
        found = [(face.card, stat, face.card.stat(stat)) for face in settings] if stat else []
        found += [
            (game.card(change.source), change.rule, change.amount)
            for change in modifiers
            if change.subject == each and change.rule in (stat, terms.POWER)
        ]
        return {
            "side": PARTS[part],
            "base": gear.card.stat(stat) if stat else 0,
            "modifiers": [{"source": card, "rule": rule, "amount": n} for card, rule, n in found if n],
            "power": game.strength(each, modifiers).on(part),
        }

    attacker, defender = side(seat, part_of(game.entry)), side(other, part_hit(game.pose[other], game.entry))
    game.note("battle", seat, attacker=attacker, defender=defender)
