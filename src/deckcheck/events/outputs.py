"""What `--out` writes. A manifest lists those files, so that a re-run touches no others."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcheck.decklist.wording import problem_lines
from deckcheck.events.entries import Entry, Results
from deckcheck.files import csv_bytes, write_file
from deckcheck.messages import Voice
from deckcheck.model import refuse, say
from deckcheck.text import printable

MANIFEST = ".deckcheck-files.json"
TABLE, PAGE, MESSAGES = "results.csv", "report.html", "messages"

_OWN_NAME = re.compile(r"results\.csv|report\.html|messages/[^/\\:\0]+\.txt")
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\s*$)", re.IGNORECASE)


def own_files(folder: Path) -> list[Path]:
    try:
        names = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        return [folder / name for name in names if _OWN_NAME.fullmatch(name)]
    except (OSError, ValueError, TypeError):
        return []


def file_stem(name: str) -> str:
    """A name that every system takes for a plain file's."""
    stem = re.sub(r'[<>:"/\\|?*]', "_", printable(name))[:60].strip(" .") or "_"
    return f"_{stem}" if _RESERVED.match(stem) or stem.startswith(("-", "~")) else stem


def message(entry: Entry, results: Results, voice: Voice) -> str:
    """Ready to paste. It tells a player nothing about anyone else."""
    problems = [each for each in entry.report.problems if each.severity != "warning"] if entry.report else []
    lines = [voice("event.dear", name=entry.player), "", voice(f"event.letter-{entry.verdict}"), ""]
    for flag in entry.flags:
        if flag.code in ("late", "late-resubmission"):
            lines.append(voice("event.bullet") + voice.word(flag.phrase))
        elif flag.code in ("several-lists", "unknown-time", "other-column"):
            lines.append(voice("event.bullet") + voice(f"event.letter-{flag.code}"))
    if entry.report:
        lines += problem_lines(entry.report, problems, voice, lambda severity: voice("event.bullet"))
        lines += map(voice.word, entry.notes)
    ending = "event.letter-resend" if problems and entry.verdict != "late" else "event.letter-ask"
    return "\n".join(
        [
            "\n".join(lines).rstrip(),
            "",
            voice(ending),
            voice("deck.rules", rules=results.rules.description),
            "",
        ]
    )


def _table(results: Results, letters: dict[Entry, Path], voice: Voice) -> Iterator[Sequence[str | int]]:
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
    yield [voice(f"event.col-{name}") for name in (*columns, *["email"] * emails)]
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
            printable(entry.submitted.replace("T", " ")),
            entry.report.size if entry.report and entry.is_deck else "",
            entry.hash or "",
            "\n".join(problems),
            "\n".join(map(voice.word, entry.notes)),
            letters[entry].name if entry in letters else "",
            rules,
            entry.verdict,
            *[printable(entry.email)] * emails,
        ]


def _letter_paths(folder: Path, entries: Sequence[Entry], own: Sequence[Path]) -> dict[Entry, Path]:
    """Windows and macOS ignore case, so names are told apart without it."""
    taken = {path.name.casefold() for path in set((folder / MESSAGES).iterdir()) - set(own)}
    paths = {}
    for entry in entries:
        stem, number = file_stem(entry.label), 1
        name = f"{stem}.txt"
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number}).txt"
        taken.add(name.casefold())
        paths[entry] = folder / MESSAGES / name
    return paths


def write_outputs(folder: Path, results: Results, voice: Voice) -> int:
    """Returns how many messages were written."""
    from deckcheck.events.page import render

    own = own_files(folder)
    for path in (folder / TABLE, folder / PAGE):
        if path not in own and (path.exists() or path.is_symlink()):
            raise refuse("event.not-ours", path=str(path))

    def record(paths: Sequence[Path]) -> None:
        names = sorted({path.relative_to(folder).as_posix() for path in paths})
        write_file(folder / MANIFEST, json.dumps(names).encode(), replace=True)

    try:
        (folder / MESSAGES).mkdir(parents=True, exist_ok=True)
        letters = _letter_paths(folder, [entry for entry in results.entries if entry.verdict != "legal"], own)
        new = [folder / TABLE, folder / PAGE, *letters.values()]
        record([*own, *new])  # first, so that an interrupted run leaves nothing unlisted
        write_file(folder / TABLE, csv_bytes(_table(results, letters, voice)), replace=True)
        write_file(folder / PAGE, render(results, voice), replace=True)
        for stale in set(own) - set(new):
            stale.unlink(missing_ok=True)
        for entry, path in letters.items():
            write_file(path, message(entry, results, voice).encode(), replace=True)
        record(new)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or say("event.bad-file-name")
        raise refuse("file.cannot-write", path=str(folder), cause=cause) from None
    return len(letters)
