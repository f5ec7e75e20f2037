"""The words and lines that every problem about a number of cards needs."""

from collections.abc import Iterable

from deckcheck.model import NO_LIMIT, Counted, Doubt, Phrase, say


def lines_of(cards: Iterable[Counted], doubts: Iterable[Doubt] = ()) -> tuple[int, ...]:
    lines = {line for counted in cards for line in counted.lines} | {entry.line for entry in doubts}
    return tuple(sorted(lines - {0}))


def limit_words(least: int, most: int) -> Phrase:
    if least == most:
        return say("deck.exactly", n=least)
    if most == NO_LIMIT:
        return say("deck.at-least", n=least)
    return say("deck.between", least=least, most=most) if least else say("deck.at-most", n=most)


def mend_words(count: int, least: int, most: int) -> Phrase:
    return say("deck.add", n=least - count) if count < least else say("deck.remove", n=count - most)
