"""The events and choices that both games have, in words."""

from collections.abc import Callable, Sequence
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.pending import Pending
from deckcheck.effects.steps import CHOOSE, MAY, ONE, Amount, Step
from deckcheck.effects.vocabulary import Vocabulary
from deckcheck.effects.wording import Wording, describe
from deckcheck.engine import PASS, Action, Event, subject_of
from deckcheck.games import effect_words
from deckcheck.games.blanks import has_unplayed_text
from deckcheck.games.verbs import YES
from deckcheck.messages import has_wording
from deckcheck.model import Card, Phrase, say

YOU = say("play.you")
_SILENT = ("set-up", "phase", "passed", "ended", "took-effect")  # the lines around them say it all


def owned(card: Card, name: Phrase) -> Phrase:
    shown: object = card if card.id else say("play.blank-card")
    return say("play.yours", card=shown) if name == YOU else say("play.someones", who=name, card=shown)


def whose(name: Phrase) -> Phrase:
    return say("play.your") if name == YOU else say("play.possessive", who=name)


def does(card: Card) -> Phrase | str:
    """What a card does, or that its text is not played."""
    return effect_words(card) or (say("play.text-not-played") if has_unplayed_text(card) else "")


def narrate(event: Event, names: Sequence[Phrase], vocabulary: Vocabulary, /, **more: Any) -> Phrase | None:
    """`more` replaces values that the game words in its own way, and may give the `key`."""
    values: dict[str, Any] = {"who": names[event.seat], "whose": whose(names[event.seat]), **event.values}
    if event.type in _SILENT:
        return None
    if event.type == "changed":
        return _change(event, names, vocabulary, more.get("character"))
    key = more.pop("key", event.type)
    if "owner" in values:
        owner = names[values["owner"]]
        values |= {"owner": owner, "owners": whose(owner)}
    if "zone" in values:
        values["zone"] = say(f"play.zone-{values['zone']}")
    if "card" in values:
        values |= {"own_card": owned(values["card"], values.get("owner", names[event.seat]))}
        values["card"] = values["card"] if values["card"].id else say("play.blank-card")
    if "cards" in values:
        values["n"] = len(values["cards"])
        values["cards"] = [card if card.id else say("play.blank-card") for card in values["cards"]]
    if event.type == "coin":
        key += f"-{values['side']}"
    if event.type == "chose" and values["among"] == MAY:
        key += "-yes" if values["branch"] == YES + 1 else "-no"
    is_hidden = event.secret and more.pop("hidden", False) and has_wording(f"play.{key}-hidden")
    return say(f"play.{key}{'-hidden' * is_hidden}", **values | more)


def _change(
    event: Event, names: Sequence[Phrase], vocabulary: Vocabulary, character: Phrase | None
) -> Phrase | None:
    """As the effect itself is worded, with the real subject and amount, after the card that did it."""
    values = event.values
    name = max(
        (each for each in vocabulary.verb if f"{values['rule']} ".startswith(f"{each} ")), key=len, default=""
    )
    if not name or not vocabulary.verb[name].standing:
        return None  # its own event tells it
    verb, words = vocabulary.verb[name], tuple(values["rule"].removeprefix(name).split())
    player = names[values.get("player", event.seat)]
    who = "" if character else kw.ME if player == YOU else kw.OPPONENT
    amount = Amount(values["amount"]) if verb.takes.amount else ONE
    step = Step(verb, amount, who, words=words, duration=values["duration"])
    subject = character or (owned(values["card"], player) if "card" in values else player)
    what = Wording(vocabulary).deed(step, subject=subject, whose=whose(player))
    return say("play.changed", source=values["source"], what=what)


def describe_pick(
    effect: Pending, action: Action, vocabulary: Vocabulary, subject: Callable[[int], object]
) -> Phrase:
    """One answer to the choice that an effect waits for."""
    step, option = effect.step, subject_of(action)
    assert step
    if action == PASS:
        return say("play.pick-no-more")
    if step.verb.name in (MAY, CHOOSE):
        branch = step.branches[option]
        if step.verb.name == MAY and option != YES:
            return say("play.pick-decline", instead=describe(branch, vocabulary) if branch else "")
        return say("play.pick-branch", n=option + 1, does=describe(branch, vocabulary))
    key = step.verb.says.replace("effect.do-", "play.pick-")
    if has_wording(key):
        return say(key, card=subject(option))
    return say("play.pick-for", card=subject(option), does=describe((step,), vocabulary))
