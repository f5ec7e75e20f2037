"""goldfish."""

from typing import Annotated

import deckcheck
from deckcheck import File, Goldfish, Replay
from deckcheck.api.goldfishing import SEATS
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, commands, option
from deckcheck.cli.playtests import (
    AllowOption,
    BotOption,
    DeckArgument,
    DummyOption,
    FirstOption,
    IterationsOption,
    JobsOption,
    ReplayOption,
    SecondOption,
    SeedOption,
    needing_a_deck,
    percent,
    show_endings,
    show_replay,
)
from deckcheck.model import say

_MOST_STRANDED = 8


@needing_a_deck
def goldfish(
    console: Console,
    file: DeckArgument,
    games: Annotated[int | None, option("games", "-n", "--games", metavar="N")] = None,
    first: FirstOption = False,
    second: SecondOption = False,
    turns: Annotated[int, option("turns", metavar="N")] = 40,
    bot: BotOption = "greedy",
    iterations: IterationsOption = None,
    dummy: DummyOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    replay: ReplayOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    with console.progress("sim.unit-games") as progress:
        result = deckcheck.goldfish(
            File(file), games=games, first=first, second=second, turns=turns, bot=bot, iterations=iterations,
            dummy=dummy, seed=seed, jobs=jobs, replay=replay, game=game, allow_illegal=allow_illegal,
            progress=progress, db=console.catalogue,
        )  # fmt: skip
    if isinstance(result, Replay):
        show_replay(console, result)
        return
    console.json(result)
    console.say("sim.goldfish", path=file, n=result.games, bot=result.bot, seed=result.seed)
    _show_turns(console, result)
    _show_seats(console, result)
    show_endings(console, result.totals)
    console.line()
    console.say("sim.no-play", share=percent(result.no_play))
    if rows := [(card, f"{count / result.games:.1%}") for card, count in result.stranded.items()]:
        console.line()
        console.table([say("sim.col-stranded"), say("sim.col-share")], rows[:_MOST_STRANDED], right=[1])
        console.line()
    console.lines(result.caveats.notes)


def _show_turns(console: Console, result: Goldfish) -> None:
    wins = result.wins_by_turn()
    console.line()
    if not wins:
        console.say("sim.no-wins")
    rows = []
    for turn in range(min(wins, default=1), max(wins, default=0) + 1):
        count = wins.get(turn, 0)
        rows.append(
            (turn, f"{count:,}", console.bar(count / max(wins.values())), percent(result.won_by(turn)))
        )
    console.table([say("sim.col-turn"), say("sim.wins"), "", say("sim.col-so-far")], rows, right=[0, 1, 3])
    console.line()


def _show_seats(console: Console, result: Goldfish) -> None:
    rows = []
    for name, first in SEATS.items():
        if games := result.totals.count(first=first):
            mean = result.mean_winning_turn(first)
            rows.append(
                (say(f"sim.{name}"), f"{games:,}", percent(result.won(first)), f"{mean:.2f}" if mean else "-")
            )
    console.table(
        ["", *(say(f"sim.col-{name}") for name in ("games", "won", "average"))], rows, right=[1, 2, 3]
    )
    console.line()


APPS = commands(goldfish=goldfish)
