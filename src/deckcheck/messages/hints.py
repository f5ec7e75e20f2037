"""The "did you mean" for a misspelt key, filter or verb."""

from collections.abc import Iterable

from deckcheck.messages.phrases import Label, Phrase, say
from deckcheck.text import fold


def closest(word: str, choices: Iterable[str]) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    best = process.extractOne(
        word[:100], list(choices), scorer=OSA.normalized_similarity, processor=fold, score_cutoff=0.5
    )
    return best[0] if best else None


def _is_typo(word: str, choice: str) -> bool:
    """One slip in a short word or two in a long one, or the start of the choice."""
    from rapidfuzz.distance import OSA

    typed, meant = fold(word), fold(choice)
    slips = OSA.distance(typed, meant)
    return slips <= min(len(typed), len(meant), 8) // 4 or (len(typed) >= 3 and meant.startswith(typed))


def hint(word: str, choices: Iterable[str | Label], *, typos_only: bool = False) -> Phrase:
    """Names the nearest choice, if one is near in either language, and all of them.

    Among many short choices some will be half alike by chance, which `typos_only` leaves out.
    """
    choices = list(choices)
    spelt = {
        spelling: choice
        for choice in choices
        for spelling in (choice if isinstance(choice, Label) else [choice])
    }
    near = closest(word, [each for each in spelt if not typos_only or _is_typo(word[:100], each)])
    return (
        say("rules.did-you-mean", near=spelt[near], all=choices) if near else say("rules.one-of", all=choices)
    )
