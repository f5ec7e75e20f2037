"""An event's options. Each has one name in the event file, in the library and on the command line."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from deckcheck.files import File
from deckcheck.legality.house import NAMES_FILE
from deckcheck.legality.toml_reader import Section
from deckcheck.messages import LANGUAGES

INPUTS = ("rules", "roster", "standings")  # one file each, where `lists` are several
_FOLDERS = ("out", "publish")


@dataclass(frozen=True)
class Options:
    """One that was not given is empty."""

    lists: tuple[File, ...] = ()
    name: str = ""
    game: str = ""
    rules: File | None = None
    ban: tuple[str, ...] = ()
    max_copies: int = 0
    strict: bool = False
    roster: File | None = None
    deadline: str = ""
    date_order: str = ""
    timezone: str = ""
    player_column: tuple[str, ...] = ()
    list_column: tuple[str, ...] = ()
    time_column: str = ""
    email_column: str = ""
    card_column: str = ""
    out: str = ""
    emails: bool = False
    lang: str = ""
    publish: str = ""
    standings: File | None = None
    public_column: str = ""
    no_names: bool = False

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> "Options":
        """Those of a call's arguments that are options, and were given."""
        return cls(**{each.name: _held(value) for each in fields(cls) if (value := values.get(each.name))})

    @classmethod
    def parse(cls, section: Section, folder: Path) -> "Options":
        """The event file's `[event]`, whose paths start from its `folder`."""
        section.only(*(each.name for each in fields(cls)))
        if isinstance(one := section.values.get("lists"), str):
            section = Section({**section.values, "lists": [one]}, section.path, section.faults)
        values: dict[str, Any] = {
            name: section.texts(name) if empty == () else section.get(name, "" if empty is None else empty)
            for name, empty in vars(cls()).items()
        }
        section.count("max_copies", 0)
        section.choice("lang", LANGUAGES)
        values["lists"] = [_file_in(folder, each) for each in values["lists"]]
        values |= {name: _file_in(folder, values[name]) for name in INPUTS if values[name]}
        values |= {name: os.path.normpath(folder / values[name]) for name in _FOLDERS if values[name]}
        return cls.among(values)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}

    @property
    def files(self) -> list[File]:
        return [*self.lists, *filter(None, (self.rules, self.roster, self.standings))]

    def over(self, saved: "Options") -> "Options":
        """Lists and bans add up. Any other option replaces the saved one."""
        merged = replace(saved, **self.given)
        return replace(merged, lists=saved.lists + self.lists, ban=tuple(dict.fromkeys(saved.ban + self.ban)))

    def as_saved(self, folder: Path) -> dict[str, object]:
        """Paths start from the file's own folder, so that the two can be moved together."""
        values: dict[str, Any] = {
            name: list(each) if isinstance(each, tuple) else each for name, each in self.given.items()
        }
        values |= {name: _from(folder, values[name].name) for name in INPUTS if name in values}
        values |= {name: _from(folder, values[name]) for name in _FOLDERS if name in values}
        if lists := [_from(folder, each.name) for each in self.lists]:
            values["lists"] = lists if len(lists) > 1 else lists[0]
        return values


def _held(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    return tuple(value) if isinstance(value, list) else str(value) if isinstance(value, Path) else value


def _file_in(folder: Path, path: str) -> File:
    """Stored event files name a file of learnt names that exists only if a name was learnt."""
    return File(os.path.normpath(folder / path), may_be_new=path.endswith(NAMES_FILE))


def _from(folder: Path, path: str) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another of Windows' drives
        return os.path.abspath(path)
