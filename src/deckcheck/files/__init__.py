"""Bytes to text or rows, within limits, and back to files."""

from deckcheck.files.reading import DECK_LIMIT, ROW_LIMIT, SHEET_LIMIT, read_bytes, read_text, too_large
from deckcheck.files.sniffing import decode, is_zip
from deckcheck.files.tables import Document, Row, Table
from deckcheck.files.writing import csv_bytes, plain_cell, saved_like, write_file

__all__ = [
    "DECK_LIMIT",
    "ROW_LIMIT",
    "SHEET_LIMIT",
    "Document",
    "Row",
    "Table",
    "csv_bytes",
    "decode",
    "is_zip",
    "plain_cell",
    "read_bytes",
    "read_text",
    "saved_like",
    "too_large",
    "write_file",
]
