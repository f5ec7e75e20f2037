"""tune."""

from typing import Annotated

import deckcheck
from deckcheck import File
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
from deckcheck.model import refuse
from deckcheck.showing.tuning import show_tuned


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
    show_tuned(console, result)


APPS = commands(tune=tune)
