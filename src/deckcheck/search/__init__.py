"""Exact and ranked look-up of cards."""

from deckcheck.search.exact import KEYS_VERSION, StoredKeys, search_keys
from deckcheck.search.shelf import Shelf, Shelves

__all__ = [
    "KEYS_VERSION",
    "Shelf",
    "Shelves",
    "StoredKeys",
    "search_keys",
]
