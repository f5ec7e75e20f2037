"""validate, fmt, diff and sample."""

from pathlib import Path
from typing import Annotated

from deckcheck.bundled import SEEDS
from deckcheck.cli.console import Console
from deckcheck.cli.options import (
    BanOption,
    GameOption,
    OutOption,
    RulesOption,
    StrictOption,
    argument,
    commands,
    option,
)
from deckcheck.cli.reports import show_problems, show_report, totals
from deckcheck.decklist import Judge, ListText, Report, worst_status
from deckcheck.files import DECK_LIMIT, read_bytes, saved_like, write_file
from deckcheck.legality import RulesFile
from deckcheck.model import InputError, located, refuse, say
from deckcheck.search import hint


def readable(report: Report) -> Report:
    """The report of a deck list; for anything else, its refusal with the file's name."""
    if not report.rules:
        raise InputError(*(say("file.in", path=report.source, cause=each.phrase) for each in report.problems))
    return report


def validate(
    console: Console,
    files: Annotated[list[str], argument("deck-files", "FILE...")],
    game: GameOption = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    strict: StrictOption = False,
) -> int:
    judge = Judge(console.catalogue, RulesFile.load(rules, bans=ban or (), strict=strict), game)
    verdicts: list[str] = []
    for file in files:
        report = judge.check_file(file)
        if console.as_json:
            console.json(report.to_json(console.voice))
        else:
            if verdicts:
                console.line()
            show_report(console, report)
        verdicts.append(report.verdict)
    if len(files) > 1:
        console.line("\n" + console.voice.word(totals(verdicts)))
    return worst_status(verdicts)


def fmt(
    console: Console,
    file: Annotated[str, argument("deck-file", "FILE")],
    write: Annotated[bool, option("write")] = False,
    game: GameOption = None,
) -> None:
    from deckcheck.decklist.rewriting import rewrite

    judge = Judge(console.catalogue, game=game)
    with located(file):
        data = read_bytes(file, DECK_LIMIT)
        source = ListText.of(data)
    if write and (source.table or file == "-"):
        raise refuse("deck.fmt-table")
    report = readable(judge.check(source, file))
    text, is_sorted = rewrite(report, judge, console.voice)
    if write:
        write_file(Path(file), saved_like(data, text), replace=True)
        console.say("deck.wrote", path=file)
    else:
        console.file_text(text)
    kept = report.doubtful_lines
    console.json({"source": file, "text": text, "written": write, "sorted": is_sorted, "kept_lines": kept})
    if not is_sorted:
        console.note("deck.fmt-unsorted")
    if kept:
        console.note("deck.fmt-kept", lines=kept[:50])


def diff(
    console: Console,
    old: Annotated[str, argument("deck-old", "OLD")],
    new: Annotated[str, argument("deck-new", "NEW")],
    game: GameOption = None,
) -> int:
    from deckcheck.decklist.changes import changes

    judge = Judge(console.catalogue, game=game)
    before, after = readable(judge.check_file(old)), readable(judge.check_file(new))
    if before.game.id != after.game.id:
        raise refuse("deck.diff-games", old=before.game.title, new=after.game.title)
    found = changes(before, after)
    unsure = [report for report in (before, after) if not report.hash]
    same = None if unsure and not found else not found
    console.json({"old": old, "new": new, "same": same, "changes": [each.to_json() for each in found]})
    console.table(
        [say(f"deck.col-{name}") for name in ("change", "number", "name", "old", "new")],
        [
            (f"{each.new - each.old:+}", each.card.number, each.card.label, each.old, each.new)
            for each in found
        ],
        right=[0, 3, 4],
    )
    if same:
        console.say("deck.same")
    for report in unsure:
        console.say("deck.diff-doubt", source=report.source)
        left_out = [p for p in report.problems if p.severity == "doubt" or p.code == "wrong-game"]
        show_problems(console, report, left_out)
    return 3 if unsure else 0


def sample(
    console: Console,
    name: Annotated[str | None, argument("sample-name", "[NAME]")] = None,
    out: OutOption = None,
) -> None:
    files = {
        file.stem: file for folder in ("decks", "event") for file in sorted((SEEDS / folder).glob("*.*"))
    }
    if name is None:
        rows = [(each, console.voice(f"samples.{each}")) for each in files]
        for each, about in rows:
            console.json({"name": each, "file": files[each].name, "about": about})
        console.table([say("deck.col-sample"), say("deck.col-about")], rows)
        console.line()
        console.say("deck.sample-hint", name="toloveru-rush")
        return
    file = files.get(Path(name).stem)
    if not file:
        raise refuse("deck.no-sample", name=name, hint=hint(name, files))
    text = file.read_text(encoding="utf-8")
    console.json({"name": file.stem, "file": file.name, "text": text})
    if out:
        write_file(out, text.encode("utf-8-sig" if file.suffix == ".csv" else "utf-8"), replace=False)
        console.say("deck.wrote", path=str(out))
    else:
        console.file_text(text)


APPS = commands(validate=validate, fmt=fmt, diff=diff, sample=sample)
