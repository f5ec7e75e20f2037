"""Exact and ranked look-up of cards."""

from deckcheck.search.exact import KEYS_VERSION, StoredKeys, search_keys
from deckcheck.search.hints import closest, hint
from deckcheck.search.shelf import Shelf, Shelves

__all__ = [
    "KEYS_VERSION",
    "Shelf",
    "Shelves",
    "StoredKeys",
    "closest",
    "hint",
    "search_keys",
]
