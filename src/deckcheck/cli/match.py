"""match."""

from typing import Annotated

import deckcheck
from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument, commands, option, with_out
from deckcheck.cli.playtests import (
    AllowOption,
    BotOption,
    IterationsOption,
    JobsOption,
    OpponentBotOption,
    ReplayOption,
    SeedOption,
    needing_a_deck,
    note_all,
    show_replay,
)
from deckcheck.model import refuse
from deckcheck.showing.playtests import show_league


@needing_a_deck
def match(
    console: Console,
    file: Annotated[str, argument("deck-or-folder", "DECK")],
    others: Annotated[list[str] | None, argument("opponents", "[OTHER]...")] = None,
    games: Annotated[int | None, option("match-games", "-n", "--games", metavar="N")] = None,
    bot: BotOption = "greedy",
    opponent_bot: OpponentBotOption = "greedy",
    iterations: IterationsOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    replay: ReplayOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    if File(file).is_folder == bool(others):
        raise refuse("sim.match-what")
    with console.progress("sim.unit-games") as progress:
        league = deckcheck.match_all(
            [File(file)], map(File, others or ()), games=games, bot=bot, opponent_bot=opponent_bot,
            iterations=iterations, seed=seed, jobs=jobs, replay=replay, game=game, allow_illegal=allow_illegal,
            progress=progress, db=console.catalogue,
        )  # fmt: skip
    note_all(console, league.left_out)
    for each in league.replays:
        show_replay(console, each)
    if not league.matches:
        return
    console.json(*league.matches)
    first = league.matches[0]
    console.say("sim.match", path=file, n=first.totals.count(), bot=bot, other=opponent_bot, seed=first.seed)
    show_league(console, league, is_all_against_all=not others)


APPS = commands(match=with_out(match))
