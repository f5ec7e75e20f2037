"""Which spots are the deck's cards."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.proposer.clues import Clue, Clues
from deckcheck.decklist.proposer.spots import Spot

_WORTH_OF_THE_SIZE = 1.5  # in log odds. It is little, since many true decks are a card short or over.
_MOST_CLOSE_CALLS = 8
_CLOSE_CALL = -1.0


def choose(spots: Sequence[Spot], shapes: ShapeReader) -> list[Spot]:
    """Also settles which of them are special."""
    game, clues = shapes.finder.game, Clues(spots, shapes)
    unknown = {spot for spot in spots if game.trust_headings and not spot.mention.cards}
    gears = {spot for spot in unknown if _odds(clues.gear(spot)) > 0}
    if unknown and not gears and not any(spot.is_special for spot in spots if spot not in unknown):
        gears = _unsaid_gear([spot for spot in spots if spot in unknown], clues, shapes)
    gear_names = {spot.key for spot in gears}
    odds = {
        spot: _odds(clues.unknown_name(spot) if spot in unknown else clues.known_card(spot))
        for spot in spots
        if spot.key not in gear_names
    }
    for spot in unknown:
        spot.is_special = spot in gears
    cards = {spot for spot in odds if odds[spot] > 0}
    if game.least == game.most:
        cards = _fitted(cards, odds, game.most)
    return [spot for spot in spots if spot in cards or spot in gears]


def _unsaid_gear(spots: Sequence[Spot], clues: Clues, shapes: ShapeReader) -> set[Spot]:
    """Where no card is said to be the gear, it is a close call, or a single card at an end of an unheaded list."""
    cards = [spot for spot in spots if _odds(clues.unknown_name(spot)) > 0]
    ends = [spot for spot in cards[:1] + cards[-1:] if spot.copies == 1 and not spot.heading]
    is_one_over = sum(spot.copies for spot in cards) == shapes.finder.game.most + 1
    close_calls = [spot for spot in spots if _odds(clues.gear(spot)) > _CLOSE_CALL and spot not in cards]
    candidates = [*ends, *close_calls] if is_one_over else [*close_calls, *ends]
    named_so = [spot for spot in ends if shapes.headings.kind_words.within(spot.after + spot.mention.remark)]
    is_a_part = shapes.headings.names_a_part
    return set([spot for spot in named_so + candidates if not is_a_part(spot.mention.name)][:1])


def _odds(clues: Iterable[Clue]) -> float:
    return sum(weight for weight, applies in clues if applies)


def _fitted(cards: set[Spot], odds: Mapping[Spot, float], size: int) -> set[Spot]:
    """With a close call or two made the other way, if that gives the deck its size. A clear card's line stays."""

    def cost(turned: Sequence[Spot]) -> float:
        return sum(abs(odds[spot]) for spot in turned)

    clear = {spot for spot in cards if spot.is_alone and (spot.amount or spot.heading)}
    may_turn = (spot for spot in odds if spot not in clear)
    close = sorted(may_turn, key=lambda spot: abs(odds[spot]))[:_MOST_CLOSE_CALLS]
    turns = sorted((turned for many in range(3) for turned in combinations(close, many)), key=cost)
    decks = (cards.symmetric_difference(turned) for turned in turns if cost(turned) < _WORTH_OF_THE_SIZE)
    return next(
        (deck for deck in decks if sum(spot.copies for spot in deck if not spot.is_special) == size), cards
    )
