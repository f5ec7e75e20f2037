"""What an effect does, in words."""

from collections.abc import Sequence

from deckcheck.effects.steps import ALL, Criterion, Step
from deckcheck.model import Game, Phrase, say

_SIGNS = {"<=": "at-most", ">=": "at-least", "<": "under", ">": "over", ":": "exactly", "!=": "not"}


def _key(words: str) -> str:
    return words.replace(" ", "-")


def describe(steps: Sequence[Step], game: Game, *, standing: bool) -> Phrase:
    """A standing effect is always on, so it has no duration."""
    sentences = []
    for at, step in enumerate(steps):
        if step.verb != "if":
            sentences.append(_sentence(step, game, standing))
        else:
            opening = "and" if at and steps[at - 1].verb == "if" else "if"
            ending = "-more" if steps[at + 1].verb == "if" else ""
            sentences.append(say(f"effect.{opening}{ending}", what=_condition(step, game)))
    return say("effect.sentences", all=sentences)


def _sentence(step: Step, game: Game, standing: bool) -> Phrase:
    # A recovered card goes to the hand in one game and to the row in the other.
    verb = f"recover-{game.id}" if step.verb == "recover" else _key(step.verb)
    opening = "cost" if step.cost else "later" if step.later else "plain"
    if step.target:
        subject: Phrase | None = _target(step, game)
    else:
        subject = say(f"effect.{step.who}") if step.who not in ("", "me") else None
    timed = step.verb in _TIMED and not standing
    what = say(
        f"effect.do-{verb}{'-other' if subject and not step.target else ''}",
        n=step.amount,
        cards=say("effect.every-card") if step.amount == ALL else say("deck.cards", n=step.amount),
        subject=subject,
        which=_which(step.filters, game),
        words=[game.label(w) if w in game.words else say(f"effect.word-{_key(w)}") for w in step.words],
        duration=say(f"effect.{_key(step.duration or 'this turn')}") if timed else "",
    )
    return say(f"effect.{opening}", what=what)


_TIMED = frozenset(
    (
        "atk",
        "def",
        "doki2",
        "control",
        "forbid",
        "power",
        "fp",
        "sp",
        "add damage",
        "prevent",
        "push",
        "resist",
        "type",
    )
)


def _target(step: Step, game: Game) -> Phrase:
    if step.target not in ("some", "all"):
        return say(f"effect.{step.target}")
    other = say("effect.other") if step.other else ""
    return say(
        f"effect.{step.target}-{step.who}", n=step.count, other=other, which=_which(step.filters, game)
    )


def _which(filters: Sequence[Criterion], game: Game) -> Phrase | str:
    return say("effect.which", all=[_filter(each, game) for each in filters]) if filters else ""


def _filter(test: Criterion, game: Game) -> Phrase:
    if not test.values:
        return say(
            "effect.filter-number", field=game.label(test.field), test=_compared(test.sign, test.number)
        )
    named = test.field == "name"
    values = [say("effect.name", name=value) if named else game.label(value) for value in test.values]
    return say("effect.filter-is" if test.sign == ":" else "effect.filter-is-not", values=values)


def _compared(sign: str, number: int) -> Phrase:
    return say(f"effect.{_SIGNS[sign]}", n=number)


def _condition(step: Step, game: Game) -> Phrase:
    subject, sign, *values = step.words
    test = (
        _filter(Criterion(subject, sign, tuple(values)), game)
        if values
        else sign and _compared(sign, step.amount)
    )
    whose = say("effect.whose-me" if step.who == "me" else "effect.whose-opponent")
    return say(f"effect.if-{subject}", whose=whose, test=test, which=_which(step.filters, game))
