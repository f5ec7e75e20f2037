"""An answer that the organizer types. The strict grammar reads it, and nothing in it is guessed."""

import re
from dataclasses import replace

from deckcheck.decklist.grammar.clean import mention_line, placed, restated
from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.lines import Count, Mention, Role
from deckcheck.events.review.doubts import Answer, LineDoubt
from deckcheck.model import Card, Game, InputError, Phrase, refuse, say
from deckcheck.search.uncatalogued import uncatalogued_card
from deckcheck.text import tidy


def example_for(game: Game) -> Phrase:
    return say("event.example-numbers" if game.series else "event.example-names")


def unsettled(cause: Phrase) -> InputError:
    return refuse("event.not-settled", cause=cause)


def typed_answer(doubt: LineDoubt, text: str, shapes: ShapeReader) -> Answer:
    """A card alone keeps the line's count, and a count alone keeps its card. Anything else is the lines meant."""
    shape = shapes.read(tidy(text))
    if doubt.item and (card := _card_alone(text, shapes)):
        return doubt.as_card(card)
    if shape.role is Role.COUNT and shape.count:
        return _with_count(doubt, Count(shape.count), shapes)
    lines = tuple(line.strip() for line in re.split("[;；]", text) if line.strip())
    read = [shapes.read(tidy(line)) for line in lines]
    has_cards = any(each.copies for shape in read if shape.role is Role.CARD for each in shape.mentions)
    is_a_heading = bool(read) and all(shape.role is Role.HEADING for shape in read)
    if not has_cards and not (is_a_heading and not _cards_on(doubt, shapes)):  # only "ignore" drops a line
        raise unsettled(say("event.no-card-typed", example=example_for(doubt.report.game)))
    return Answer({doubt.line: lines})


def _card_alone(text: str, shapes: ShapeReader) -> Card | None:
    shape, game = shapes.read(tidy(text)), shapes.finder.game
    if shape.role is not Role.CARD or shape.unclear or len(shape.mentions) != 1 or re.search("[;；]", text):
        return None
    (mention,) = shape.mentions
    if mention.count or mention.heading or mention.unclear or len(mention.cards) > 1:
        return None
    return (
        mention.cards[0]
        if mention.cards
        else uncatalogued_card(game, mention.name)
        if game.trust_headings
        else None
    )


def _cards_on(doubt: LineDoubt, shapes: ShapeReader) -> list[Mention]:
    numbers = shapes.finder.numbers(tidy(doubt.report.shown[doubt.line]))
    cards = dict.fromkeys(each.card for each in numbers)
    named = [placed(item) for item in doubt.items]
    return named if len(named) >= len(cards) else [Mention("", numbered=card) for card in cards]


def _with_count(doubt: LineDoubt, count: Count, shapes: ShapeReader) -> Answer:
    game, item = doubt.report.game, doubt.item
    if item:
        line = next(each for each in doubt.report.lines if item in each.items)
        return Answer(restated(game, line, {item: [replace(placed(item), count=count)]}))
    if len(cards := _cards_on(doubt, shapes)) != 1:
        raise unsettled(say("event.count-of-what"))
    return Answer({doubt.line: (mention_line(game, replace(cards[0], count=count, heading=None), None),)})
