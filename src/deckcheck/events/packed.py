"""A whole event in one zip or folder: its event file, the files that this names, and its results."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckcheck.events.event_file import EventFile, is_event_text
from deckcheck.events.intake.members import members_of
from deckcheck.events.options import INPUTS
from deckcheck.files import DECK_LIMIT, SHEET_LIMIT, File, too_large
from deckcheck.model import located

RESULTS = "results/"


def packed_event(source: File) -> tuple[EventFile, dict[str, File]] | None:
    """The event file, and the others by name. None if the source holds anything else, such as further lists."""
    with located(source.name):
        members = {each.name: each for each in members_of(source) or () if not each.name.startswith(RESULTS)}
        texts = {
            name: each.read().decode("utf-8-sig", "replace")
            for name, each in members.items()
            if name.endswith(".toml") and "/" not in name and each.size <= DECK_LIMIT
        }
        names = [name for name, text in texts.items() if is_event_text(text)]
        if len(names) != 1:
            return None
        data = members.pop(names[0]).read()
        event = EventFile.parse(File(names[0], data), File(names[0], data).text())
        if not members or not members.keys() <= {each.name for each in event.options.files}:
            return None
        if source.is_folder:
            return EventFile.parse(File(str(Path(source.name, names[0]))), event.text), {}
        if sum(each.size for each in members.values()) > SHEET_LIMIT:
            raise too_large(SHEET_LIMIT)
        return event, {name: File(name, each.read()) for name, each in members.items()}


def with_files(event: EventFile, held: Mapping[str, File]) -> EventFile:
    """The event file of a zip, naming the files that came with it and none on disk."""

    def inside(file: File) -> File:
        return held.get(file.name) or File(file.name, b"", file.may_be_new)

    options = event.options
    inputs: dict[str, Any] = {name: inside(file) for name in INPUTS if (file := getattr(options, name))}
    options = replace(options, lists=tuple(map(inside, options.lists)), out="", publish="")
    return replace(event, options=replace(options, **inputs), is_packed=True)
