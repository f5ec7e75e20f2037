"""draw and odds."""

from typing import Annotated

import deckcheck
from deckcheck import File
from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, commands, option, with_out
from deckcheck.cli.playtests import AllowOption, DeckArgument, SeedOption, needing_a_deck
from deckcheck.model import say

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
    turns: TurnsOption = 5,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    result = deckcheck.odds(
        File(file), want, turns=turns, game=game, allow_illegal=allow_illegal, db=console.catalogue
    )
    console.json(result)
    for each in result.wants:
        if copies := result.copies(each):
            cards, pile = list(dict.fromkeys(copies)), len(result.deck.pile)
            console.say("sim.want", want=each.text, least=each.least, cards=cards, n=len(copies), pile=pile)
        else:
            console.say("sim.want-aside" if each.cards else "sim.want-absent", want=each.text)
    console.line()
    rows = [
        (say("sim.turn", n=turn) if turn else say("sim.opening-hand"), f"{chance:.2%}", console.bar(chance))
        for turn, chance in enumerate(map(float, result.by_turn))
    ]
    console.table([say("sim.col-when"), say("sim.col-chance"), ""], rows, right=[1])


APPS = commands(draw=with_out(draw), odds=with_out(odds))
