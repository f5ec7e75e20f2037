"""Crush Gear's effect verbs, and which timing may use which."""

from deckcheck.effects import Step, Verb, Vocabulary, parse
from deckcheck.effects.parser import clauses, mistake
from deckcheck.games.crushgear.board import STEPS, TYPES
from deckcheck.legality import bundled_games
from deckcheck.model import Card, Phrase, refuse, say

_POWER = Verb("signed", "me", duration=True, standing=True)
_DAMAGE = Verb("number", duration=True, standing=True)
_FORCE = Verb(duration=True, standing=True)
VOCABULARY = Vocabulary(
    bundled_games()["crushgear"],
    verbs={
        "move": Verb(words=tuple(STEPS), many=True),
        "power": _POWER,
        "fp": _POWER,
        "sp": _POWER,
        "add damage": _DAMAGE,
        "prevent": _DAMAGE,
        "push": _FORCE,
        "resist": _FORCE,
        "damage": Verb("number", "opponent"),
        "remove": Verb("cards", "me", filters=True, cost=True),
        "recover": Verb("cards", filters=True),
        "draw": Verb("number", "me"),
        "discard": Verb("cards", "me", cost=True),
        "type": Verb(who="me", words=TYPES, duration=True),
    },
    filters=("name", "slot"),
    quantities=("life", "hand", "deck", "discard", "settings", "type"),
    states=("attacking", "defending"),
)
TIMINGS = {"gear": ("auto",), "setting": ("auto", "equip"), "action": ("move", "attack", "defence", "battle")}


def compile_effect(card: Card) -> tuple[Step, ...]:
    steps, timing = parse(card.effect, VOCABULARY), str(card.stats.get("timing", ""))
    if (steps or timing) and timing not in TIMINGS[card.kind]:
        raise refuse("effect.needs-timing", all=TIMINGS[card.kind])
    for number, clause in enumerate(clauses(card.effect), 1):
        if cause := _fault(steps[:number], timing, last=number == len(steps)):
            raise mistake(number, clause, cause)
    return steps


def _fault(steps: tuple[Step, ...], timing: str, *, last: bool) -> Phrase | None:
    """What is wrong with the last of these steps."""
    step, verbs = steps[-1], [each.verb for each in steps]
    moves = verbs.count("move")
    acted = any(verb != "if" for verb in verbs)
    if moves > (timing == "move") or (
        timing == "move" and not moves and (last or (step.verb == "if" and acted))
    ):
        return say("effect.one-move")
    if step.verb == "if":
        outside = step.words[0] in VOCABULARY.states and timing in ("move", "equip")
        return say("effect.no-attack-yet") if outside else None
    standing = [name for name, verb in VOCABULARY.verbs.items() if verb.standing]
    if timing == "auto" and (step.verb not in standing or step.duration):
        return say("effect.not-standing", all=standing)
    return None
