"""Check, search and simulate card-game decks. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["Card", "InputError", "Problem", "Report", "__version__", "find_cards", "to_json", "validate"]

if TYPE_CHECKING:
    from deckcheck.api import Card, InputError, Problem, Report, find_cards, to_json, validate


def __getattr__(name: str) -> object:
    # Lazy, so that a command pays only for the modules it uses.
    if name not in __all__:
        raise AttributeError(f"module 'deckcheck' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("deckcheck.api"), name)
