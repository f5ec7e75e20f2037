"""Brings the folder of `--out` up to date."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckcheck.events.judging.results import EventResults
from deckcheck.events.manifest import MANIFEST, MESSAGES, RECEIPTS, REPORT, TABLE, Manifest, digest
from deckcheck.events.output.keeping import content_of, place_to_keep, require_not_public
from deckcheck.events.output.results import output_files
from deckcheck.files import write_files
from deckcheck.messages import Voice
from deckcheck.model import refuse
from deckcheck.model.failures import writing


class Written(NamedTuple):
    messages: int
    receipts: int
    kept: Sequence[Path]  # copies of the files that were edited since, or were another event's


def write_outputs(folder: Path, results: EventResults, event: str, voice: Voice) -> Written:
    """`event` is the name of the event file, if there is one."""
    require_not_public(folder)
    before = Manifest.parse(content_of(folder / MANIFEST) or b"")
    files = output_files(results, voice, _foreign_names(folder, before))
    digests = {name: [digest(data)] for name, data in files.items()}
    is_another_events = bool(event and before.event and event != before.event)
    changes: list[tuple[Path, bytes | None]] = []
    copies: dict[Path, bytes] = {}
    for name in {**before.digests, **files}:
        old = content_of(os.path.join(folder, name)) if name in before.digests else None
        if old is not None and (old == files.get(name) or digests.get(name) == before.digests[name]):
            continue  # there is nothing new to say, so an edit may stand
        if old is not None and (is_another_events or digest(old) not in before.digests[name]):
            copies[place_to_keep(folder, name)] = old
        changes.append((folder / name, files.get(name)))
    after = Manifest(event or before.event, digests)
    if changes or after != before:
        # A manifest that lists both comes first, so that a killed run leaves nothing that seems to be the user's.
        both = {
            name: [*before.digests.get(name, ()), *digests.get(name, ())]
            for name in {**before.digests, **files}
        }
        manifests = [(folder / MANIFEST, each.to_bytes()) for each in (before._replace(digests=both), after)]
        write_files([*copies.items(), manifests[0], *changes, manifests[1]])
    messages, receipts = (sum(name.startswith(f"{part}/") for name in files) for part in (MESSAGES, RECEIPTS))
    return Written(messages, receipts, list(copies))


def _foreign_names(folder: Path, before: Manifest) -> list[str]:
    """Those of the user's own files among the messages and receipts."""
    for name in (TABLE, REPORT):
        if name not in before.digests and os.path.lexists(folder / name):
            raise refuse("event.not-ours", path=str(folder / name))
    names = []
    with writing(folder):
        for part in (MESSAGES, RECEIPTS):
            (folder / part).mkdir(parents=True, exist_ok=True)
            names += [f"{part}/{name}" for name in os.listdir(folder / part)]
    return [name for name in names if name not in before.digests]
