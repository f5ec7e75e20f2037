"""Cards as the Crush Gear engine needs them, compiled once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from deckcheck.deal import Deck
from deckcheck.effects import Step
from deckcheck.games.crushgear.board import TYPES, Endings, card_moves
from deckcheck.games.crushgear.clash import BOOSTS, NO_STRENGTH, Strength, added, boost
from deckcheck.games.crushgear.notation import VOCABULARY, compile_effect
from deckcheck.games.duel import Numbering, Pile, Steps, gate_of
from deckcheck.model import Card

MOVE, ATTACK, DEFENCE = 1, 2, 4
NO_TYPE = -1

_TIMINGS = {"move": MOVE, "attack": ATTACK, "defence": DEFENCE, "battle": ATTACK | DEFENCE}
_CHOICES = ("discard", "remove", "recover")


class Face:
    __slots__ = ("auto", "card", "gate", "moves", "setting", "slot", "steps", "strength", "timing", "type")

    def __init__(self, card: Card, numbering: Numbering) -> None:
        self.card = card
        self.setting = card.kind == "setting"
        self.slot = str(card.stats.get("slot", ""))
        self.type = TYPES.index(str(card.stats["type"])) if "type" in card.stats else NO_TYPE
        self.strength: Strength = (card.stat("fp"), card.stat("sp"), 0, 0, 0, 0, 0)
        steps = numbering.bind(compile_effect(card), "setting", _CHOICES) if card.effect else ()
        steps = tuple(replace(step, count=1) if step.verb == "move" else step for step in steps)
        timing = str(card.stats.get("timing", ""))
        self.auto: Steps = steps if timing == "auto" else ()
        self.steps: Steps = () if timing == "auto" else steps
        self.timing = _TIMINGS.get(timing, 0) if steps else 0
        self.gate = gate_of(self.steps)
        self.moves: Endings = next((card_moves(step.words) for step in steps if step.verb == "move"), ())


class Kit(NamedTuple):
    """A gear with its working settings."""

    type: int
    working: Pile
    strength: tuple[Strength, Strength]  # defending, attacking
    autos: tuple[Steps, ...]  # automatic effects that depend on more than that


class Hand(NamedTuple):
    """What a hand holds, by when it can be played."""

    distinct: Pile
    settings: Pile
    by_timing: dict[int, Pile]


class Faces:
    """Both players' cards. The goldfish dummy is a second player with a gear and nothing else."""

    def __init__(self, decks: Sequence[Deck], dummy: bool) -> None:
        self.numbering = Numbering(decks)
        self.dummy = dummy
        self.faces = [Face(card, self.numbering) for card in self.numbering.cards]
        self.gears = [aside[0] for aside in self.numbering.asides]
        self.kit = lru_cache(maxsize=1024)(self._kit)
        self.hand = lru_cache(maxsize=2048)(self._hand)
        self._assembled = lru_cache(maxsize=1024)(self._assemble)

    def _hand(self, cards: Pile) -> Hand:
        faces, distinct = self.faces, tuple(dict.fromkeys(cards))
        timed = {
            when: tuple([c for c in distinct if faces[c].timing & when]) for when in (MOVE, ATTACK, DEFENCE)
        }
        return Hand(distinct, tuple([card for card in distinct if faces[card].setting]), timed)

    def _kit(self, seat: int, face_up: Pile) -> Kit:
        """Of the settings for one slot only the oldest works, and the newest type decides."""
        oldest: dict[str, int] = {}
        for card in face_up:
            if self.faces[card].setting:
                oldest.setdefault(self.faces[card].slot, card)
        return self._assembled(seat, tuple(oldest.values()))

    def _assemble(self, seat: int, working: Pile) -> Kit:
        gear = self.faces[self.gears[seat]]
        gear_type, autos = gear.type, []
        strengths = [NO_STRENGTH, NO_STRENGTH]
        for face in (gear, *(self.faces[card] for card in working)):
            gear_type = gear_type if face.type == NO_TYPE else face.type
            fixed = all(map(_is_fixed, face.auto))
            autos += [] if fixed else [face.auto]
            for attacking in (0, 1):
                strength = added(strengths[attacking], face.strength)
                for step in face.auto if fixed else ():
                    if step.verb in BOOSTS:
                        strength = added(strength, boost(step.verb, step.amount))
                    elif (step.words[0] == "attacking") != attacking:
                        break
                strengths[attacking] = strength
        return Kit(gear_type, working, (strengths[0], strengths[1]), tuple(autos))


def _is_fixed(step: Step) -> bool:
    return step.who in ("", "me") and (step.verb != "if" or step.words[0] in VOCABULARY.states)
