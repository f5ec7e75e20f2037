"""Cards as the ToLOVEる engine needs them, compiled once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from deckcheck.deal import Deck
from deckcheck.effects import Step
from deckcheck.engine import PICK, Action
from deckcheck.games.duel import Numbering, Steps, gate_of
from deckcheck.games.toloveru.notation import compile_effect
from deckcheck.text import fold

OWN_MAIN, OPPONENT_MAIN, OPPONENT_BATTLE, DRAW_PHASE = 1, 2, 4, 8
NO_DOKI2 = -1
FIELD_LIMIT = 3
SUMMON = PICK + 1

_TIMINGS = {
    "own-main": OWN_MAIN,
    "opponent-main": OPPONENT_MAIN,
    "both-main": OWN_MAIN | OPPONENT_MAIN,
    "opponent-battle": OPPONENT_BATTLE,
    "draw-phase": DRAW_PHASE,
}
_CHOICES = ("discard", "search", "recover", "summon")

# ATK, DEF, DOKI2 and whether it may attack.
Stats = tuple[int, int, int, bool]


def _summons(card: int, level: int) -> list[list[list[Action]]]:
    """The ways to summon a card, by characters on the field and by its namesake's place there (0 for none)."""

    def ways(size: int, namesake: int) -> list[Action]:
        if not level or size - (level - 1) >= FIELD_LIMIT:
            return []
        # Tributes leave first, so a namesake is no bar if it is one of them.
        tributes = [
            each for each in combinations(range(size), level - 1) if not namesake or namesake - 1 in each
        ]
        return [(SUMMON, card, sum(1 << place for place in places)) for places in tributes]

    return [[ways(size, namesake) for namesake in range(size + 1)] for size in range(FIELD_LIMIT + 1)]


class Face:
    __slots__ = (
        "at_end",
        "aura",
        "card",
        "gate",
        "level",
        "name",
        "owner",
        "stats",
        "steps",
        "summons",
        "timing",
    )

    def __init__(self, number: int, numbering: Numbering) -> None:
        self.card = card = numbering.cards[number]
        self.owner = numbering.owners[number]
        self.summons = _summons(number, card.stat("level"))
        self.name = fold(card.name)
        self.level = card.stat("level")
        doki2 = card.stat("doki2") if "doki2" in card.stats else NO_DOKI2
        self.stats: Stats = (card.stat("atk"), card.stat("def"), doki2, True)
        steps = numbering.bind(compile_effect(card), "character", _CHOICES) if card.effect else ()
        timing = str(card.stats.get("timing", ""))
        self.steps: Steps = () if timing == "auto" else steps
        self.timing = _TIMINGS[timing] if self.steps else 0
        self.gate = gate_of(self.steps)
        self.aura = _only([step for step in steps if not step.later]) if timing == "auto" else ()
        at_end = [replace(step, later=False) for step in steps if step.later or step.verb == "if"]
        self.at_end = _only(at_end) if timing == "auto" else ()


def _only(steps: Sequence[Step]) -> Steps:
    return tuple(steps) if any(step.verb != "if" for step in steps) else ()


class Faces:
    """Both players' cards. With one deck, the second player is the goldfish dummy."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.numbering = numbering = Numbering(decks)
        self.dummy = len(decks) == 1
        self.faces = [Face(number, numbering) for number in range(len(numbering.cards))]
        self.has_replies = any(face.timing & OPPONENT_MAIN for face in self.faces)
        self.has_draw_effects = any(face.timing & DRAW_PHASE for face in self.faces)
        self.has_auras = any(face.aura for face in self.faces)
        self.has_end_effects = any(face.at_end for face in self.faces)
