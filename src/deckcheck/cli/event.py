"""event."""

from typing import Annotated

import deckcheck
from deckcheck import CheckedEvent, File, Report
from deckcheck.cli.console import Console
from deckcheck.cli.options import BanOption, GameOption, RulesOption, StrictOption, argument, commands, option
from deckcheck.cli.reports import exit_status, show_problems
from deckcheck.model import refuse, say


def event(
    console: Console,
    path: Annotated[str, argument("event-path", "LISTS")],
    game: GameOption = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    strict: StrictOption = False,
    roster: Annotated[str | None, option("roster", metavar="FILE")] = None,
    deadline: Annotated[str | None, option("deadline", metavar="TIME")] = None,
    out: Annotated[str | None, option("event-out", "--out", "-o", metavar="FOLDER")] = None,
    resolve: Annotated[bool, option("resolve")] = False,
    emails: Annotated[bool, option("emails")] = False,
    player_column: Annotated[list[str] | None, option("player-column", metavar="COLUMN")] = None,
    list_column: Annotated[list[str] | None, option("list-column", metavar="COLUMN")] = None,
    time_column: Annotated[str | None, option("time-column", metavar="COLUMN")] = None,
    email_column: Annotated[str | None, option("email-column", metavar="COLUMN")] = None,
    card_column: Annotated[str | None, option("card-column", metavar="COLUMN")] = None,
    date_order: Annotated[str | None, option("date-order", metavar="mdy|dmy")] = None,
    timezone: Annotated[str | None, option("timezone", metavar="+09:00")] = None,
) -> int:
    if resolve and (not rules or "-" in (rules, path, roster)):
        raise refuse("event.resolve-needs-rules")
    with console.progress("event.unit-lists") as progress:
        results = deckcheck.check_event(
            File(path), game=game, rules=File(rules, may_be_new=resolve) if rules else None, ban=ban or (),
            strict=strict, roster=roster, deadline=deadline, emails=emails, player_column=player_column or (),
            list_column=list_column or (), time_column=time_column, email_column=email_column,
            card_column=card_column, date_order=date_order, timezone=timezone, progress=progress,
            db=console.catalogue,
        )  # fmt: skip
    if resolve:
        from deckcheck.cli.resolving import ask_all

        dialogue = results.resolve(console.lang)
        ask_all(console, dialogue)
        console.note("event.resolved", n=dialogue.answers, path=rules)
        results = dialogue.results
    letters = results.write(out, console.lang) if out else 0
    console.json(results)
    if not console.as_json:
        _show(console, results)
    if out:
        console.say("event.wrote", n=letters, path=out)
    return exit_status(entry.verdict for entry in results.entries)


def _show(console: Console, results: CheckedEvent) -> None:
    console.lines(results.preamble)
    entries = results.problems_first
    columns = ["player", "verdict", "size", "deck-code", "problems"]
    if any(entry.email for entry in entries):
        columns.append("email")
    rows = [
        (
            entry.label,
            say(f"deck.{entry.verdict}"),
            f"{entry.report.size}{'' if entry.hash else '?'}" if entry.report and entry.is_deck else "",
            entry.hash or "",
            entry.tags,
            entry.email,
        )[: len(columns)]
        for entry in entries
    ]
    console.line()
    console.table([say(f"event.col-{name}") for name in columns], rows, right=[2])
    for entry in entries:
        if entry.notable or entry.notes:
            console.line()
            heading = console.voice("deck.verdict", source=entry.label, verdict=say(f"deck.{entry.verdict}"))
            console.line(console.paint(heading, entry.verdict))
            show_problems(console, entry.report or Report("", ()), entry.notable)
            console.lines(entry.notes)
    console.line()
    counts = [
        say("deck.total-of", n=n, verdict=say(f"deck.{name}")) for name, n in results.counts.items() if n
    ]
    console.say("event.totals", n=len(entries), counts=counts)


APPS = commands(event=event)
