"""A path to its bytes, within a limit."""

import os
import sys
from pathlib import Path

from deckcheck.model import InputError, refuse

MB = 1024 * 1024
DECK_LIMIT = MB
SHEET_LIMIT = 100 * MB
ROW_LIMIT = 200_000


def too_large(limit: int) -> InputError:
    return refuse("file.too-large", mb=limit // MB)


def read_bytes(path: str | Path, limit: int) -> bytes:
    """The whole file, or standard input for `-`."""
    if str(path) == "-":
        data = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    elif str(path).lower().startswith(("http://", "https://")):
        raise refuse("file.link")
    else:
        data = _read_file(path, limit)
    if len(data) > limit:
        raise too_large(limit)
    return data


def _read_file(path: str | Path, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise too_large(limit)
            # A pipe reports no size.
            return file.read((size or limit) + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise refuse("file.missing") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):
            raise refuse("file.folder") from None
        raise refuse("file.cannot-read", cause=getattr(error, "strerror", None) or str(error)) from None
