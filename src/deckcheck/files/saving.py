"""Text as bytes that the user's own programs open rightly and safely."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")


def plain_cell(cell: str) -> str:
    """Undo the guard that `csv_bytes` puts before a cell that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Sequence[str | int]], delimiter: str = ",") -> bytes:
    """UTF-8 with a BOM, without which Japanese Excel reads cp932. No cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def saved_like(original: bytes, text: str) -> bytes:
    """UTF-8 with the original's line endings, and a BOM unless it was plain UTF-8, so its editor still reads it."""
    plain = original.decode(errors="replace").encode() == original and not original.startswith(
        codecs.BOM_UTF8
    )
    return (text.replace("\n", "\r\n") if b"\r" in original else text).encode(
        "utf-8" if plain else "utf-8-sig"
    )
