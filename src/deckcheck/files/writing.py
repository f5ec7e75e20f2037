"""Files that are written whole or not at all, and CSV that Excel opens safely."""

import codecs
import contextlib
import csv
import io
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from deckcheck.model import refuse
from deckcheck.text.patterns import lazy

_FORMULA = lazy(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")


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


def write_file(path: Path, data: bytes, *, replace: bool) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".deckcheck-{os.getpid()}.tmp")
    try:
        if target.exists() and not (replace and target.is_file()):
            raise refuse("file.exists", path=str(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise refuse("file.cannot-write", path=str(path), cause=error.strerror) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
