"""A deal, odds and a goldfish."""

from typing import TYPE_CHECKING

from deckcheck.model import Phrase, say
from deckcheck.showing import Surface

if TYPE_CHECKING:
    from deckcheck.api.dealing import Deal, Odds
    from deckcheck.api.goldfishing import Goldfish
    from deckcheck.simulation.intervals import Estimate
    from deckcheck.simulation.wants import Want


def percent(estimate: "Estimate") -> Phrase:
    return say("sim.percent", value=estimate.value, low=estimate.low, high=estimate.high)


def show_deal(surface: Surface, deal: "Deal", turns: int) -> None:
    rows = [
        *((say("sim.set-aside"), card) for card in deal.deck.aside),
        *((say("play.face-down"), "?") for _ in range(deal.face_down)),
        *((say("sim.opening-hand"), card) for card in deal.hand),
        *((say("sim.turn", n=turn), card) for turn, card in enumerate(deal.draws, 1)),
    ]
    surface.table([say("sim.col-when"), say("sim.col-card")], rows)
    if turns > len(deal.draws):
        surface.say("sim.deck-empty")
    if any(card.practice for card in deal.deck.cards):
        surface.say("deck.practice-cards")
    surface.say("sim.seed", seed=deal.seed)


def show_odds(surface: Surface, result: "Odds") -> None:
    for alternatives in result.asked:
        for at, together in enumerate(alternatives):
            if len(alternatives) > 1:
                surface.say("sim.or-else" if at else "sim.either")
            for each in together:
                surface.line("    " * (len(alternatives) > 1) + surface.voice.word(_as_read(result, each)))
    if result.different:
        surface.say("sim.different")
    surface.line()
    rows = [
        (say("sim.turn", n=turn) if turn else say("sim.opening-hand"), f"{chance:.2%}", surface.bar(chance))
        for turn, chance in enumerate(map(float, result.by_turn))
    ]
    surface.table([say("sim.col-when"), say("sim.col-chance"), ""], rows, right=[1])


def _as_read(result: "Odds", want: "Want") -> Phrase:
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


def show_turns(surface: Surface, result: "Goldfish") -> None:
    wins = result.wins_by_turn()
    surface.line()
    if not wins:
        surface.say("sim.no-wins")
    rows, turns = [], [*wins, *result.ceiling_by_turn()]
    headers = [say("sim.col-turn"), say("sim.wins"), "", say("sim.col-so-far"), say("sim.col-ceiling")]
    columns = len(headers) - (not result.has_ceiling)
    for turn in range(min(turns, default=1), max(turns, default=0) + 1):
        count = wins.get(turn, 0)
        bar = surface.bar(count / max(wins.values(), default=1))
        rows.append(
            (turn, f"{count:,}", bar, percent(result.won_by(turn)), f"{result.ceiling(turn):.1%}")[:columns]
        )
    surface.table(headers[:columns], rows, right=[0, 1, 3, 4][: columns - 1])
    if result.has_ceiling and rows:
        turn = max(
            sorted(set(turns)), key=lambda turn: round(result.ceiling(turn) - result.won_by(turn).value, 6)
        )
        surface.say("sim.ceiling", turn=turn, won=result.won_by(turn).value, ceiling=result.ceiling(turn))
    if result.totals.unsolved:
        surface.say("sim.unsolved", n=result.totals.unsolved)
    surface.line()
