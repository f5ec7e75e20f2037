"""An event's sources, in any mix: forms' exports, folders, zips and single lists."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from deckcheck.decklist import Judge, ListText
from deckcheck.events.intake.columns import find_table, options_for
from deckcheck.events.intake.form import read_form
from deckcheck.events.intake.members import Member, members_of
from deckcheck.events.intake.name_columns import AS_SENT
from deckcheck.events.intake.submissions import EventSize, Form, Intake, Submission, list_text, shown_name
from deckcheck.events.intake.times import read_time
from deckcheck.events.options import Options
from deckcheck.files import DECK_LIMIT, SHEET_LIMIT, UNNAMED, Document, File, Table, too_large
from deckcheck.legality import player_key
from deckcheck.model import CatalogueError, InputError, Phrase, located, refuse, say
from deckcheck.text import tidy

TABLES = (".csv", ".tsv", ".xlsx")
_RULES = (".toml", ".conf")
_PICTURE = re.compile(r"\.(?:jpe?g|png|heic|webp|gif|bmp)$", re.IGNORECASE)


@dataclass(eq=False)
class _Source:
    file: File
    size: EventSize
    is_export: bool = False  # it holds one form, and nothing else
    tables: list[tuple[str, Table]] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)
    submissions: list[Submission] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # rules or event files that lie among the lists


def read_sources(
    saved: Sequence[File], new: Sequence[File], options: Options, judge: Judge, not_lists: Sequence[File] = ()
) -> Intake:
    """New sources add to the saved ones, but a fresh download takes the place of its older export."""
    reader = _Reader(options, judge, not_lists)
    added = reader.sources(new)
    places = {_place(each.file) for each in added}
    is_downloaded = any(each.is_export for each in added)
    saved = [each for each in saved if _place(each) not in places and not (is_downloaded and _is_gone(each))]
    kept = reader.sources(saved)
    reader.read_forms([*kept, *added])
    sources = [each for each in kept if not any(_is_newer(other, each) for other in added)] + added
    forms = [form for each in sources for form in each.forms]
    submissions = list(_without_repeats([each for source in sources for each in source.submissions]))
    if not forms and not submissions:
        with located(sources[0].file.name if sources else ""):
            raise refuse("event.no-lists")
    for each in submissions:
        if each.form and each.form is not forms[0]:
            each.source = f"{each.form.name}:{each.source}"
    unused = [name for each in sources for name in each.unused]
    notes: list[Phrase] = [say("event.unused-files", names=unused[:5])] if unused else []
    return Intake(tuple(each.file for each in sources), forms, submissions, notes)


def _place(file: File) -> object:
    return os.path.realpath(file.name) if file.is_on_disk else file


def _is_gone(file: File) -> bool:
    return (
        file.is_on_disk and file.name.lower().endswith((*TABLES, ".zip")) and not os.path.lexists(file.name)
    )


def _sending(row: Submission) -> tuple[object, ...]:
    """Who sent it and when, however the export writes times."""
    written = read_time(row.time)
    clocks = (
        frozenset(each.replace(microsecond=0) for each in written.readings.values()) if written else row.time
    )
    return player_key(row.name), player_key(row.email), clocks


def _is_newer(new: _Source, old: _Source) -> bool:
    """Whether it is a later download of one form: with the same questions and players, and an answer in common."""
    if not (new.is_export and old.is_export) or new.forms[0].headers != old.forms[0].headers:
        return False
    before, after = ({player_key(each.name) for each in source.submissions} for source in (old, new))
    shared = set(map(_sending, old.submissions)) & set(map(_sending, new.submissions))
    return before <= after and bool(shared or not before)


def _without_repeats(submissions: Sequence[Submission]) -> Iterator[Submission]:
    """A row that stands in two exports was sent once."""
    has_several_forms = len({each.form for each in submissions} - {None}) > 1
    first_in: dict[tuple[object, ...], Form] = {}
    for each in submissions:
        if (
            not (has_several_forms and each.form)
            or first_in.setdefault((*_sending(each), each.stamp), each.form) is each.form
        ):
            yield each


class _Reader:
    def __init__(self, options: Options, judge: Judge, not_lists: Sequence[File]) -> None:
        self._options = options
        self._judge = judge
        self._skipped = set(map(_place, not_lists))

    def sources(self, files: Sequence[File]) -> list[_Source]:
        """A file that is named twice, or that also lies in one of the folders, is read once."""
        size = EventSize()
        sources = [_Source(file, size) for file in {_place(each): each for each in files}.values()]
        self._skipped |= set(map(_place, files))
        for source in sources:
            with located(source.file.name):
                members = members_of(source.file)
                if members is None:
                    self._take_file(source)
                else:
                    self._take_members(source, members)
        return sources

    def read_forms(self, sources: Sequence[_Source]) -> None:
        games = [self._judge.game] if self._judge.game else list(self._judge.library.games.values())
        every = [table for source in sources for _, table in source.tables]
        for source in sources:
            for name, table in source.tables:
                with located(name):
                    form, rows = read_form(
                        name, table, options_for(table, every, self._options), games, source.size
                    )
                source.forms.append(form)
                source.submissions += rows

    def _take_file(self, source: _Source) -> None:
        # Named the same however its path was typed, so that a saved event opens as it was.
        name, data = PurePath(source.file.name).as_posix(), source.file.read(SHEET_LIMIT)
        is_table = name.lower().endswith(TABLES)
        try:
            table = find_table(Document(data), self._options, is_alone=not name.lower().endswith(".txt"))
        except InputError:
            if is_table or name == UNNAMED:
                raise
            table = None
        if table:
            source.tables, source.is_export = [(name, table)], True
            return
        text = list_text(data) if len(data) <= DECK_LIMIT else _too_large(name)
        if name == UNNAMED or (is_table and not self._is_plain_list(text)):
            raise refuse("event.not-a-form")
        source.submissions.append(self._submission(name, source.size.counted(text)))

    def _is_plain_list(self, text: ListText | InputError) -> bool:
        """Any other table is rather a form whose headers are not known, or the wrong file."""
        report = self._judge.check(text) if isinstance(text, ListText) else None
        return bool(report and report.cards and not report.unread)

    def _take_members(self, source: _Source, members: Sequence[Member]) -> None:
        members = [
            each for each in members if not each.path or os.path.realpath(each.path) not in self._skipped
        ]
        source.unused = [each.name for each in members if each.name.lower().endswith(_RULES)]
        members = [each for each in members if not each.name.lower().endswith(_RULES)]
        # Any other file over a list's limit is never read, so one photo cannot stop the run.
        if (
            sum(each.size for each in members if each.size <= DECK_LIMIT or _may_be_export(each))
            > SHEET_LIMIT
        ):
            raise too_large(SHEET_LIMIT)
        for member in members:
            if _may_be_export(member) and (table := self._table_in(member, is_alone=len(members) == 1)):
                source.tables.append((member.name, table))
                source.is_export = len(members) == 1 and not member.path
                continue
            try:
                text = list_text(member.read()) if member.size <= DECK_LIMIT else _too_large(member.name)
            except InputError as error:
                text = error.with_traceback(None)
            source.submissions.append(self._submission(member.name, source.size.counted(text)))

    def _table_in(self, member: Member, *, is_alone: bool) -> Table | None:
        """Among other files, one that cannot be read is only that player's problem."""
        try:
            if not member.name.lower().endswith(".zip"):
                return find_table(Document(member.read()), self._options, is_alone=is_alone)
            inner = members_of(File(member.name, member.read())) or []
            is_export = (
                len(inner) == 1 and inner[0].name.lower().endswith(TABLES) and inner[0].size <= SHEET_LIMIT
            )
            return self._table_in(inner[0], is_alone=is_alone) if is_export else None
        except InputError as error:
            if is_alone or isinstance(error, CatalogueError):
                raise
            return None

    def _submission(self, name: str, text: ListText | InputError) -> Submission:
        file = PurePath(name).name
        player = tidy(re.sub(r"(?<=.)(?:\.txt)?\.[A-Za-z][A-Za-z0-9]{1,4}$", "", file)) or file
        is_public = self._options.public_column.lower() == AS_SENT
        return Submission(player, name, text, public_name=shown_name(player) if is_public else "")


def _may_be_export(member: Member) -> bool:
    return member.name.lower().endswith((*TABLES, ".zip"))


def _too_large(name: str) -> InputError:
    return refuse("file.picture") if _PICTURE.search(name) else too_large(DECK_LIMIT)
