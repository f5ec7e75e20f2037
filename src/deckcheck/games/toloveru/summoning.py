"""The turn's summon, and what it costs in tributes."""

from itertools import combinations

from deckcheck.effects.pending import Pending
from deckcheck.engine import Action
from deckcheck.games.reading import total
from deckcheck.games.toloveru import terms
from deckcheck.games.toloveru.faces import leaves_room, summon_of, tributes_of
from deckcheck.games.toloveru.playmat import Playmat


def summons(game: Playmat, seat: int) -> list[Action]:
    actions: list[Action] = []
    if not game.lineup.has_usual_summons:
        for card in dict.fromkeys(game.hand[seat]):
            # A rule may depend on who is summoned.
            trial = game.copy()
            trial.newcomer = card
            actions += _changed_summons(trial, seat, card)
    elif not game.summons:
        ways = game.lineup.summons(game.field[seat])
        for card in dict.fromkeys(game.hand[seat]):
            actions += ways[card]
    return actions


def _changed_summons(game: Playmat, seat: int, card: int) -> list[Action]:
    """A player may always give the printed number of tributes, even where fewer would do."""
    face, field, modifiers = game.faces[card], game.field[seat], game.modifiers()
    if game.summons > total(modifiers, seat, terms.EXTRA_SUMMON) or total(modifiers, seat, terms.NO_SUMMON):
        return []
    namesake = next((place for place, piece in enumerate(field) if game.faces[piece].name == face.name), None)
    own = game.always_on(face.in_hand, Pending((), seat, card, always_on=True))
    needed = face.level - 1 - total(modifiers + own, card, terms.FEWER_TRIBUTES)
    worths = {
        place: 2 if total(modifiers, piece, terms.DOUBLE_TRIBUTE) else 1
        for place, piece in enumerate(field)
        if not total(modifiers, piece, terms.NO_TRIBUTE)
    }
    return [
        summon_of(card, places)
        for size in range(face.level)
        for places in combinations(worths, size)
        if sum(map(worths.__getitem__, places)) >= needed and leaves_room(len(field), namesake, places)
    ]


def summon(game: Playmat, action: Action) -> None:
    seat, (_, card, places) = game.player, action
    tributes = tributes_of(action, game.field[seat]) if places else ()
    for piece in tributes:
        game.send_to_discard(piece, "tributed", terms.TRIBUTED)
    game.leave_hand(seat, card)
    piece = game.newcomer = game.enter(seat, card)
    game.summons += 1
    if game.log is not None:
        game.note("summoned", seat, character=game.character(piece))
    if game.lineup.has_triggers:
        for happening in (terms.SUMMONED, terms.NORMAL_SUMMONED, *[terms.TRIBUTE_SUMMONED] * bool(tributes)):
            game.set_off(happening, seat, piece)
