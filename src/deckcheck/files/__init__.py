"""Bytes to text or rows, within limits, and back to files."""

from deckcheck.files.decoding import decode, is_zip
from deckcheck.files.limits import DECK_LIMIT, FOR_A_LIST, ROW_LIMIT, SHEET_LIMIT, too_large
from deckcheck.files.reading import read_bytes
from deckcheck.files.saving import csv_bytes, plain_cell
from deckcheck.files.sources import UNNAMED, File
from deckcheck.files.tables import Document, Row, Table
from deckcheck.files.writing import write_file, write_files

__all__ = [
    "DECK_LIMIT",
    "FOR_A_LIST",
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
    "write_files",
]
