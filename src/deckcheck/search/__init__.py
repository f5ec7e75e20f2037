"""Exact and ranked look-up of cards."""

from deckcheck.search.hints import closest, hint
from deckcheck.search.shelf import KEYS_VERSION, Library, Shelf, name_keys, sound_keys

__all__ = ["KEYS_VERSION", "Library", "Shelf", "closest", "hint", "name_keys", "sound_keys"]
