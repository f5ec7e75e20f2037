"""goldfish."""

from collections import Counter
from typing import Annotated

from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, commands, option
from deckcheck.cli.sim_decks import (
    AllowOption,
    BotOption,
    DeckArgument,
    IterationsOption,
    JobsOption,
    ReplayOption,
    SeedOption,
    blank_cards,
    bot_named,
    engine_deck,
    lacking,
    percent,
    seed_or_new,
    show_endings,
    show_replay,
    workers,
)
from deckcheck.deal import Deck
from deckcheck.decklist import Judge
from deckcheck.model import Card, refuse, say
from deckcheck.simulation.bots import DUMMY, ITERATIONS
from deckcheck.simulation.intervals import share
from deckcheck.simulation.runs import POINTS, WIN, Pairing, Totals

FirstOption = Annotated[bool, option("first")]
SecondOption = Annotated[bool, option("second")]
DummyOption = Annotated[str | None, option("dummy", metavar="CARD")]


def starter(first: bool, second: bool) -> int | None:
    if first and second:
        raise refuse("sim.one-seat")
    return 0 if first else 1 if second else None


def dummy_card(console: Console, deck: Deck, name: str | None) -> Card | None:
    if not name:
        return None
    from deckcheck.cli.collection import one_card

    card = one_card(console.catalogue, [deck.game], name)
    if card.kind not in console.catalogue.games[deck.game].outside_size or lacking(card):
        raise refuse("sim.bad-dummy", card=card)
    return card


def goldfish(
    console: Console,
    file: DeckArgument,
    games: Annotated[int | None, option("games", "-n", "--games", metavar="GAMES", min=1)] = None,
    first: FirstOption = False,
    second: SecondOption = False,
    turns: Annotated[int, option("turns", metavar="N", min=1, max=1000)] = 40,
    bot: BotOption = "greedy",
    iterations: IterationsOption = None,
    dummy: DummyOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    replay: ReplayOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    bots, seat = (bot_named(bot), DUMMY), starter(first, second)
    deck = engine_deck(console, Judge(console.catalogue, game=game).check_file(file), allow_illegal)
    other = dummy_card(console, deck, dummy)
    pairing = Pairing(deck, other, seed_or_new(seed), bots, seat, turns, iterations or ITERATIONS)
    if replay:
        show_replay(console, pairing, replay, [say("play.player"), say("play.dummy")])
        return
    games = games or (50 if bot == "search" else 1000)
    with workers(console, jobs, games) as pool:
        totals = pool.total(pairing, games)
    console.say("sim.goldfish", path=file, n=games, bot=bot, seed=pairing.seed)
    _show_turns(console, totals)
    _show_seats(console, totals)
    show_endings(console, totals)
    console.line()
    console.say("sim.no-play", share=percent(share(totals.other["no-play"], games)))
    cards = {card.id: card for card in deck.cards}
    stranded = [
        (cards[key], n) for key, n in sorted(totals.stranded.items(), key=lambda each: (-each[1], each[0]))
    ]
    if stranded:
        console.line()
        rows = [(card, f"{n / games:.1%}") for card, n in stranded[:8]]
        console.table([say("sim.col-stranded"), say("sim.col-share")], rows, right=[1])
        console.line()
    seats = {
        name: {"games": totals.count(first=went), "wins_by_turn": _by_turn(totals, went)}
        | {result: totals.count(result, went) for result in POINTS}
        for name, went in (("first", True), ("second", False))
    }
    extra = {
        "no_play": totals.other["no-play"],
        "stranded": {card.ref: n for card, n in stranded},
        "seats": seats,
    }
    blanks = blank_cards(console, deck)
    console.json(
        {**totals.to_json(), "seed": pairing.seed, "wins_by_turn": _by_turn(totals), **blanks, **extra}
    )


def _wins(totals: Totals, first: bool | None = None) -> Counter[int]:
    wins = Counter[int]()
    for (went, turn), n in totals.win_turns.items():
        if n and first in (None, went):
            wins[turn] += n
    return wins


def _by_turn(totals: Totals, first: bool | None = None) -> dict[str, int]:
    return {str(turn): n for turn, n in sorted(_wins(totals, first).items())}


def _show_turns(console: Console, totals: Totals) -> None:
    wins, games = _wins(totals), totals.count()
    console.line()
    if not wins:
        console.say("sim.no-wins")
    rows = []
    for turn in range(min(wins, default=1), max(wins, default=0) + 1):
        so_far = share(sum(n for each, n in wins.items() if each <= turn), games)
        rows.append((turn, f"{wins[turn]:,}", console.bar(wins[turn] / max(wins.values())), percent(so_far)))
    console.table([say("sim.col-turn"), say("sim.wins"), "", say("sim.col-so-far")], rows, right=[0, 1, 3])
    console.line()


def _show_seats(console: Console, totals: Totals) -> None:
    rows = []
    for name, went in (("first", True), ("second", False)):
        wins, games = _wins(totals, went), totals.count(first=went)
        average = f"{sum(turn * n for turn, n in wins.items()) / wins.total():.2f}" if wins else "-"
        if games:
            rows.append(
                (say(f"sim.{name}"), f"{games:,}", percent(share(totals.count(WIN, went), games)), average)
            )
    console.table(
        ["", *(say(f"sim.col-{name}") for name in ("games", "won", "average"))], rows, right=[1, 2, 3]
    )
    console.line()


APPS = commands(goldfish=goldfish)
