"""An event's input: a folder or zip of lists, or a form's export; and its roster."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from deckcheck.events.form import ColumnChoices, find_table, player_columns, read_form
from deckcheck.events.outputs import own_files
from deckcheck.events.submissions import Intake, Submission, list_text
from deckcheck.files import DECK_LIMIT, ROW_LIMIT, SHEET_LIMIT, Document, File, is_zip, read_bytes, too_large
from deckcheck.files.folders import files_in, is_litter
from deckcheck.legality import player_key
from deckcheck.model import InputError, located, refuse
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
        if not path.is_file():  # a pipe would wait for ever
            raise refuse("file.missing")
        return read_bytes(path, SHEET_LIMIT)

    return [
        _Member(
            path.relative_to(folder).as_posix(),
            path.stat().st_size if path.is_file() else 0,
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
    return Intake([_submission(*file) for file in files])


def _submission(name: str, size: int, read: Callable[[], bytes]) -> Submission:
    file = PurePosixPath(name).name
    player = tidy(re.sub(r"(?<=.)(?:\.txt)?\.[A-Za-z][A-Za-z0-9]{1,4}$", "", file)) or file
    try:
        if size > DECK_LIMIT:
            picture = re.search(r"\.(?:jpe?g|png|heic|webp|gif|bmp)$", file, re.IGNORECASE)
            raise refuse("file.picture") if picture else too_large(DECK_LIMIT)
        return Submission(player, name, list_text(read()))
    except InputError as error:
        return Submission(player, name, error.with_traceback(None))


def read_roster(file: File) -> list[str]:
    """Names one a line, or a table's name column. A name given twice is one player."""

    def score(cells: list[str]) -> int:
        # "Sample Player 1" is a name, although it holds a header's word.
        return sum(bool(_HEADER.fullmatch(tidy(cells[at]))) for at in player_columns(cells[:200])) and len(
            cells
        )

    with located(file.name):
        document = Document(file.read(SHEET_LIMIT))
        if table := document.table(score):
            column = player_columns(table.header.cells)[0]
            names = [row.cell(column) for row in table.rows if row.cells != table.header.cells]
        else:
            names = [_name_in(line) for line in document.lines() if not tidy(line).startswith(("#", "※"))]
        if len(names) > ROW_LIMIT:
            raise refuse("file.too-many-rows", most=ROW_LIMIT)
    return list(
        {player_key(name): " ".join(name.split()) for name in reversed(names) if player_key(name)}.values()
    )[::-1]


_HEADER = re.compile(
    r"(?:(?:full|your|player'?s?|nick|handle) ?)?names?|players?|handle|お?名前|氏名|ニックネーム|ハンドル(?:ネーム)?"
    r"|(?:プレ[イー]ヤー|選手|参加者)(?:名|氏名|ネーム)?",
    re.IGNORECASE,
)


def _name_in(line: str) -> str:
    """The line without the seat number or e-mail address that a headerless table puts beside the name."""
    cells = re.split(r"(?<=[,\t])", re.sub(r"^\s*(?:\d{1,4}[.．)）:：]|[・•*-] |・)\s*", "", line))
    kept = [
        cell for cell in cells if len(cells) == 1 or not re.fullmatch(r"[\d\s,]*|\S+@\S+\s*", cell.strip())
    ]
    return "".join(kept).split("\t")[0].strip(' ,"')
