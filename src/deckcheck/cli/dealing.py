"""draw and odds."""

from typing import Annotated

from deckcheck.cli.console import Console
from deckcheck.cli.options import GameOption, commands, option
from deckcheck.cli.sim_decks import AllowOption, DeckArgument, SeedOption, dealt_deck, seed_or_new
from deckcheck.deal import DECK_STREAMS, Deck, deal, streams
from deckcheck.decklist import Judge
from deckcheck.model import Game, refuse, say

TurnsOption = Annotated[int, option("draws", "--turns", metavar="N", min=0, max=1000)]


def _load(console: Console, file: str, game: str | None, allow_illegal: bool) -> tuple[Game, Deck]:
    report = Judge(console.catalogue, game=game).check_file(file)
    deck = dealt_deck(console, report, allow_illegal)
    if not report.game.hand:
        raise refuse("sim.no-hand", game=report.game.title)
    return report.game, deck


def draw(
    console: Console,
    file: DeckArgument,
    turns: TurnsOption = 5,
    seed: SeedOption = None,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    rules, deck = _load(console, file, game, allow_illegal)
    seed = seed_or_new(seed)
    face_down, hand, rest = deal(rules, deck.pile, streams(seed, 0)[DECK_STREAMS[0]])
    parts = {"set_aside": deck.aside, "hand": hand, "draws": rest[:turns]}
    refs = {name: [card.ref for card in cards] for name, cards in parts.items()}
    console.json({"seed": seed, **refs, "face_down": len(face_down)})
    rows = [
        *((say("sim.set-aside"), card) for card in deck.aside),
        *((say("play.face-down"), "?") for _ in face_down),
        *((say("sim.opening-hand"), card) for card in hand),
        *((say("sim.turn", n=turn), card) for turn, card in enumerate(rest[:turns], 1)),
    ]
    console.table([say("sim.col-when"), say("sim.col-card")], rows)
    if turns > len(rest):
        console.say("sim.deck-empty")
    if any(card.practice for card in deck.cards):
        console.say("deck.practice-cards")
    console.say("sim.seed", seed=seed)


def odds(
    console: Console,
    file: DeckArgument,
    want: Annotated[list[str], option("want", metavar='"[N] CARD"')],
    turns: TurnsOption = 5,
    game: GameOption = None,
    allow_illegal: AllowOption = False,
) -> None:
    from deckcheck.simulation.odds import chances, read_want

    rules, deck = _load(console, file, game, allow_illegal)
    wants = [read_want(text, deck, console.catalogue.shelf(rules.id)) for text in want]
    found = chances(rules, deck.pile, wants, turns)
    matched = []
    for each in wants:
        cards = [card for card in dict.fromkeys(deck.pile) if card in each.cards]
        copies = sum(card in each.cards for card in deck.pile)
        key = "sim.want" if cards else "sim.want-aside" if each.cards else "sim.want-absent"
        console.say(key, want=each.text, least=each.least, cards=cards, n=copies, pile=len(deck.pile))
        matched.append(
            {"want": each.text, "least": each.least, "cards": [c.ref for c in cards], "copies": copies}
        )
    console.json(
        {"by_turn": {str(turn): float(chance) for turn, chance in enumerate(found)}, "wants": matched}
    )
    console.line()
    rows = [
        (
            say("sim.turn", n=turn) if turn else say("sim.opening-hand"),
            f"{float(chance):.2%}",
            console.bar(float(chance)),
        )
        for turn, chance in enumerate(found)
    ]
    console.table([say("sim.col-when"), say("sim.col-chance"), ""], rows, right=[1])


APPS = commands(draw=draw, odds=odds)
