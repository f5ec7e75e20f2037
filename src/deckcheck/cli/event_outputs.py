"""Writes an event's outputs, and says what was written."""

from collections.abc import Iterable
from pathlib import Path

from deckcheck import CheckedEvent, Published
from deckcheck.cli.console import Console

_MOST_NAMED = 20


def _language(console: Console, event: CheckedEvent) -> str:
    return console.given_lang or event.options.lang or console.lang


def _tell_kept(console: Console, copies: Iterable[Path | None]) -> None:
    if paths := [str(each) for each in copies if each]:
        console.note("event.kept", n=len(paths), paths=paths[:_MOST_NAMED])


def write_results(console: Console, event: CheckedEvent, folder: str) -> None:
    written = event.write(folder, _language(console, event))
    console.say("event.wrote", n=written.messages, receipts=written.receipts, path=folder)
    _tell_kept(console, written.kept)


def write_sheet(console: Console, event: CheckedEvent, player: str, out: str) -> None:
    sheet = event.sheet(player, out=out, lang=_language(console, event))
    console.say("build.wrote-sheet", path=str(sheet.file))
    _tell_kept(console, [sheet.kept])


def publish_page(console: Console, event: CheckedEvent, folder: str) -> Published:
    page = event.publish(folder, lang=_language(console, event))
    console.say("public.wrote", path=str(page.file), n=page.decks)
    _tell_kept(console, [page.kept])
    for phrase in page.notes:
        console.note(phrase.key, **phrase.values)
    return page
