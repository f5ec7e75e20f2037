"""Cards that an engine plays with less than is printed on them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from deckcheck.effects.filters import NAME, is_called
from deckcheck.effects.steps import walk
from deckcheck.games import effect_of
from deckcheck.model import Card
from deckcheck.model.columns import NOTHING
from deckcheck.text import tidy

# A setting's text often only repeats its columns: `FP+1。` or `タイプをスピンに変更する。`
_COLUMNS_IN_WORDS = re.compile(
    r"""
    [fs]p \s* (?:を|が)? \s* [+-] \s* [0-9]+ (?:する)?
    | (?:ギアの)? タイプを? .{1,8}? に (?:変更|なる|する|変える) (?:する)?
    | (?:change\s)? type \s* (?:becomes|to|is|:)? \s* (?:neutral|spin|dash)
    | and | [\W_]
    """,
    re.VERBOSE | re.IGNORECASE,
)


def _works_by_its_columns(card: Card) -> bool:
    return card.kind == "setting" and any(card.stats.get(name) for name in ("fp", "sp", "type"))


def has_unplayed_text(card: Card) -> bool:
    """It says that it does something, but has no effect code."""
    texts = [
        tidy(text)
        for text in (card.text, card.text_en)
        if tidy(text).lower() not in NOTHING and not card.effect
    ]
    if _works_by_its_columns(card):
        return any(_COLUMNS_IN_WORDS.sub("", text) for text in texts)
    return bool(texts)


def is_blank(card: Card) -> bool:
    return not card.effect and (has_unplayed_text(card) or not _works_by_its_columns(card))


def names_without_card(cards: Iterable[Card], others: Sequence[Card]) -> list[tuple[Card, str]]:
    """Each name that one of the cards' effects asks for, and that none of the others has."""

    @cache
    def is_borne(name: str) -> bool:
        return any(is_called(other.names, name) for other in others)

    found = []
    for card in cards:
        steps = walk(effect_of(card)) if card.effect else ()
        tests = [
            test for step in steps for each in step.filters for test in each.criteria if test.field == NAME
        ]
        found += [(card, name) for test in tests for name in test.values if not is_borne(name)]
    return list(dict.fromkeys(found))
