"""The "did you mean" for a misspelt key, filter or verb."""

from collections.abc import Iterable

from deckcheck.model import Label, Phrase, say
from deckcheck.text import fold


def closest(word: str, choices: Iterable[str]) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    best = process.extractOne(
        word[:100], list(choices), scorer=OSA.normalized_similarity, processor=fold, score_cutoff=0.5
    )
    return best[0] if best else None


def hint(word: str, choices: Iterable[str | Label]) -> Phrase:
    """Names the nearest choice, if one is near in either language, and all of them."""
    choices = list(choices)
    spelt = {
        spelling: choice
        for choice in choices
        for spelling in (choice if isinstance(choice, Label) else [choice])
    }
    near = closest(word, spelt)
    return (
        say("rules.did-you-mean", near=spelt[near], all=choices) if near else say("rules.one-of", all=choices)
    )
