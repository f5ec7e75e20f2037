"""Frozen cards, games, decks and problems."""

from deckcheck.messages import Label, Phrase, say
from deckcheck.model.cards import OWN_SET, PRACTICE, Card, exact_name_id, name_id
from deckcheck.model.decks import MAIN, NO_LIMIT, Counted, Doubt, Edits, Problem, Severity, Verdict
from deckcheck.model.errors import CatalogueError, InputError, in_file, located, refuse
from deckcheck.model.game import (
    CopyRule,
    CountRule,
    FilterCountRule,
    Filters,
    ForbidRule,
    Game,
    Series,
    ShareRule,
    Stat,
    Zone,
    values_in,
)

__all__ = [
    "MAIN",
    "NO_LIMIT",
    "OWN_SET",
    "PRACTICE",
    "Card",
    "CatalogueError",
    "CopyRule",
    "CountRule",
    "Counted",
    "Doubt",
    "Edits",
    "FilterCountRule",
    "Filters",
    "ForbidRule",
    "Game",
    "InputError",
    "Label",
    "Phrase",
    "Problem",
    "Series",
    "Severity",
    "ShareRule",
    "Stat",
    "Verdict",
    "Zone",
    "exact_name_id",
    "in_file",
    "located",
    "name_id",
    "refuse",
    "say",
    "values_in",
]
