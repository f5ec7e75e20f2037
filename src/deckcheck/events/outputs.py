"""What `--out` writes. A manifest lists those files, so that a re-run touches no others."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from deckcheck.events.entries import Entry, EventResults
from deckcheck.files import csv_bytes, write_files
from deckcheck.files.writing import DEVICE_NAME
from deckcheck.messages import Voice
from deckcheck.model import refuse
from deckcheck.model.failures import writing
from deckcheck.text import printable

PUBLIC_PAGE = "index.html"
MANIFEST = ".deckcheck-files.json"
TABLE, PAGE, MESSAGES, RECEIPTS = "results.csv", "report.html", "messages", "receipts"

_OWN_NAME = re.compile(r"results\.csv|report\.html|(?:messages|receipts)/[^/\\:\0]+\.txt")


def own_files(folder: Path) -> list[Path]:
    try:
        names = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        return [folder / name for name in names if _OWN_NAME.fullmatch(name)]
    except (OSError, ValueError, TypeError):
        return []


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
    from deckcheck.events.letters import letter
    from deckcheck.events.page import render

    letters, rules = _letter_names(results, foreign), voice("deck.rules", rules=results.rules.description)
    return {
        TABLE: csv_bytes(_table(results, letters, voice)),
        PAGE: render(results, voice),
        **{name: letter(entry, rules, voice).encode() for entry, name in letters.items()},
    }


def _holds(path: Path, data: bytes) -> bool:
    """Most files stay the same from run to run, and reading one is much faster than replacing it."""
    try:
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def write_outputs(folder: Path, results: EventResults, voice: Voice) -> int:
    """Returns how many messages were written."""
    if os.path.lexists(folder / PUBLIC_PAGE):
        raise refuse("public.public-folder", path=str(folder))
    own = set(own_files(folder))
    for path in (folder / TABLE, folder / PAGE):
        if path not in own and os.path.lexists(path):
            raise refuse("event.not-ours", path=str(path))

    def manifest(paths: Iterable[Path]) -> tuple[Path, bytes]:
        names = sorted({path.relative_to(folder).as_posix() for path in paths})
        return folder / MANIFEST, json.dumps(names).encode()

    with writing(folder):
        foreign = []
        for part in (MESSAGES, RECEIPTS):
            (folder / part).mkdir(parents=True, exist_ok=True)
            foreign += [f"{part}/{path.name}" for path in set((folder / part).iterdir()) - own]
    new = {folder / name: data for name, data in output_files(results, voice, foreign).items()}
    changed = [(path, data) for path, data in new.items() if path not in own or not _holds(path, data)]
    stale = [(path, None) for path in sorted(own - new.keys())]
    # The first manifest lists both, so that a killed run leaves nothing unlisted.
    write_files([manifest([*own, *new]), *stale, *changed, manifest(new)])
    return sum(path.parent.name == MESSAGES for path in new.keys() - {folder / TABLE, folder / PAGE})
