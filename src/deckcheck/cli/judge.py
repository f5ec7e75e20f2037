"""judge."""

from typing import Annotated

import deckcheck
from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.cli.event_outputs import publish_page, write_results
from deckcheck.cli.options import argument, commands, option
from deckcheck.showing.events import show_entry

_Texts = list[str] | None


def judge(
    console: Console,
    file: Annotated[str, argument("event-file", "FILE")],
    player: Annotated[str, argument("judged-player", "NAME")],
    deck: Annotated[str | None, option("judge-list", "--list", metavar="FILE")] = None,
    add: Annotated[_Texts, option("judge-add", "--add", metavar='"[N] CARD"')] = None,
    remove: Annotated[_Texts, option("judge-remove", "--remove", metavar='"[N] CARD"')] = None,
    accept_late: Annotated[bool, option("accept-late")] = False,
    drop: Annotated[bool, option("drop")] = False,
    same_as: Annotated[str | None, option("same-as", metavar="NAME")] = None,
    verdict: Annotated[str | None, option("set-verdict", "--verdict", metavar="legal|illegal|review")] = None,
    clear: Annotated[bool, option("clear")] = False,
    reason: Annotated[str, option("reason", metavar="TEXT")] = "",
) -> None:
    result = deckcheck.judge(
        File(file), player, list=File(deck) if deck else None, add=add or (), remove=remove or (),
        accept_late=accept_late, drop=drop, same_as=same_as, verdict=verdict, clear=clear, reason=reason,
        lang=console.lang, db=console.catalogue,
    )  # fmt: skip
    console.json(result)
    show_entry(console, result.entry)
    if result.changes:
        console.say("judge.changed-now", changes=[each.phrase for each in result.changes])
    console.say("judge.cleared" if clear else "judge.recorded", path=file)
    if out := result.event.options.out:
        write_results(console, result.event, out)
    if folder := result.event.options.publish:
        publish_page(console, result.event, folder)


APPS = commands(judge=judge)
