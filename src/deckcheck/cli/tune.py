"""tune."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from deckcheck.cli.console import Console
from deckcheck.cli.decks import readable
from deckcheck.cli.match import load_decks
from deckcheck.cli.options import BanOption, GameOption, OutOption, RulesOption, argument, commands, option
from deckcheck.cli.reports import show_problems
from deckcheck.cli.sim_decks import (
    AllowOption,
    DeckArgument,
    JobsOption,
    SeedOption,
    blank_cards,
    engine_deck,
    lacking,
    seed_or_new,
    workers,
)
from deckcheck.deal import Deck
from deckcheck.decklist import Judge, Report
from deckcheck.decklist.changes import Change
from deckcheck.decklist.rewriting import write_deck
from deckcheck.files import write_file
from deckcheck.legality import RulesFile
from deckcheck.model import NO_LIMIT, Card, Counted, refuse, say
from deckcheck.search import Shelf
from deckcheck.simulation.runs import Pairing
from deckcheck.simulation.tuning import GOLDFISH_TURNS, Advice, Tuner

_GOLDFISH_BUDGET, _MATCH_BUDGET = 30_000, 16_000


def _owned(console: Console, deck: Deck, pool: str | None) -> dict[Card, int]:
    """The cards that may come in. Invented cards are never proposed for a deck of real ones."""
    if pool is None:
        invented = any(card.practice for card in deck.cards)
        cards = {
            card: NO_LIMIT
            for card in console.catalogue.shelf(deck.game).cards
            if invented or not card.practice
        }
    else:
        report = readable(Judge(console.catalogue, game=deck.game).check_file(pool))
        if unsure := [item.problem for line in report.lines for item in line.items if item.problem]:
            console.json(report.to_json(console.voice))
            show_problems(console, report, unsure)
            console.note("sim.mend-pool", path=pool)
            raise typer.Exit(3)
        cards = {each.card: each.count for each in report.cards}
        if unusable := [card for card in cards if lacking(card)]:
            console.note("sim.pool-no-stats", cards=unusable)
    return {card: most for card, most in cards.items() if not lacking(card)}


def _kept(report: Report, names: Sequence[str]) -> frozenset[str]:
    shelf = Shelf.of(report.game, [each.card for each in report.cards])
    kept = set()
    for name in names:
        if not (cards := shelf.numbered(name) or shelf.named(name)):
            raise refuse("sim.keep-absent", name=name)
        kept |= {card.id for card in cards}
    return frozenset(kept)


def _new_name(file: str) -> Path:
    old = Path("deck" if file == "-" else file)
    names = (old.with_name(f"{old.stem}-tuned{f'-{n}' if n > 1 else ''}.txt") for n in count(1))
    return next(name for name in names if not name.exists())


def tune(
    console: Console,
    file: DeckArgument,
    more: Annotated[list[str] | None, argument("more-against", "[OTHER]...")] = None,
    against: Annotated[list[str] | None, option("against", metavar="OTHER...")] = None,
    pool: Annotated[str | None, option("pool", metavar="FILE")] = None,
    keep: Annotated[list[str] | None, option("keep", metavar="CARD")] = None,
    rules: RulesOption = None,
    ban: BanOption = None,
    out: OutOption = None,
    games: Annotated[int | None, option("budget", "-n", "--games", metavar="GAMES", min=100)] = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    if more and not against:
        raise refuse("sim.against-what")
    if out and out.exists():
        raise refuse("file.exists", path=str(out))
    judge, seed = Judge(console.catalogue, RulesFile.load(rules, bans=ban or ()), game), seed_or_new(seed)
    report = judge.check_file(file)
    deck = engine_deck(console, report, allow_illegal)
    foes = [
        foe for _, foe in load_decks(console, [*(against or ()), *(more or ())], deck.game, allow_illegal)
    ]
    if against and not foes:
        raise refuse("sim.no-opponents")
    # The dummy keeps the first gear, or a new gear would be judged against a new dummy.
    goldfish = [Pairing(deck, deck.aside[0] if deck.aside else None, seed, turns=GOLDFISH_TURNS)]
    pairings = [
        Pairing(deck, foe, seed + at, ("greedy", "greedy")) for at, foe in enumerate(foes)
    ] or goldfish
    house, owned, kept = (
        judge.house_rules(report.game),
        _owned(console, deck, pool),
        _kept(report, keep or ()),
    )
    budget = games or (_MATCH_BUDGET if foes else _GOLDFISH_BUDGET)
    with workers(console, jobs, budget) as cores:
        advice = Tuner(pairings, house, owned, kept, budget, cores).advise()
    before, after = Counter(deck.cards), Counter(advice.deck.cards)
    changes = [Change(card, before[card], after[card]) for card in (*(before - after), *(after - before))]
    console.say("sim.tune-against" if foes else "sim.tune-goldfish", path=file, n=len(foes), seed=seed)
    console.say("deck.rules", rules=house.description)
    for change in changes:
        console.line("  " + console.voice.word(change.phrase))
    _show_gain(console, advice, bool(foes))
    written = None
    if advice.confirmed:
        written = out or _new_name(file)
        top = [console.voice("sim.tuned-from", name=Path(file).name, seed=seed)]
        top += [f"{console.voice('deck.field-set')}: practice"] * report.practice
        text = write_deck(report.game, [Counted(card, n) for card, n in after.items()], console.voice, top)
        write_file(written, text.encode(), replace=False)
        console.say("deck.wrote", path=str(written))
    sign = 1 if foes else -1
    measured = {
        name: None if v is None else sign * v
        for name, v in (("before", advice.before), ("after", advice.after))
    }
    console.json(
        {"seed": seed, "measure": "win_rate" if foes else "turns", "improved": advice.confirmed, **measured}
        | {
            "gain": advice.gain and advice.gain.value,
            "interval": advice.gain and advice.gain[1:],
            "games": advice.games,
        }
        | {"swaps": [change.to_json() for change in changes], "file": str(written) if written else None}
        | blank_cards(console, deck, advice.deck, *foes)
    )


def _show_gain(console: Console, advice: Advice, against: bool) -> None:
    gain = advice.gain
    if gain and advice.before is not None and advice.after is not None:
        scale = 100 if against else 1
        figures = {name: scale * value for name, value in gain._asdict().items()}
        key = "sim.gain-points" if against else "sim.gain-turns"
        measured = say(key, before=abs(advice.before), after=abs(advice.after), n=advice.games, **figures)
        console.say("sim.confirmed" if advice.confirmed else "sim.not-confirmed", measured=measured)
    if not advice.confirmed:
        console.say("sim.no-gain")


APPS = commands(tune=tune)
