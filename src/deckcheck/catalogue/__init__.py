"""Where cards are kept: a SQLite file, or memory. Only `writer` and `setup` bring in SQLModel and Alembic."""

from deckcheck.catalogue.reader import Catalogue, default_path
from deckcheck.catalogue.store import WHOLE_SET, Editor, Store

__all__ = ["WHOLE_SET", "Catalogue", "Editor", "Store", "default_path"]
