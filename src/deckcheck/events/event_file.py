"""The event file: the options, the organizer's answers and the judge's decisions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckcheck.events.judging.decisions import SET_VERDICTS, Action, Decision
from deckcheck.events.options import Options
from deckcheck.events.toml_text import Edit, TomlText
from deckcheck.files import DECK_LIMIT, File
from deckcheck.legality.toml_reader import Section
from deckcheck.model import InputError, located

# The answers stand as they would in a rules file. The names hold for every list, and the rulings for one player's.
NAME_KEYS = ("aliases", "confirmed", "kinds")
ANSWER_KEYS = (*NAME_KEYS, "rulings")
USUAL_NAME = "cup.toml"
_EVENT_TABLE = re.compile(r"^\s*\[event\]", re.MULTILINE)


@dataclass(frozen=True)
class EventFile:
    """As it was last read. A change is saved at once if it lies on disk, and gives a new one."""

    file: File
    text: str
    event_table: Mapping[str, object]  # the options as they are written
    options: Options
    decisions: Sequence[Decision]
    answers: Mapping[str, Any]
    is_packed: bool = False  # it lies in a zip, where it cannot be changed

    @classmethod
    def parse(cls, file: File, text: str) -> "EventFile":
        with located(file.name):
            top = Section.parse(text).only("event", "decisions", *ANSWER_KEYS, required=["event"])
            options = Options.parse(top.section("event"), Path(file.name).parent)
            players = top.section("decisions")
            decisions = [each for player in players.values for each in _decisions(players, player)]
            top.finish()
        answers = {key: top.values[key] for key in ANSWER_KEYS if key in top.values}
        return cls(file, text, top.section("event").values, options, decisions, answers)

    @classmethod
    def read(cls, file: File) -> "EventFile | None":
        """None if it is no event file. One that is named like one is taken for one, and so gets its errors."""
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
        return cls.parse(file, text) if is_named_so or is_event_text(text) else None

    @classmethod
    def blank(cls, file: File, head: str) -> "EventFile":
        return cls.parse(file, f"{head}\n\n[event]\n")

    @property
    def names(self) -> dict[str, Any]:
        return {key: self.answers[key] for key in NAME_KEYS if key in self.answers}

    def writer(self) -> TomlText:
        """For a run of changes."""
        text = TomlText(self.text, self.file)
        text.refresh()
        return text

    def edited(self, edits: Sequence[Edit]) -> "EventFile":
        text = self.writer()
        text.change(edits)
        return self.parse(self.file, text.text)

    def edits_to(self, options: Options) -> list[Edit]:
        """Those that give it these options."""
        old, new = self.event_table, options.as_saved(Path(self.file.name).parent)
        return [
            Edit(("event", key), old.get(key), new.get(key))
            for key in {**new, **old}
            if old.get(key) != new.get(key)
        ]


def is_event_text(text: str) -> bool:
    return bool(_EVENT_TABLE.search(text))


def _decisions(players: Section, player: str) -> list[Decision]:
    actions, found = players.section(player).only(*Action), []
    for action in (each for each in Action if each in actions.values):
        needed = ["value"] if action in (Action.SAME_AS, Action.VERDICT, Action.CHOOSE) else []
        section = actions.section(action).only(
            "value", "time", "reason", "stamp", required=["stamp", *needed]
        )
        value = (
            section.choice("value", SET_VERDICTS) if action is Action.VERDICT else section.get("value", "")
        )
        time, reason, stamp = (section.get(key, "") for key in ("time", "reason", "stamp"))
        found.append(Decision(player, action, value, time, reason, stamp))
    return found


def decision_edits(old: Sequence[Decision], new: Sequence[Decision]) -> list[Edit]:
    """Those that take some decisions out, and put others in."""
    return [*(_insertion(each).reversed() for each in old), *map(_insertion, new)]


def _insertion(decision: Decision) -> Edit:
    saved = {key: getattr(decision, key) for key in ("value", "time", "reason", "stamp")}
    keys = ("decisions", decision.player, decision.action.value)
    return Edit(keys, None, {key: value for key, value in saved.items() if value})
