"""Bytes to text or rows, within limits, and back to files."""

from deckcheck.files.reading import DECK_LIMIT, ROW_LIMIT, SHEET_LIMIT, read_bytes, too_large
from deckcheck.files.sniffing import decode, is_zip
from deckcheck.files.sources import UNNAMED, File
from deckcheck.files.tables import Document, Row, Table
from deckcheck.files.writing import csv_bytes, plain_cell, write_file

__all__ = [
    "DECK_LIMIT",
    "ROW_LIMIT",
    "SHEET_LIMIT",
    "UNNAMED",
    "Document",
    "File",
    "Row",
    "Table",
    "csv_bytes",
    "decode",
    "is_zip",
    "plain_cell",
    "read_bytes",
    "too_large",
    "write_file",
]
