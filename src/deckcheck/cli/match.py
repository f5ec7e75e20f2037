"""match."""

import os
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Annotated

from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, argument, commands, option
from deckcheck.cli.sim_decks import (
    AllowOption,
    BotOption,
    IterationsOption,
    JobsOption,
    OpponentBotOption,
    ReplayOption,
    SeedOption,
    blank_cards,
    bot_named,
    engine_deck,
    is_playable,
    percent,
    seed_or_new,
    show_endings,
    show_replay,
    workers,
)
from deckcheck.deal import Deck
from deckcheck.decklist import Judge
from deckcheck.files.folders import files_in
from deckcheck.legality import find_game
from deckcheck.model import InputError, refuse, say
from deckcheck.simulation.bots import ITERATIONS
from deckcheck.simulation.intervals import first_player_rate, win_rate
from deckcheck.simulation.runs import POINTS, Pairing, Totals

Named = tuple[str, Deck]


def load_decks(console: Console, paths: Sequence[str], game: str | None, allow_illegal: bool) -> list[Named]:
    """A file that cannot be played is refused. In a folder it is named and left out."""
    catalogue = console.catalogue
    told, untold = Judge(catalogue, game=game), Judge(catalogue)
    decks = []
    for path in paths:
        if not os.path.isdir(path):
            decks.append((path, engine_deck(console, told.check_file(path), allow_illegal)))
            continue
        for file in files_in(Path(path)):
            report = untold.check_file(file)
            report = report if report.rules else told.check_file(file)
            if game and report.rules and report.game.id != find_game(catalogue.games, game).id:
                console.note("sim.left-out", path=str(file), cause=report.game.title)
            elif not is_playable(report, allow_illegal):
                console.note("sim.left-out", path=str(file), cause=report.problems[0].phrase)
            else:
                try:
                    decks.append((str(file), engine_deck(console, report, allow_illegal)))
                except InputError as error:
                    console.note("sim.left-out", path=str(file), cause=say(f"sim.short-{error.code}"))
    return decks


def match(
    console: Console,
    file: Annotated[str, argument("deck-or-folder", "DECK")],
    others: Annotated[list[str] | None, argument("opponents", "[OTHER]...")] = None,
    games: Annotated[int | None, option("match-games", "-n", "--games", metavar="GAMES", min=1)] = None,
    bot: BotOption = "greedy",
    opponent_bot: OpponentBotOption = "greedy",
    iterations: IterationsOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    replay: ReplayOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    bots, seed = (bot_named(bot), bot_named(opponent_bot)), seed_or_new(seed)
    if os.path.isdir(file) == bool(others):
        raise refuse("sim.match-what")
    decks = load_decks(console, [file], game, allow_illegal)
    if others:
        pairs = [(decks[0], other) for other in load_decks(console, others, decks[0][1].game, allow_illegal)]
    else:
        pairs = list(combinations(decks, 2))
    if len({deck.game for _, deck in decks}) > 1:
        raise refuse("sim.mixed-games", games=sorted({deck.game for _, deck in decks}))
    if not pairs:
        raise refuse("sim.no-opponents")
    pairings = [Pairing(a, b, seed, bots, iterations=iterations or ITERATIONS) for (_, a), (_, b) in pairs]
    if replay:
        for ((a, _), (b, _)), pairing in zip(pairs, pairings, strict=True):
            names = [
                say("play.named", letter=letter, name=Path(name).stem)
                for letter, name in (("A", a), ("B", b))
            ]
            show_replay(console, pairing, replay, names)
        return
    games = games or (20 if "search" in bots else 1000)
    with workers(console, jobs, games * len(pairs)) as pool:
        results = [pool.total(pairing, games) for pairing in pairings]
    console.say("sim.match", path=file, n=games, bot=bot, other=opponent_bot, seed=seed)
    console.line()
    if others:
        _show_opponents(console, [name for _, (name, _) in pairs], results)
    else:
        _show_matrix(console, [name for name, _ in decks], results)
    console.line()
    overall = Totals()
    for totals in results:
        overall.add(totals)
    console.say("sim.first-player", share=percent(first_player_rate(overall)))
    console.say(
        "sim.length", mean=_mean_turns(overall), least=min(overall.lengths), most=max(overall.lengths)
    )
    if others:
        console.line()
        show_endings(console, overall)
    if not console.as_json:
        blank_cards(console, *(deck for pair in pairs for _, deck in pair))
        return
    for ((name, deck), (opponent, other)), totals in zip(pairs, results, strict=True):
        rate = win_rate(totals)
        console.json(
            {"deck": name, "opponent": opponent, "seed": seed, "decisions": totals.other["decisions"]}
            | totals.to_json()
            | {
                "win_rate": rate.value,
                "interval": rate[1:],
                "first_player_rate": first_player_rate(totals).value,
            }
            | {"mean_turns": _mean_turns(totals), **blank_cards(console, deck, other)}
        )


def _mean_turns(totals: Totals) -> float:
    return sum(turns * n for turns, n in totals.lengths.items()) / totals.count()


def _show_opponents(console: Console, names: Sequence[str], results: Sequence[Totals]) -> None:
    rows = [
        (
            Path(name).stem,
            percent(win_rate(totals)),
            "-".join(str(totals.count(result)) for result in POINTS),
            *(
                f"{totals.points(went) / n:.1%}" if (n := totals.count(first=went)) else "-"
                for went in (True, False)
            ),
        )
        for name, totals in zip(names, results, strict=True)
    ]
    headers = ["col-opponent", "col-rate", "col-record", "first", "second"]
    console.table([say(f"sim.{name}") for name in headers], rows, right=[1, 2, 3, 4])


def _show_matrix(console: Console, names: Sequence[str], results: Sequence[Totals]) -> None:
    rates, margin = {}, 0.0
    for (row, column), totals in zip(combinations(range(len(names)), 2), results, strict=True):
        rate = win_rate(totals)
        rates[row, column], rates[column, row] = rate.value, 1 - rate.value
        margin = max(margin, rate.high - rate.value, rate.value - rate.low)
    rows = [
        (
            f"{row + 1} {Path(name).stem}",
            *(f"{rates[row, column]:.1%}" if column != row else "-" for column in range(len(names))),
            f"{sum(rate for (each, _), rate in rates.items() if each == row) / (len(names) - 1):.1%}",
        )
        for row, name in enumerate(names)
    ]
    console.table(["", *range(1, len(names) + 1), say("sim.col-mean")], rows, right=range(1, len(names) + 2))
    console.say("sim.matrix", margin=100 * margin)


APPS = commands(match=match)
