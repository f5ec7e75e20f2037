"""Outputs lose nobody's work, and private ones never lie where a public page is."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from deckcheck.events.manifest import KEPT, MANIFEST, digest
from deckcheck.files import File, write_files
from deckcheck.model import refuse
from deckcheck.model.failures import writing
from deckcheck.printing import CHECKER_MARK, MARK

PUBLIC_PAGE = "index.html"
_SEAL = b"<!-- sealed "


def content_of(path: str | Path) -> bytes | None:
    """None unless it is a plain file."""
    if not os.path.isfile(path):
        return None
    with writing(Path(path)), open(path, "rb") as file:
        return file.read()


def place_to_keep(folder: Path, name: str) -> Path:
    """For a copy of a file that is about to be replaced. No earlier copy is replaced in turn."""
    first = folder / KEPT / name
    places = (first if n == 1 else first.with_stem(f"{first.stem} ({n})") for n in count(1))
    return next(each for each in places if not os.path.lexists(each))


def write_page(path: Path, page: bytes, subject: str, keep_in: Path) -> Path | None:
    """Replaces the untouched page about the same subject. Any other of deckcheck's is kept, and its place returned."""
    old = content_of(path)
    if old is not None and (MARK not in old or CHECKER_MARK in old):
        raise refuse("event.not-ours", path=str(path))
    if old is None or old == _sealed(old.rpartition(_SEAL)[0], subject):
        File(str(path)).write(_sealed(page, subject), replace=True)
        return None
    kept = place_to_keep(keep_in, path.name)
    write_files([(kept, old), (path, _sealed(page, subject))])
    return kept


def _sealed(page: bytes, subject: str) -> bytes:
    return b"%s%s%s -->\n" % (page, _SEAL, digest(page + subject.encode(errors="replace")).encode())


def require_not_public(folder: Path) -> None:
    """For the results, which are kept from any site's folder."""
    if os.path.lexists(folder / PUBLIC_PAGE):
        raise refuse("public.public-folder", path=str(folder))
    require_no_page_above(folder)


def require_no_page_above(folder: Path) -> None:
    """A page's folder is put on the web whole, with all that lies under it."""
    real = Path(os.path.realpath(folder))
    for page in (each / PUBLIC_PAGE for each in (real, *real.parents)):
        if os.access(page, os.R_OK) and MARK in (content_of(page) or b""):
            raise refuse("public.public-folder", path=str(page.parent))


def require_not_private(folder: Path, private: Iterable[str] = ()) -> None:
    """It may hold no event's results, and none of the `private` files and folders."""
    top = Path(os.path.realpath(folder))
    has_results = any(MANIFEST in names for _, _, names in os.walk(folder))
    if has_results or any(Path(os.path.realpath(each)).is_relative_to(top) for each in private):
        raise refuse("public.private-folder", path=str(folder))
