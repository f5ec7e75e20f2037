"""tune."""

from typing import TYPE_CHECKING, Annotated

import deckcheck
from deckcheck import File, Tuned
from deckcheck.api.tuning import tuned_name
from deckcheck.cli.console import Console
from deckcheck.cli.options import BanOption, GameOption, OutOption, RulesOption, argument, commands, option
from deckcheck.cli.playtests import (
    AllowOption,
    DeckArgument,
    JobsOption,
    SeedOption,
    needing_a_deck,
    note_all,
)
from deckcheck.model import refuse, say

if TYPE_CHECKING:
    from deckcheck.simulation.intervals import Estimate


@needing_a_deck
def tune(
    console: Console,
    file: DeckArgument,
    more: Annotated[list[str] | None, argument("more-against", "[OTHER]...")] = None,
    against: Annotated[list[str] | None, option("against", metavar="OTHER...")] = None,
    pool: Annotated[str | None, option("pool", metavar="FILE")] = None,
    owned: Annotated[bool, option("only-owned", "--owned")] = False,
    keep: Annotated[list[str] | None, option("keep", metavar="CARD")] = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    out: OutOption = None,
    games: Annotated[int | None, option("budget", "-n", "--games", metavar="N")] = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    if more and not against:
        raise refuse("sim.against-what")
    with console.progress("sim.unit-games") as progress:
        result = deckcheck.tune(
            File(file), against=map(File, [*(against or ()), *(more or ())]), pool=File(pool) if pool else None,
            owned=owned, keep=keep or (), rules=rules, ban=ban or (), out=out or tuned_name(file), games=games, seed=seed,
            jobs=jobs, game=game, allow_illegal=allow_illegal, progress=progress, lang=console.lang,
            db=console.catalogue,
        )  # fmt: skip
    note_all(console, result.left_out)
    console.json(result)
    key = "sim.tune-against" if result.opponents else "sim.tune-goldfish"
    console.say(key, path=file, n=result.opponents, seed=result.seed)
    console.say("deck.rules", rules=result.rules.description)
    for step in result.steps:
        changes = [
            *(say("sim.cut", card=card, n=n) for card, n in step.out.items()),
            *(say("sim.added", card=card, n=n) for card, n in step.into.items()),
        ]
        key = "sim.swap-points" if result.opponents else "sim.swap-turns"
        console.say(
            key,
            changes=changes,
            **_figures(result, step.gain),
        )
    _show_gain(console, result)
    if result.judged_by_stats:
        console.say("sim.judged-by-stats", cards=result.judged_by_stats)
    if result.file:
        console.say("deck.wrote", path=str(result.file))
    console.lines(result.caveats.notes)


def _figures(result: Tuned, gain: "Estimate") -> dict[str, float]:
    return {name: value * (100 if result.opponents else 1) for name, value in gain._asdict().items()}


def _show_gain(console: Console, result: Tuned) -> None:
    key, second = "sim.gain-points" if result.opponents else "sim.gain-turns", result.second
    if result.gain:
        measured = say(
            key, before=result.before, after=result.after, n=result.games, **_figures(result, result.gain)
        )
        failed = "sim.first-saw" if second else "sim.not-confirmed"
        console.say("sim.confirmed" if result.improved else failed, measured=measured)
    if second:
        measured = say(
            key, before=second.before, after=second.after, n=second.games, **_figures(result, second.gain)
        )
        console.say("sim.second-agrees" if result.improved else "sim.second-disagrees", measured=measured)
    if not result.improved:
        console.say("sim.no-gain")


APPS = commands(tune=tune)
