"""Cards as the Crush Gear engine needs them, compiled once."""

from collections.abc import Sequence
from dataclasses import replace

from deckcheck.deal import Deck
from deckcheck.effects import Step
from deckcheck.engine import PICK, Action
from deckcheck.games.crushgear.board import TYPES, Endings, card_moves
from deckcheck.games.crushgear.clash import BOOSTS, NO_STRENGTH, Strength, added, boost
from deckcheck.games.crushgear.notation import VOCABULARY, compile_effect
from deckcheck.games.duel import Numbering, Pile, Steps, gate_of

MOVE, ATTACK, DEFENCE = 1, 2, 4
NO_TYPE = -1
EQUIP, PLAY = PICK + 1, PICK + 2

_TIMINGS = {"move": MOVE, "attack": ATTACK, "defence": DEFENCE, "battle": ATTACK | DEFENCE}
_CHOICES = ("discard", "remove", "recover")


class Face:
    __slots__ = (
        "auto",
        "card",
        "gate",
        "moves",
        "plans",
        "setting",
        "slot",
        "steps",
        "strength",
        "timing",
        "type",
    )

    def __init__(self, number: int, numbering: Numbering) -> None:
        self.card = card = numbering.cards[number]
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
        # By pose: the action that plays it in the move step, if there is one.
        self.plans: list[tuple[Action, ...]] = [
            ((EQUIP, number, 0),)
            if self.setting
            else ((PLAY, number, 0),)
            if self.moves and self.moves[pose]
            else ()
            for pose in range(36)
        ]


class Kit(dict[int, "Kit"]):
    """A gear with its working settings. Indexed by a card, it gives the kit once that card is added to the row."""

    __slots__ = ("_faces", "_gear", "autos", "strength", "type", "working")

    def __init__(self, faces: Sequence[Face], gear: int, working: Pile) -> None:
        self._faces, self._gear, self.working = faces, gear, working
        self.autos: tuple[Steps, ...] = ()  # automatic effects that depend on more than who attacks
        self.strength = [NO_STRENGTH, NO_STRENGTH]  # defending, attacking
        for face in (faces[card] for card in (gear, *working)):
            if face.type != NO_TYPE:
                self.type = face.type  # the newest decides
            fixed = all(map(_is_fixed, face.auto))
            self.autos += () if fixed else (face.auto,)
            for attacking in (0, 1):
                self.strength[attacking] = added(self.strength[attacking], face.strength)
                for step in face.auto if fixed else ():
                    if step.verb in BOOSTS:
                        self.strength[attacking] = added(
                            self.strength[attacking], boost(step.verb, step.amount)
                        )
                    elif (step.words[0] == "attacking") != attacking:
                        break

    def __missing__(self, card: int) -> "Kit":
        """Of the settings for one slot only the oldest works."""
        faces = self._faces
        works = faces[card].setting and all(faces[each].slot != faces[card].slot for each in self.working)
        kit = self[card] = Kit(faces, self._gear, (*self.working, card)) if works else self
        return kit

    def __eq__(self, other: object) -> bool:
        return self is other


class Faces:
    """Both players' cards. The goldfish dummy is a second player with a gear and nothing else."""

    def __init__(self, decks: Sequence[Deck], dummy: bool) -> None:
        self.numbering = Numbering(decks)
        self.dummy = dummy
        self.faces = [Face(number, self.numbering) for number in range(len(self.numbering.cards))]
        self.gears = [aside[0] for aside in self.numbering.asides]
        self.bare = [Kit(self.faces, gear, ()) for gear in self.gears]


def _is_fixed(step: Step) -> bool:
    return step.who in ("", "me") and (step.verb != "if" or step.words[0] in VOCABULARY.states)
