"""deck add, remove, stats, build and print."""

from functools import wraps
from typing import TYPE_CHECKING, Annotated

import deckcheck
from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.cli.options import (
    BanOption,
    ForceOption,
    GameOption,
    Handler,
    OwnedOption,
    RulesOption,
    argument,
    group,
    option,
    with_out,
)
from deckcheck.cli.playtests import DeckArgument, JobsOption, SeedOption, needing_a_deck, note_all
from deckcheck.model import refuse
from deckcheck.showing.cards import show_cards
from deckcheck.showing.reports import show_changes, show_problems, show_report, show_verdict
from deckcheck.showing.statistics import show_stats
from deckcheck.showing.tuning import show_measure

if TYPE_CHECKING:
    from deckcheck import EditedDeck

_Cards = Annotated[list[str], argument("counted-cards", '"[N] CARD"...')]
_Out = Annotated[str, option("out", "--out", "-o", metavar="FILE")]


def _offering_candidates(handler: Handler) -> Handler:
    @wraps(handler)
    def run(console: Console, **given: object) -> int | None:
        try:
            return handler(console, **given)
        except deckcheck.WhichCard as error:
            console.json(error)
            for each in error.unclear:
                console.say("build.candidates", name=each.text)
                show_cards(console, each.candidates, console.catalogue.games)
                console.line()
            console.say("build.unchanged")
            return 3

    return run


@_offering_candidates
def add(
    console: Console,
    file: DeckArgument,
    cards: _Cards,
    game: GameOption = None,
    rules: RulesOption = None,
    owned: OwnedOption = False,
) -> None:
    result = deckcheck.add_to_deck(
        File(file), cards, game=game, rules=rules, owned=owned, lang=console.lang, db=console.catalogue
    )
    _show_edit(console, result)


@_offering_candidates
def remove(
    console: Console,
    file: DeckArgument,
    cards: _Cards,
    game: GameOption = None,
    rules: RulesOption = None,
    owned: OwnedOption = False,
) -> None:
    result = deckcheck.remove_from_deck(
        File(file), cards, game=game, rules=rules, owned=owned, lang=console.lang, db=console.catalogue
    )
    _show_edit(console, result)


def _show_edit(console: Console, result: "EditedDeck") -> None:
    console.json(result)
    if not result.written:  # it came from standard input
        console.file_text(result.text)
        return
    show_changes(console, result.changes)
    console.line()
    if result.report.rules:
        show_problems(console, result.report, result.report.problems)
        show_verdict(console, result.report)
    else:
        console.say("build.now-empty", path=result.report.source)


@needing_a_deck
def stats(console: Console, file: DeckArgument, game: GameOption = None) -> None:
    result = deckcheck.deck_stats(File(file), game=game, db=console.catalogue)
    console.json(result)
    show_stats(console, result)
    show_problems(console, result.report, [*result.warnings, *result.report.problems])
    show_verdict(console, result.report)


@needing_a_deck
@_offering_candidates
def build(
    console: Console,
    out: _Out,
    more: Annotated[list[str] | None, argument("more-against", "[OTHER]...")] = None,
    game: GameOption = None,
    owned: Annotated[bool, option("only-owned", "--owned")] = False,
    with_cards: Annotated[list[str] | None, option("with", metavar='"[N] CARD"')] = None,
    against: Annotated[list[str] | None, option("against", metavar="OTHER...")] = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    force: ForceOption = False,
    games: Annotated[int | None, option("build-budget", "-n", "--games", metavar="N")] = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    allow_illegal: Annotated[bool, option("illegal-opponents", "--allow-illegal")] = False,
) -> int:
    if more and not against:
        raise refuse("build.extra-words")
    with console.progress("sim.unit-games") as progress:
        result = deckcheck.build_deck(
            game=game, owned=owned, with_cards=with_cards or (), rules=rules, ban=ban or (),
            against=map(File, [*(against or ()), *(more or ())]), out=out, force=force, games=games, seed=seed,
            jobs=jobs, allow_illegal=allow_illegal, progress=progress, lang=console.lang, db=console.catalogue,
        )  # fmt: skip
    console.json(result)
    if not result.report:
        console.say("build.none-owned" if owned else "build.none", rules=result.rules.description)
        for problem in result.lacking:
            console.line("  " + console.voice.word(problem.phrase))
        return 1
    show_report(console, result.report)
    show_measure(console, result)
    note_all(console, result.notes)
    console.say("deck.wrote", path=out)
    return 0


@needing_a_deck
def print_(
    console: Console,
    file: DeckArgument,
    out: _Out,
    proxies: Annotated[bool, option("proxies")] = False,
    owned: Annotated[bool, option("only-missing", "--owned")] = False,
    rules: RulesOption = None,
    game: GameOption = None,
    force: ForceOption = False,
) -> None:
    result = deckcheck.print_deck(
        File(file), proxies=proxies, owned=owned, out=out, force=force, rules=rules, game=game,
        lang=console.lang, db=console.catalogue,
    )  # fmt: skip
    console.json(result)
    if not result.file:
        console.say("build.nothing-missing")
    elif result.proxies:
        console.say("build.wrote-proxies", path=out, n=len(result.proxies), pages=result.pages)
    else:
        show_verdict(console, result.report)
        console.say("build.wrote-sheet", path=out)
    if result.without_text:
        console.say("build.blank-proxies", cards=result.without_text)


APPS = group(
    "deck", {"add": add, "remove": remove, "stats": with_out(stats), "build": build, "print": print_}
)
