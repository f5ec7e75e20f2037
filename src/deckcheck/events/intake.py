"""An event's input: a folder or zip of lists, or a form's export; and its roster."""

import os
import re
import stat
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from deckcheck.events.form import ColumnChoices, find_table, read_form
from deckcheck.events.outputs import own_files
from deckcheck.events.submissions import EventSize, Intake, Submission, list_text
from deckcheck.files import DECK_LIMIT, ROW_LIMIT, SHEET_LIMIT, Document, File, is_zip, read_bytes, too_large
from deckcheck.files.folders import files_in, is_litter, readable_name
from deckcheck.model import InputError, located, refuse
from deckcheck.model.failures import reading
from deckcheck.text import tidy


class _Member(NamedTuple):
    """A file of a folder or zip."""

    name: str
    size: int
    read: Callable[[], bytes]


def read_event(file: File, choices: ColumnChoices, not_lists: Collection[Path] = ()) -> Intake:
    """`not_lists` are the rules file and the roster, which may lie among the lists."""
    with located(file.name):
        if file.is_folder:
            return _from_files(_folder(Path(file.name), not_lists), choices)
        data = file.read(SHEET_LIMIT)
        if isinstance(data, bytes) and is_zip(data) and (files := _zipped(data)) is not None:
            return _from_files(files, choices)
        table = find_table(Document(data), choices)
        if not table:
            raise refuse("event.not-a-form")
        return read_form(table, choices)


def _folder(folder: Path, not_lists: Collection[Path]) -> list[_Member]:
    paths = files_in(folder)
    written = [own for parent in {path.parent for path in paths} for own in own_files(parent)]
    skipped = {os.path.realpath(path) for path in (*not_lists, *written)}

    def read(path: Path) -> bytes:
        with reading():
            if not stat.S_ISREG(path.stat().st_mode):  # a pipe would wait for ever
                raise refuse("file.missing")
        return read_bytes(path, SHEET_LIMIT)

    return [
        _Member(
            readable_name(path.relative_to(folder).as_posix()),
            os.path.getsize(path) if os.path.isfile(path) else 0,
            partial(read, path),
        )
        for path in paths
        if os.path.realpath(path) not in skipped
    ]


def _zipped(data: bytes) -> list[_Member] | None:
    """None if the zip is really a workbook or another document."""
    from deckcheck.files.archives import contents, member_name, open_zip, read_member

    archive = open_zip(data, SHEET_LIMIT)
    if contents(archive) != "zip":
        return None
    named = sorted(((member_name(member), member) for member in archive.infolist()), key=lambda each: each[0])
    return [
        _Member(name, member.file_size, partial(read_member, archive, member))
        for name, member in named
        if not name.endswith("/") and not any(is_litter(part) for part in name.split("/") if part.strip("."))
    ]


def _from_files(files: Sequence[_Member], choices: ColumnChoices) -> Intake:
    if not files:
        raise refuse("event.no-lists")
    if len(files) > ROW_LIMIT:
        raise refuse("file.too-many-rows", most=ROW_LIMIT)
    name, size, read = files[0]
    if len(files) == 1 and name.lower().endswith((".csv", ".tsv", ".xlsx")):
        if size > SHEET_LIMIT:
            raise too_large(SHEET_LIMIT)
        if table := find_table(Document(read()), choices):
            return read_form(table, choices)
    # A file over a list's limit is never read, so one photo cannot stop the run.
    if sum(size for _, size, _ in files if size <= DECK_LIMIT) > SHEET_LIMIT:
        raise too_large(SHEET_LIMIT)
    size_so_far = EventSize()
    return Intake([_submission(file, size_so_far) for file in files])


def _submission(member: _Member, size_so_far: EventSize) -> Submission:
    name, size, read = member
    file = PurePosixPath(name).name
    player = tidy(re.sub(r"(?<=.)(?:\.txt)?\.[A-Za-z][A-Za-z0-9]{1,4}$", "", file)) or file
    try:
        if size > DECK_LIMIT:
            picture = re.search(r"\.(?:jpe?g|png|heic|webp|gif|bmp)$", file, re.IGNORECASE)
            raise refuse("file.picture") if picture else too_large(DECK_LIMIT)
        text = list_text(read())
    except InputError as error:
        text = error.with_traceback(None)
    return Submission(player, name, size_so_far.counted(text))
