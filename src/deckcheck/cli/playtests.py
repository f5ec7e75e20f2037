"""What the commands that deal or play a deck share."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import wraps
from typing import TYPE_CHECKING, Annotated

from deckcheck.api.playable import DeckError
from deckcheck.cli.console import Console, Settings
from deckcheck.cli.options import Handler, argument, option
from deckcheck.cli.status import exit_status
from deckcheck.model import Phrase
from deckcheck.showing.reports import show_problems, show_verdict

if TYPE_CHECKING:
    from deckcheck import Replay

DeckArgument = Annotated[str, argument("deck-file", "DECK")]
SeedOption = Annotated[int | None, option("seed", metavar="SEED")]
AllowOption = Annotated[bool, option("allow-illegal")]
BotOption = Annotated[str, option("bot", metavar="BOT")]
OpponentBotOption = Annotated[str, option("opponent-bot", metavar="BOT")]
IterationsOption = Annotated[int | None, option("iterations", metavar="N")]
JobsOption = Annotated[int | None, option("jobs", "--jobs", "-j", metavar="N")]
ReplayOption = Annotated[int | None, option("replay", metavar="N")]
FirstOption = Annotated[bool, option("first")]
SecondOption = Annotated[bool, option("second")]
DummyOption = Annotated[str | None, option("dummy", metavar="CARD")]


def needing_a_deck(handler: Handler) -> Handler:
    """A list that cannot be played ends the command as `validate` would end."""

    @wraps(handler)
    def run(console: Console, **given: object) -> int | None:
        try:
            return handler(console, **given)
        except DeckError as error:
            console.json(error)
            with redirect_stdout(sys.stderr):
                plain = Console(Settings(console.lang))
                show_problems(plain, error.report, error.problems)
                if not error.is_pool:
                    show_verdict(plain, error.report)
                plain.lines([error.mend])
            return 3 if error.is_pool else exit_status([error.report.verdict])

    return run


def note_all(console: Console, phrases: Iterable[Phrase]) -> None:
    for phrase in phrases:
        console.note(phrase.key, **phrase.values)


def show_replay(console: Console, replay: "Replay") -> None:
    console.json(replay)
    if not console.as_json:
        first, second = replay.names
        console.say("sim.replay", n=replay.number, seed=replay.pairing.seed, a=first, b=second)
        console.line("\n".join(replay.lines(console.lang)))
