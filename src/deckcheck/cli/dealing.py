"""draw and odds."""

from typing import TYPE_CHECKING, Annotated

import deckcheck
from deckcheck import File, Odds
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, commands, option, with_out
from deckcheck.cli.playtests import AllowOption, DeckArgument, SeedOption, needing_a_deck
from deckcheck.model import Phrase, say

if TYPE_CHECKING:
    from deckcheck.simulation.wants import Want

TurnsOption = Annotated[int, option("draws", "--turns", metavar="N")]


@needing_a_deck
def draw(
    console: Console,
    file: DeckArgument,
    turns: TurnsOption = 5,
    seed: SeedOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    deal = deckcheck.draw(
        File(file), turns=turns, seed=seed, game=game, allow_illegal=allow_illegal, db=console.catalogue
    )
    console.json(deal)
    rows = [
        *((say("sim.set-aside"), card) for card in deal.deck.aside),
        *((say("play.face-down"), "?") for _ in range(deal.face_down)),
        *((say("sim.opening-hand"), card) for card in deal.hand),
        *((say("sim.turn", n=turn), card) for turn, card in enumerate(deal.draws, 1)),
    ]
    console.table([say("sim.col-when"), say("sim.col-card")], rows)
    if turns > len(deal.draws):
        console.say("sim.deck-empty")
    if any(card.practice for card in deal.deck.cards):
        console.say("deck.practice-cards")
    console.say("sim.seed", seed=deal.seed)


@needing_a_deck
def odds(
    console: Console,
    file: DeckArgument,
    want: Annotated[list[str], option("want", metavar='"[N] CARD"')],
    different: Annotated[bool, option("different")] = False,
    turns: TurnsOption = 5,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    result = deckcheck.odds(
        File(file),
        want,
        turns=turns,
        different=different,
        game=game,
        allow_illegal=allow_illegal,
        db=console.catalogue,
    )
    console.json(result)
    for alternatives in result.asked:
        for at, together in enumerate(alternatives):
            if len(alternatives) > 1:
                console.say("sim.or-else" if at else "sim.either")
            for each in together:
                console.line("    " * (len(alternatives) > 1) + console.voice.word(_as_read(result, each)))
    if different:
        console.say("sim.different")
    console.line()
    rows = [
        (say("sim.turn", n=turn) if turn else say("sim.opening-hand"), f"{chance:.2%}", console.bar(chance))
        for turn, chance in enumerate(map(float, result.by_turn))
    ]
    console.table([say("sim.col-when"), say("sim.col-chance"), ""], rows, right=[1])


def _as_read(result: Odds, want: "Want") -> Phrase:
    copies = result.copies(want)
    if not copies:
        return say("sim.want-aside" if want.cards else "sim.want-absent", want=want.text)
    count = want.least if want.most is None else want.most
    amount = say("sim.names" if want.by_name else "sim.copies", n=count)
    how = "at-least" if want.most is None else "none" if not count else "exactly" if want.least else "at-most"
    cards, pile = list(dict.fromkeys(copies)), len(result.deck.pile)
    return say(
        "sim.want",
        want=want.text,
        how=say(f"sim.{how}", amount=amount),
        cards=cards,
        n=len(copies),
        pile=pile,
    )


APPS = commands(draw=with_out(draw), odds=with_out(odds))
