"""The files in a folder or a zip."""

import os
import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckcheck.events.manifest import KEPT, MANIFEST, Manifest
from deckcheck.files import ROW_LIMIT, SHEET_LIMIT, File, is_zip, read_bytes
from deckcheck.files.folders import files_in, is_litter, readable_name
from deckcheck.model import refuse
from deckcheck.model.failures import reading


class Member(NamedTuple):
    name: str  # from the top of the folder or zip
    size: int
    read: Callable[[], bytes]
    path: Path | None = None


def members_of(source: File) -> list[Member] | None:
    """Without system files and an event's own outputs. None if it is neither a folder nor a zip of files."""
    members = None
    if source.is_folder:
        members = _in_folder(Path(source.name))
    elif isinstance(data := source.read(SHEET_LIMIT), bytes) and is_zip(data):
        members = _in_zip(data)
    if members is None:
        return None
    if len(members) > ROW_LIMIT:
        raise refuse("file.too-many-rows", most=ROW_LIMIT)
    outputs = {
        each.name.removesuffix(MANIFEST) + name
        for each in members
        if each.name.endswith(MANIFEST)
        for name in (MANIFEST, *Manifest.parse(each.read()).digests)
    }
    return [each for each in members if each.name not in outputs and KEPT not in each.name.split("/")]


def _in_folder(folder: Path) -> list[Member]:
    paths = files_in(folder)
    manifests = [parent / MANIFEST for parent in {path.parent for path in paths}]
    return [
        Member(
            readable_name(path.relative_to(folder).as_posix()),
            os.path.getsize(path) if os.path.isfile(path) else 0,
            partial(_read, path),
            path,
        )
        for path in (*paths, *filter(os.path.isfile, manifests))
    ]


def _read(path: Path) -> bytes:
    with reading():
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe would wait for ever
            raise refuse("file.missing")
    return read_bytes(path, SHEET_LIMIT)


def _in_zip(data: bytes) -> list[Member] | None:
    """None if the zip is really a workbook or another document."""
    from deckcheck.files.archives import contents, member_name, open_zip, read_member

    archive = open_zip(data, SHEET_LIMIT)
    if contents(archive) != "zip":
        return None
    named = sorted(((member_name(member), member) for member in archive.infolist()), key=lambda each: each[0])
    return [
        Member(name, member.file_size, partial(read_member, archive, member))
        for name, member in named
        if not name.endswith("/")
        and not any(is_litter(part) for part in name.split("/") if part.strip(".") and part != MANIFEST)
    ]
