"""The few questions that set up an event file."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import deckcheck
from deckcheck import CheckedEvent, File, InputError
from deckcheck.cli.console import Console
from deckcheck.text import parted_cards, tidy

_YES = ("y", "yes", "はい")


class SetUp(NamedTuple):
    event: CheckedEvent
    file: str
    out: str


def _path(text: str) -> str:
    """Windows puts quotes around a file that is dragged onto a terminal."""
    return text.strip("\"'")


_QUESTIONS: dict[str, Callable[[str], object]] = {
    "name": str,
    "ban": parted_cards,
    "deadline": str,
    "roster": _path,
}


def set_up(console: Console, paths: list[str], event: CheckedEvent) -> SetUp | None:
    """None if the organizer declines or stops. An answer that cannot be used is asked for again."""
    console.line()
    if tidy(console.ask(console.voice("judge.offer")) or "").lower() not in _YES:
        return None
    options: dict[str, Any] = {}
    for key, read in _QUESTIONS.items():
        is_open = key != "deadline" or bool(event.columns.get("time"))  # a folder has no times
        while is_open:
            if (typed := console.ask(console.voice(f"judge.ask-{key}"))) is None:
                return None
            tried: dict[str, Any] = options | ({key: read(typed)} if typed else {})
            try:
                event = (
                    deckcheck.check_event(map(File, paths), db=console.catalogue, **tried) if typed else event
                )
                options, is_open = tried, False
            except InputError as error:
                console.lines(error.phrases)
    stem = re.sub(r"\W+", "-", options.get("name", "")).strip("-")[:40]
    stem = f"event-{stem}" if stem else "event"
    stems = (stem if n == 1 else f"{stem}-{n}" for n in range(1, 10**6))
    free = next(
        Path(each) for each in stems if not os.path.lexists(each) and not os.path.lexists(f"{each}.toml")
    )
    console.line()
    return SetUp(event, f"{free}.toml", str(free))
