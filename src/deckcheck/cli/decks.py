"""validate, fmt, diff and sample."""

from typing import Annotated

import deckcheck
from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.cli.options import (
    BanOption,
    GameOption,
    OutOption,
    OwnedOption,
    RulesOption,
    StrictOption,
    argument,
    commands,
    option,
    with_out,
)
from deckcheck.cli.status import exit_status
from deckcheck.model import say
from deckcheck.showing.reports import (
    show_changes,
    show_explanation,
    show_problems,
    show_report,
    totals,
)


def validate(
    console: Console,
    files: Annotated[list[str], argument("deck-files", "FILE...")],
    game: GameOption = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    strict: StrictOption = False,
    owned: OwnedOption = False,
    explain: Annotated[bool, option("explain")] = False,
) -> int:
    reports = deckcheck.validate_all(
        map(File, files),
        game=game,
        rules=rules,
        ban=ban or (),
        strict=strict,
        owned=owned,
        db=console.catalogue,
    )
    verdicts: list[str] = []
    for report in reports:
        console.json(deckcheck.Explanation(report) if explain else report)
        if not console.as_json:
            if verdicts:
                console.line()
            if explain:
                show_explanation(console, deckcheck.Explanation(report))
            show_report(console, report)
        verdicts.append(report.verdict)
    if len(files) > 1:
        console.line("\n" + console.voice.word(totals(verdicts)))
    return exit_status(verdicts)


def fmt(
    console: Console,
    file: Annotated[str, argument("deck-file", "FILE")],
    write: Annotated[bool, option("write")] = False,
    game: GameOption = None,
    accept: Annotated[bool, option("accept")] = False,
    to: Annotated[str | None, option("to", metavar="FORMAT")] = None,
) -> None:
    result = deckcheck.fmt(
        File(file), write=write, accept=accept, to=to, game=game, lang=console.lang, db=console.catalogue
    )
    console.json(result)
    if write:
        console.say("deck.wrote", path=file)
    else:
        console.file_text(result.text)
    for each in result.accepted:
        console.note(
            "deck.fmt-accepted" if each.new else "deck.fmt-dropped", old=each.old, new=" / ".join(each.new)
        )
    if not result.is_sorted:
        console.note("deck.fmt-unsorted")
    if result.kept_lines:
        console.note("deck.fmt-kept", lines=result.kept_lines[:50])
    if result.has_proposals:
        console.note("deck.fmt-can-accept")


def diff(
    console: Console,
    old: Annotated[str, argument("deck-old", "OLD")],
    new: Annotated[str, argument("deck-new", "NEW")],
    game: GameOption = None,
) -> int:
    result = deckcheck.diff(File(old), File(new), game=game, db=console.catalogue)
    console.json(result)
    show_changes(console, result.changes)
    if result.same:
        console.say("deck.same")
    for report in result.unsure:
        console.say("deck.diff-doubt", source=report.source)
        show_problems(console, report, report.uncounted)
    return 3 if result.unsure else 0


def sample(
    console: Console,
    name: Annotated[str | None, argument("sample-name", "[NAME]")] = None,
    out: OutOption = None,
) -> None:
    if name is None:
        samples = deckcheck.samples()
        console.json(*samples)
        headers = [say("deck.col-sample"), say("deck.col-about")]
        console.table(headers, [(each.name, each.about) for each in samples])
        console.line()
        console.say("deck.sample-hint", name="toloveru-rush")
        return
    found = deckcheck.sample(name, out=out)
    console.json(found)
    if out:
        console.say("deck.wrote", path=out)
    else:
        console.file_text(found.text)


APPS = commands(validate=with_out(validate), fmt=with_out(fmt), diff=with_out(diff), sample=sample)
