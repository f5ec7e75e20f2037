"""event."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from deckcheck.cli.console import Console
from deckcheck.cli.options import BanOption, GameOption, RulesOption, StrictOption, argument, commands, option
from deckcheck.cli.reports import show_problems
from deckcheck.decklist import Judge, Report, worst_status
from deckcheck.events.checking import Checker, tell_game
from deckcheck.events.counting import Clock
from deckcheck.events.entries import Entry, Results
from deckcheck.events.form import Choices
from deckcheck.events.intake import read_event, read_roster
from deckcheck.events.outputs import write_outputs
from deckcheck.legality import RulesFile
from deckcheck.model import refuse, say

if TYPE_CHECKING:
    from deckcheck.events.rulings import Question


def event(
    console: Console,
    path: Annotated[str, argument("event-path", "PATH")],
    game: GameOption = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    strict: StrictOption = False,
    roster: Annotated[str | None, option("roster", metavar="FILE")] = None,
    deadline: Annotated[str | None, option("deadline", metavar="TIME")] = None,
    out: Annotated[Path | None, option("event-out", "--out", "-o", metavar="DIR")] = None,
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

    def judge_for(text: str | None = None) -> Judge:
        is_new = resolve and rules and (not Path(rules).exists() or not Path(rules).stat().st_size)
        if text is None and not is_new:
            return Judge(console.catalogue, RulesFile.load(rules, bans=ban or (), strict=strict), game)
        return Judge(
            console.catalogue, RulesFile(text or "", rules or "", bans=ban or (), strict=strict), game
        )

    judge, clock = judge_for(), Clock(deadline, date_order, timezone)
    choices = Choices(player_column or (), list_column or (), time_column, email_column, card_column)
    intake = read_event(path, choices, [Path(file) for file in (rules, roster) if file])
    names = read_roster(roster) if roster else None
    played = tell_game(intake, judge)
    judge.house_rules(played)  # a fault in the rules is the organizer's, not every player's

    def recheck(text: str, question: "Question | None") -> Results:
        trial = judge_for(text)
        trial.house_rules(played)
        entry = question.doubts[0].entry if question else None
        if not entry or not entry.submission:
            return Checker(intake, trial, played, clock).results(None)
        alone = replace(intake, submissions=[replace(entry.submission, name=entry.label)])
        return Checker(alone, trial, played, Clock()).results(None)

    if resolve and rules:
        from deckcheck.cli.resolving import Resolver

        Resolver(console, Path(rules), recheck).run()
        judge = judge_for()
    with console.progress(len(intake.submissions), "event.unit-lists") as step:
        results = Checker(intake, judge, played, clock, emails=emails).results(names, step)
    letters = write_outputs(out, results, console.voice) if out else 0
    if console.as_json:
        console.json(results.to_json(console.voice))
    else:
        _show(console, results)
    if out:
        console.say("event.wrote", n=letters, path=str(out))
    return worst_status(entry.verdict for entry in results.entries)


def _summary(entry: Entry) -> list[object]:
    problems = entry.notable if entry.is_deck else entry.flags
    codes = dict.fromkeys(problem.code for problem in problems if problem.code != entry.verdict)
    return [say(f"event.tag-{code}") for code in (*codes, *["replaced"] * bool(entry.replaced))]


def _show(console: Console, results: Results) -> None:
    for line in results.preamble:
        console.line(console.voice.word(line))
    entries = results.problems_first
    emails = any(entry.email for entry in entries)
    headers = [
        say(f"event.col-{name}")
        for name in ("player", "verdict", "size", "hash", "problems", *["email"] * emails)
    ]
    rows = [
        (
            entry.label,
            say(f"deck.{entry.verdict}"),
            entry.report.size if entry.report and entry.is_deck else "",
            entry.hash or "",
            _summary(entry),
            *[entry.email] * emails,
        )
        for entry in entries
    ]
    console.line()
    console.table(headers, rows, right=[2])
    for entry in entries:
        if entry.notable or entry.notes:
            console.line()
            heading = console.voice("deck.verdict", source=entry.label, verdict=say(f"deck.{entry.verdict}"))
            console.line(console.paint(heading, entry.verdict))
            show_problems(console, entry.report or Report("", ()), entry.notable)
            for note in entry.notes:
                console.line(console.voice.word(note))
    console.line()
    counts = [
        say("deck.total-of", n=n, verdict=say(f"deck.{name}")) for name, n in results.counts.items() if n
    ]
    console.say("event.totals", n=len(entries), counts=counts)


APPS = commands(event=event)
