"""The private results: the table, the report, and each player's message or receipt."""

import re
from collections.abc import Iterable, Iterator, Sequence

from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.results import EventResults
from deckcheck.events.manifest import MESSAGES, RECEIPTS, REPORT, TABLE
from deckcheck.events.output.letters import letter
from deckcheck.events.output.report import render
from deckcheck.files import csv_bytes
from deckcheck.files.writing import DEVICE_NAME
from deckcheck.messages import Voice
from deckcheck.text import printable


def file_stem(name: str) -> str:
    """A name that every system takes for a plain file's."""
    stem = re.sub(r'[<>:"/\\|?*]', "_", printable(name))[:60].strip(" .") or "_"
    return f"_{stem}" if DEVICE_NAME.match(stem) or stem.startswith(("-", "~")) else stem


def _table(results: EventResults, letters: dict[Entry, str], voice: Voice) -> Iterator[Sequence[str | int]]:
    emails = any(entry.email for entry in results.entries)
    columns = (
        "player",
        "verdict",
        "submitted",
        "size",
        "hash",
        "problems",
        "notes",
        "message",
        "rules",
        "code",
    )
    yield [voice(f"event.col-{name}") for name in ((*columns, "email") if emails else columns)]
    rules = voice.word(results.rules.description)
    for entry in results.problems_first:
        problems = [
            voice("event.at-lines", lines=each.lines[:12], what=each.phrase)
            if each.lines
            else voice.word(each.phrase)
            for each in entry.notable[:50]
        ]
        yield [
            printable(entry.label),
            voice(f"deck.{entry.verdict}"),
            printable(entry.time),
            entry.report.likeliest.size if entry.report and entry.is_deck else "",
            entry.hash or "",
            "\n".join(problems),
            "\n".join(map(voice.word, entry.notes)),
            letters.get(entry, "").removeprefix(f"{MESSAGES}/") if entry.verdict != "legal" else "",
            rules,
            entry.verdict,
            *([printable(entry.email)] if emails else []),
        ]


def _letter_names(results: EventResults, foreign: Iterable[str]) -> dict[Entry, str]:
    """Windows and macOS ignore case, so names are told apart without it."""
    taken = {name.casefold() for name in foreign}
    names = {}
    for entry in (each for each in results.entries if each.verdict != "dropped"):
        stem, number = f"{RECEIPTS if entry.verdict == 'legal' else MESSAGES}/{file_stem(entry.label)}", 1
        name = f"{stem}.txt"
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number}).txt"
        taken.add(name.casefold())
        names[entry] = name
    return names


def output_files(results: EventResults, voice: Voice, foreign: Iterable[str] = ()) -> dict[str, bytes]:
    """Each file's content by its name. No message or receipt takes one of the `foreign` names."""
    letters, rules = _letter_names(results, foreign), voice("deck.rules", rules=results.rules.description)
    return {
        TABLE: csv_bytes(_table(results, letters, voice)),
        REPORT: render(results, voice),
        **{name: letter(entry, rules, voice).encode() for entry, name in letters.items()},
    }
