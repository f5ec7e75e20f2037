"""The event file: where the lists are, the options, and all that the judge has decided."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from deckcheck.events.decisions import SET_VERDICTS, Action, Decision
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality.toml_reader import Section
from deckcheck.model import InputError, located

# What the file may hold as a rules file does. The rulings always stand here.
RULES_KEYS = ("rulings", "aliases", "confirmed", "kinds")
_PATHS = ("lists", "rules", "roster", "out")
_EVENT_TABLE = re.compile(r"^\s*\[event\]", re.MULTILINE)


@dataclass(frozen=True)
class Options:
    """Each has the name of the command's option. One that was not given is empty."""

    lists: str = ""
    name: str = ""
    game: str = ""
    rules: str = ""
    ban: tuple[str, ...] = ()
    max_copies: int = 0
    strict: bool = False
    roster: str = ""
    deadline: str = ""
    out: str = ""
    emails: bool = False
    no_names: bool = False
    player_column: tuple[str, ...] = ()
    list_column: tuple[str, ...] = ()
    time_column: str = ""
    email_column: str = ""
    card_column: str = ""
    date_order: str = ""
    timezone: str = ""

    @property
    def given(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name))}

    def over(self, saved: "Options") -> "Options":
        """Bans add up. Any other option replaces the saved one."""
        return replace(replace(saved, **self.given), ban=tuple(dict.fromkeys(saved.ban + self.ban)))

    def as_saved(self, folder: Path) -> dict[str, object]:
        """Paths start from the file's own folder, so that the two can be moved together."""
        given = {name: list(each) if isinstance(each, tuple) else each for name, each in self.given.items()}
        return given | {name: _from(folder, str(given[name])) for name in _PATHS if name in given}


def _from(folder: Path, path: str) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another of Windows' drives
        return os.path.abspath(path)


class EventFile(NamedTuple):
    options: Options
    decisions: Sequence[Decision]
    rules: Mapping[str, object]

    @classmethod
    def parse(cls, text: str, name: str) -> "EventFile":
        with located(name):
            top = Section.parse(text).only("event", "decisions", *RULES_KEYS, required=["event"])
            options, players = _options(top.section("event"), Path(name).parent), top.section("decisions")
            decisions = [each for player in players.values for each in _decisions(players, player)]
            top.finish()
        return cls(options, decisions, {key: top.values[key] for key in RULES_KEYS if key in top.values})


def event_text(file: File) -> str | None:
    """The file's text if it is an event file. One that is named like one is taken for one, and so gets its errors."""
    is_named_so = file.name.lower().endswith(".toml")
    if file.is_folder or not (is_named_so or file.content is not None):
        return None
    try:
        with located(file.name):
            text = file.text(DECK_LIMIT)
    except InputError:
        if is_named_so:
            raise
        return None
    return text if is_named_so or _EVENT_TABLE.search(text) else None


def _options(section: Section, folder: Path) -> Options:
    section.only(*(each.name for each in fields(Options)), required=["lists"])
    values: dict[str, Any] = {
        each.name: section.texts(each.name) if each.default == () else section.get(each.name, each.default)
        for each in fields(Options)
    }
    section.count("max_copies", 0)
    return Options(
        **values | {name: os.path.normpath(folder / values[name]) for name in _PATHS if values[name]}
    )


def _decisions(players: Section, player: str) -> list[Decision]:
    actions, found = players.section(player).only(*Action), []
    for action in (each for each in Action if each in actions.values):
        needed = ["value"] if action in (Action.SAME_AS, Action.VERDICT) else []
        section = actions.section(action).only(
            "value", "time", "reason", "stamp", required=["stamp", *needed]
        )
        value = (
            section.choice("value", SET_VERDICTS) if action is Action.VERDICT else section.get("value", "")
        )
        time, reason, stamp = (section.get(key, "") for key in ("time", "reason", "stamp"))
        found.append(Decision(player, action, value, time, reason, stamp))
    return found


def as_saved(decision: Decision) -> dict[str, str]:
    saved = {
        "value": decision.value,
        "time": decision.time,
        "reason": decision.reason,
        "stamp": decision.stamp,
    }
    return {key: value for key, value in saved.items() if value}
