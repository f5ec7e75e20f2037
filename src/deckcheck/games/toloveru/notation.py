"""ToLOVEる's effect verbs, and which timing may use which."""

from deckcheck.effects import Step, Verb, Vocabulary, parse
from deckcheck.effects.parser import clauses, mistake
from deckcheck.legality import bundled_games
from deckcheck.model import Card, Phrase, refuse, say

_STAT = Verb("signed", target=True, duration=True, standing=True)
VOCABULARY = Vocabulary(
    bundled_games()["toloveru"],
    verbs={
        "draw": Verb("number", "me"),
        "discard": Verb("cards", "me", cost=True),
        "search": Verb("number", filters=True),
        "recover": Verb("cards", filters=True),
        "damage": Verb("number", "opponent"),
        "heal": Verb("number", "me"),
        "life": Verb("number", cost=True),
        "atk": _STAT,
        "def": _STAT,
        "doki2": _STAT,
        "destroy": Verb(target=True, cost=True),
        "return": Verb(target=True, cost=True),
        "summon": Verb("number", filters=True, words=("from hand", "from deck", "from discard")),
        "control": Verb(target=True, duration=True),
        "forbid": Verb(target=True, duration=True, standing=True),
        "negate": Verb(),
        "look at trouble": Verb(),
        "discard trouble": Verb(who="opponent"),
        "win": Verb(),
        "draw game": Verb(),
    },
    filters=("name", "sex", "level", "atk", "def", "doki2"),
    quantities=("life", "hand", "deck", "discard", "field"),
    states=("turn",),
    end_phase=True,
)
TIMINGS = {
    "character": ("own-main", "opponent-main", "both-main", "draw-phase", "auto"),
    "trouble": ("own-main", "opponent-main", "both-main", "opponent-battle"),
}


def compile_effect(card: Card) -> tuple[Step, ...]:
    steps, timing = parse(card.effect, VOCABULARY), str(card.stats.get("timing", ""))
    if (steps or timing) and timing not in TIMINGS[card.kind]:
        raise refuse("effect.needs-timing", all=TIMINGS[card.kind])
    for number, (clause, step) in enumerate(zip(clauses(card.effect), steps, strict=True), 1):
        if cause := _fault(step, card.kind, timing):
            raise mistake(number, clause, cause)
    return steps


def _fault(step: Step, kind: str, timing: str) -> Phrase | None:
    if step.verb == "life" and not step.cost:
        return say("effect.life-is-cost")
    if step.target == "self" and kind == "trouble":
        return say("effect.no-self")
    in_battle = timing == "opponent-battle" and not step.later
    if (step.verb == "negate" and not in_battle) or (
        step.target in ("attacker", "defender") and timing != "opponent-battle"
    ):
        return say("effect.only-in-battle")
    if timing == "auto" and step.verb != "if" and not step.later:
        standing = [name for name, verb in VOCABULARY.verbs.items() if verb.standing]
        if step.verb not in standing or step.duration or step.target not in ("self", "all"):
            return say("effect.not-standing", all=[*standing, "at end"])
    return None
