"""A ToLOVEる view, its choices and its events, in words."""

from collections.abc import Sequence

from deckcheck.engine import Action, Event
from deckcheck.games import effect_words, telling
from deckcheck.games.blanks import has_unplayed_text
from deckcheck.games.lineup import BLANK
from deckcheck.games.toloveru.battle import ATTACK, DOKI
from deckcheck.games.toloveru.faces import NO_DOKI2, SUMMON, tributes_of
from deckcheck.games.toloveru.notation import VOCABULARY
from deckcheck.games.toloveru.playmat import DIRECT, NO_CARD, Character
from deckcheck.games.toloveru.rules import BATTLE, BEFORE_SUMMON, MAIN, SEAT, TROUBLE_CARD, USE, Rules
from deckcheck.messages import Voice
from deckcheck.model import Phrase, say


def _character(view: Rules, piece: int) -> Phrase:
    face = view.faces[piece]
    stats = view.stats(piece, view.modifiers()) if view.is_on_field(piece) else face.stats
    if not face.level:
        return say("play.just", card=face.card)
    marks = [
        *([say("play.doki2", n=stats.doki2)] if stats.doki2 != NO_DOKI2 else []),
        *([say("play.has-effect")] if face.card.effect else []),
        *([say("play.has-unplayed-text")] if has_unplayed_text(face.card) else []),
        *([] if stats.may_attack else [say("play.cannot-attack")]),
    ]
    return say(
        "play.character", card=face.card, level=face.level, atk=stats.atk, defence=stats.defence, marks=marks
    )


def _option(view: Rules, piece: int) -> Phrase:
    side = (
        ""
        if not view.is_on_field(piece)
        else say("play.mine" if piece in view.field[view.to_move] else "play.theirs")
    )
    return say("play.whose-card", whose=side, card=_character(view, piece))


def describe(view: Rules, action: Action) -> Phrase:
    kind, subject, target = action
    seat = view.to_move
    if view.pending:
        return telling.describe_pick(view.pending, action, VOCABULARY, lambda piece: _option(view, piece))
    if kind == SUMMON:
        tributes = list(map(view.card, tributes_of(action, view.field[seat])))
        return say(
            "play.tribute-summon" if tributes else "play.summon",
            card=_character(view, subject),
            tributes=tributes,
        )
    if kind == USE:
        card = view.card(view.trouble[seat] if subject == TROUBLE_CARD else subject)
        return say(
            "play.use-trouble" if subject == TROUBLE_CARD else "play.use", card=card, does=effect_words(card)
        )
    if kind in (ATTACK, DOKI):
        modifiers = view.modifiers()
        stats, defence = view.stats(subject, modifiers), view.stats(target, modifiers).defence
        key = (
            "play.doki-attack"
            if kind == DOKI
            else "play.attack-directly"
            if target == DIRECT
            else "play.attack"
        )
        return say(
            key,
            card=view.card(subject),
            target=view.card(target),
            atk=stats.atk,
            doki2=stats.doki2,
            defence=defence,
        )
    if kind == SEAT:
        return say("play.go-first" if subject == seat else "play.go-second")
    passes = {MAIN: "play.end-main", BATTLE: "play.end-turn", BEFORE_SUMMON: "play.let-summon"}
    return say(passes.get(view.phase, "play.use-nothing"))


def picture(view: Rules, seat: int, names: Sequence[Phrase], voice: Voice) -> list[str]:
    lines = []
    for side in (1 - seat, seat):
        trouble: object = say("play.none" if view.trouble[side] == NO_CARD else "play.face-down")
        if view.trouble[side] > BLANK:
            card = view.card(view.trouble[side])
            trouble = say("play.unplayed", card=card) if has_unplayed_text(card) else card
        counts = {
            "hand": len(view.hand[side]),
            "deck": len(view.deck[side]),
            "discard": len(view.discard[side]),
        }
        key = "play.dummy-side" if view.is_dummy(side) else "play.toloveru-side"
        lines.append(voice(key, who=names[side], life=view.life[side], trouble=trouble, **counts))
        characters = [voice.word(_character(view, piece)) for piece in view.field[side]]
        lines += [f"    {each}" for each in characters or [voice("play.empty-field")]]
    lines += [voice("play.hand")] if view.hand[seat] else []
    return lines + [f"    {voice.word(_character(view, card))}" for card in view.hand[seat]]


def narrate(event: Event, names: Sequence[Phrase], hidden: bool) -> Phrase | None:
    values, key = event.values, event.type
    more: dict[str, object] = {
        name: telling.owned(value.card, names[value.seat])
        for name, value in values.items()
        if isinstance(value, Character)
    }
    if "character" in values:
        more["card"] = values["character"].card
    if event.type == "chose-seat":
        key = "chose-first" if values["first"] == event.seat else "chose-second"
    elif event.type == "attacked":
        key += f"-{values['kind']}"
    elif event.type == "damaged" and values["prevented"]:
        key += "-less"
    elif event.type == "battle" and values["target"] is None:
        return None  # the damage says it all
    return telling.narrate(event, names, VOCABULARY, key=key, hidden=hidden, **more)
