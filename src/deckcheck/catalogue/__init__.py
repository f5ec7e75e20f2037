"""The SQLite catalogue. Reading needs only sqlite3; `writer` and `setup` bring in SQLModel and Alembic."""

from deckcheck.catalogue.reader import Catalogue, default_path

__all__ = ["Catalogue", "default_path"]
