"""match."""

from typing import Annotated

import deckcheck
from deckcheck import File, League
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
    show_endings,
    show_replay,
)
from deckcheck.model import refuse, say
from deckcheck.showing.playtests import percent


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
    first, totals = league.matches[0], league.totals
    console.say("sim.match", path=file, n=first.totals.count(), bot=bot, other=opponent_bot, seed=first.seed)
    console.line()
    if others:
        _show_opponents(console, league)
    else:
        _show_matrix(console, league)
    console.line()
    console.say("sim.first-player", share=percent(league.first_player_rate))
    console.say("sim.length", mean=totals.mean_turns, least=min(totals.lengths), most=max(totals.lengths))
    if others:
        console.line()
        show_endings(console, totals)
    console.lines(league.caveats.notes)


def _show_opponents(console: Console, league: League) -> None:
    rows = [
        (
            each.opponent.name,
            percent(each.win_rate),
            "-".join(map(str, each.record)),
            *("-" if rate is None else f"{rate:.1%}" for rate in map(each.rate_in_seat, (True, False))),
        )
        for each in league.matches
    ]
    headers = ["col-opponent", "col-rate", "col-record", "first", "second"]
    console.table([say(f"sim.{name}") for name in headers], rows, right=[1, 2, 3, 4])


def _show_matrix(console: Console, league: League) -> None:
    rows = []
    for number, deck in enumerate(league.decks, 1):
        rates = league.win_rates(deck)
        cells = [f"{rates[other]:.1%}" if other in rates else "-" for other in league.decks]
        rows.append((f"{number} {deck.name}", *cells, f"{sum(rates.values()) / len(rates):.1%}"))
    numbers = range(1, len(rows) + 1)
    console.table(["", *numbers, say("sim.col-mean")], rows, right=[*numbers, len(rows) + 1])
    console.say("sim.matrix", margin=100 * league.margin)


APPS = commands(match=with_out(match))
