"""Where cards are kept: a SQLite file, or memory. All that changes the file goes through SQLModel."""

from deckcheck.catalogue.reader import Catalogue, default_path
from deckcheck.catalogue.store import WHOLE_SET, Editor, Store

__all__ = ["WHOLE_SET", "Catalogue", "Editor", "Store", "default_path"]
