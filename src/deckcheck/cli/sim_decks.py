"""What the simulation commands share: their options, and getting a list ready to be played."""

import secrets
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from deckcheck.cli.console import Console
from deckcheck.cli.decks import readable
from deckcheck.cli.options import argument, option
from deckcheck.cli.reports import show_problems, show_verdict
from deckcheck.deal import Deck
from deckcheck.decklist import Report, worst_status
from deckcheck.model import Card, InputError, Phrase, refuse, say
from deckcheck.search import hint

if TYPE_CHECKING:
    from deckcheck.simulation.intervals import Estimate
    from deckcheck.simulation.runs import Pairing, Totals
    from deckcheck.simulation.workers import Workers

DeckArgument = Annotated[str, argument("deck-file", "DECK")]
SeedOption = Annotated[int | None, option("seed", metavar="S")]
AllowOption = Annotated[bool, option("allow-illegal")]
BotOption = Annotated[str, option("bot", metavar="B")]
OpponentBotOption = Annotated[str, option("opponent-bot", metavar="B")]
IterationsOption = Annotated[int | None, option("iterations", metavar="N", min=1)]
JobsOption = Annotated[int | None, option("jobs", "--jobs", "-j", metavar="J", min=1)]
ReplayOption = Annotated[int | None, option("replay", metavar="K", min=1)]

_MOST_CARDS = 5000


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else seed


def bot_named(name: str) -> str:
    from deckcheck.simulation.bots import BOTS

    if name not in BOTS:
        raise refuse("sim.no-bot", name=name, hint=hint(name, BOTS))
    return name


def tell_refusal(console: Console, report: Report) -> int:
    """Shows why a list is not played, and returns its exit status."""
    console.json(report.to_json(console.voice))
    with redirect_stdout(sys.stderr):
        plain = Console(console.voice.lang)
        show_problems(
            plain, report, [problem for problem in report.problems if problem.severity != "warning"]
        )
        show_verdict(plain, report)
    console.note("sim.mend-first" if report.hash is None else "sim.allow-illegal")
    return worst_status([report.verdict])


def is_playable(report: Report, allow_illegal: bool) -> bool:
    return report.verdict == "legal" or (allow_illegal and report.hash is not None)


def dealt_deck(console: Console, report: Report, allow_illegal: bool) -> Deck:
    if not is_playable(readable(report), allow_illegal):
        raise typer.Exit(tell_refusal(console, report))
    if report.size > _MOST_CARDS:
        raise refuse("sim.too-big", path=report.source, most=_MOST_CARDS)
    return Deck.of(report.game, report.cards)


def lacking(card: Card) -> Sequence[str]:
    """The stats that the engine needs and the card has not."""
    from deckcheck.games import rulebook

    return [name for name in rulebook(card.game).needs.get(card.kind, ["kind"]) if name not in card.stats]


def engine_deck(console: Console, report: Report, allow_illegal: bool) -> Deck:
    deck = dealt_deck(console, report, allow_illegal)
    if cards := [each.card for each in report.cards if lacking(each.card)]:
        mend = "sim.import-stats" if any(not card.catalogued for card in cards) else "sim.edit-stats"
        raise InputError(
            say("sim.no-stats", path=report.source),
            *(say("sim.lacks", card=card, stats=lacking(card)) for card in cards),
            say(mend, path=report.source, game=deck.game, card=cards[0].ref, stat=lacking(cards[0])[0]),
        )
    return deck


def blank_cards(console: Console, *decks: Deck) -> dict[str, object]:
    """Says which of the user's cards played without an effect, and gives the same for JSON."""
    blank = [
        card
        for card in dict.fromkeys(c for deck in decks for c in deck.cards)
        if not card.effect and not card.practice
    ]
    with_text = [card for card in blank if card.text or card.text_en]
    if with_text:
        console.say("sim.not-simulated", cards=with_text)
    if plain := [card for card in blank if card not in with_text]:
        console.say("sim.blank", cards=plain)
    if any(card.practice for deck in decks for card in deck.cards):
        console.say("deck.practice-cards")
    return {"not_simulated": [card.ref for card in with_text], "blank": [card.ref for card in blank]}


@contextmanager
def workers(console: Console, jobs: int | None, games: int) -> Iterator["Workers"]:
    from deckcheck.simulation.workers import Workers

    with console.progress(games, "sim.unit-games") as step, Workers(jobs, step) as pool:
        yield pool


def percent(estimate: "Estimate") -> Phrase:
    return say("sim.percent", value=estimate.value, low=estimate.low, high=estimate.high)


def show_endings(console: Console, totals: "Totals") -> None:
    rows = [
        (say(f"sim.{result}"), say(f"sim.reason-{reason}"), f"{n:,}", f"{n / totals.count():.1%}")
        for (result, reason), n in sorted(totals.endings.items(), key=lambda each: (-each[1], each[0]))
    ]
    console.table(
        [say(f"sim.col-{name}") for name in ("result", "reason", "games", "share")], rows, right=[2, 3]
    )


def show_replay(console: Console, pairing: "Pairing", number: int, names: Sequence[Phrase]) -> None:
    from deckcheck.simulation.narration import replay

    lines, facts = replay(pairing, number - 1, names, console.voice)
    console.say("sim.replay", n=number, seed=pairing.seed, a=names[0], b=names[1])
    for line in lines:
        console.line(line)
    console.json({"replay": number, "seed": pairing.seed, **facts, "log": [line for line in lines if line]})
