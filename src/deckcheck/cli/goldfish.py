"""goldfish."""

from typing import Annotated

import deckcheck
from deckcheck import File, Goldfish, Replay
from deckcheck.api.goldfishing import SEATS
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, commands, option, with_out
from deckcheck.cli.playtests import (
    AllowOption,
    DeckArgument,
    DummyOption,
    FirstOption,
    IterationsOption,
    JobsOption,
    ReplayOption,
    SecondOption,
    SeedOption,
    needing_a_deck,
    show_endings,
    show_replay,
)
from deckcheck.model import say
from deckcheck.showing.playtests import percent, show_turns


@needing_a_deck
def goldfish(
    console: Console,
    file: DeckArgument,
    games: Annotated[int | None, option("games", "-n", "--games", metavar="N")] = None,
    first: FirstOption = False,
    second: SecondOption = False,
    turns: Annotated[int, option("turns", metavar="N")] = 40,
    bot: Annotated[str, option("goldfish-bot", "--bot", metavar="BOT")] = "planner",
    iterations: IterationsOption = None,
    worth: Annotated[bool, option("worth")] = False,
    no_ceiling: Annotated[bool, option("no-ceiling")] = False,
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
            ceiling=not no_ceiling, worth=worth,
            dummy=dummy, seed=seed, jobs=jobs, replay=replay, game=game, allow_illegal=allow_illegal,
            progress=progress, db=console.catalogue,
        )  # fmt: skip
    if isinstance(result, Replay):
        show_replay(console, result)
        return
    console.json(result)
    console.say("sim.goldfish", path=file, n=result.games, bot=result.bot, seed=result.seed)
    show_turns(console, result)
    _show_seats(console, result)
    show_endings(console, result.totals)
    console.line()
    console.say("sim.no-play", share=percent(result.no_play))
    _show_worth(console, result)
    console.lines(result.caveats.notes)


def _show_worth(console: Console, result: Goldfish) -> None:
    if not result.worth:
        console.say("sim.ask-for-worth")
        return
    rows = [(card, say("sim.turns-slower", **each._asdict())) for card, each in result.worth.items()]
    console.line()
    console.table([say("sim.col-card"), say("sim.col-worth")], rows, right=[1])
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


APPS = commands(goldfish=with_out(goldfish))
