"""Frozen cards, games, decks and problems."""

from deckcheck.model.cards import OWN_SET, PRACTICE, Card, name_id
from deckcheck.model.decks import NO_LIMIT, Counted, Entry, Problem, Severity, Verdict
from deckcheck.model.game import CopyRule, CountRule, Game, Series, Stat
from deckcheck.model.phrases import CatalogueError, InputError, Label, Phrase, located, refuse, say

__all__ = [
    "NO_LIMIT",
    "OWN_SET",
    "PRACTICE",
    "Card",
    "CatalogueError",
    "CopyRule",
    "CountRule",
    "Counted",
    "Entry",
    "Game",
    "InputError",
    "Label",
    "Phrase",
    "Problem",
    "Series",
    "Severity",
    "Stat",
    "Verdict",
    "located",
    "name_id",
    "refuse",
    "say",
]
