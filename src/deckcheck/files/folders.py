"""The files of a folder that a person put there."""

import os
from pathlib import Path

from deckcheck.model import refuse, say

_LITTER = frozenset(("__macosx", "thumbs.db", "desktop.ini"))


def is_litter(name: str) -> bool:
    """What systems and editors leave behind. A player's name may start with a dot, so `.x.txt` is kept."""
    hidden = name.startswith(".") and not name.lower().endswith((".txt", ".csv", ".tsv", ".xlsx"))
    return hidden or name.lower() in _LITTER or name.startswith(("._", "~$"))


def files_in(folder: Path) -> list[Path]:
    """In order of name, with those of subfolders."""

    def fail(error: OSError) -> None:
        raise refuse("file.in", path=str(error.filename), cause=say("file.cannot-read", cause=error.strerror))

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [Path(parent, name) for name in names if not is_litter(name)]
    return sorted(found)
