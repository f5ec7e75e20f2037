"""The files of a folder that a person put there."""

import os
from pathlib import Path

from deckcheck.files.limits import ROW_LIMIT
from deckcheck.model import refuse, say
from deckcheck.model.failures import why

_LITTER = frozenset(("__macosx", "thumbs.db", "desktop.ini"))


def is_litter(name: str) -> bool:
    """What systems and editors leave behind. A player's name may start with a dot, so `.x.txt` is kept."""
    hidden = name.startswith(".") and not name.lower().endswith((".txt", ".csv", ".tsv", ".xlsx"))
    return hidden or name.lower() in _LITTER or name.startswith(("._", "~$"))


def readable_name(name: str) -> str:
    """A zip from Japanese Windows, unpacked on another system, leaves names in cp932."""
    try:
        name.encode()
    except UnicodeEncodeError:
        return os.fsencode(name).decode("cp932", "replace")
    return name


def files_in(folder: Path) -> list[Path]:
    """In order of name, with those of subfolders."""

    def fail(error: OSError) -> None:
        raise refuse("file.in", path=str(error.filename), cause=say("file.cannot-read", why=why(error)))

    found = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not is_litter(name)]
        found += [Path(parent, name) for name in names if not is_litter(name)]
        if len(found) > ROW_LIMIT:
            raise refuse("file.too-many-rows", most=ROW_LIMIT)
    return sorted(found)
