"""A ToLOVEる view and its choices, in words."""

from collections.abc import Sequence

from deckcheck.engine import PICK, Action
from deckcheck.games import effect_words
from deckcheck.games.duel import BLANK
from deckcheck.games.toloveru.faces import NO_DOKI2, SUMMON, Stats
from deckcheck.games.toloveru.playmat import CARD, NO_CARD, SERIAL
from deckcheck.games.toloveru.rules import ATTACK, BATTLE, DOKI, MAIN, SEAT, USE, Rules
from deckcheck.messages import Voice
from deckcheck.model import Phrase, say


def _character(view: Rules, piece: int) -> Phrase:
    face = view.faces[piece & CARD]
    stats: Stats = view.stats(piece, view.modifiers()) if piece >= SERIAL else face.stats
    marks = [
        *([say("play.doki2", n=stats[2])] if stats[2] != NO_DOKI2 else []),
        *([say("play.has-effect")] if face.card.effect else []),
        *([] if stats[3] else [say("play.cannot-attack")]),
    ]
    return say(
        "play.character", card=face.card, level=face.level, atk=stats[0], defence=stats[1], marks=marks
    )


def describe(view: Rules, action: Action) -> Phrase:
    kind, subject, detail = action
    seat = view.to_move
    if kind == PICK and view.job:
        step = view.job[0][view.job[4]]
        whose = say("play.theirs" if subject in view.field[1 - seat] else "play.mine") if step.target else ""
        verb = "change" if step.verb in ("atk", "def", "doki2") else step.verb
        option = say("play.whose-card", whose=whose, card=_character(view, subject))
        return say(f"play.pick-{verb}", card=option, stat=step.verb.upper(), n=step.amount)
    if kind == SUMMON:
        tributes = [view.card(piece) for place, piece in enumerate(view.field[seat]) if detail >> place & 1]
        return say(
            "play.tribute-summon" if tributes else "play.summon",
            card=_character(view, subject),
            tributes=tributes,
        )
    if kind == USE:
        card = view.card(subject or view.trouble[seat])
        return say("play.use" if subject else "play.use-trouble", card=card, does=effect_words(card))
    if kind in (ATTACK, DOKI):
        modifiers = view.modifiers()
        atk, _, doki2, _ = view.stats(subject, modifiers)
        key = "play.doki-attack" if kind == DOKI else "play.attack" if detail else "play.attack-directly"
        defence = view.stats(detail, modifiers)[1]
        return say(
            key, card=view.card(subject), target=view.card(detail), atk=atk, doki2=doki2, defence=defence
        )
    if kind == SEAT:
        return say("play.go-first" if subject == seat else "play.go-second")
    return say({MAIN: "play.end-main", BATTLE: "play.end-turn"}.get(view.phase, "play.use-nothing"))


def picture(view: Rules, seat: int, names: Sequence[Phrase], voice: Voice) -> list[str]:
    lines = []
    for side in (1 - seat, seat):
        trouble = view.trouble[side]
        shown = (
            view.card(trouble)
            if trouble > BLANK
            else say("play.none" if trouble == NO_CARD else "play.face-down")
        )
        counts = {
            "hand": len(view.hand[side]),
            "deck": len(view.deck[side]),
            "discard": len(view.discard[side]),
        }
        dummy = side and view.lineup.dummy
        key = "play.dummy-side" if dummy else "play.toloveru-side"
        lines.append(voice(key, who=names[side], life=view.life[side], trouble=shown, **counts))
        characters = [voice.word(_character(view, piece)) for piece in view.field[side]]
        lines += [f"    {each}" for each in characters or [voice("play.empty-field")]]
    lines += [voice("play.hand")] if view.hand[seat] else []
    return lines + [f"    {voice.word(_character(view, card))}" for card in view.hand[seat]]
