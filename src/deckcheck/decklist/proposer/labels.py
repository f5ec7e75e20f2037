"""Gives each card of a sentence the label that belongs to it."""

import re
from collections.abc import Mapping

from deckcheck.decklist.lines import SPARE, Heading
from deckcheck.decklist.proposer.spots import Sentence, Spot
from deckcheck.decklist.proposer.tokens import Sort
from deckcheck.model import Game

_REACH = 6  # of the gear card's label, in tokens
_INTRODUCES = re.compile(r"(?i: ?cards?)?\s*(?:[:=はがの】\]「『《\"-]|(?i:is|are)\b).")
_ANOTHER_FOLLOWS = re.compile(r"\s*[:は]| ?(?:と|and )")


def give_labels(sentence: Sentence, spots: Mapping[int, Spot], game: Game) -> None:
    """A label is for the cards after it, unless it tags the one before, as `(gear)` and `as my gear` do."""

    def is_special(heading: Heading | None) -> bool:
        return heading is not None and heading.kind in game.set_aside

    standing: Heading | None = None
    last: Spot | None = None  # in this clause
    labelled_at = 0
    for at, token in enumerate(sentence.tokens):
        heading = token.heading
        if at in spots:
            last = spots[at]
            last.label = standing
            if is_special(standing) and not _ANOTHER_FOLLOWS.match(last.after):
                standing = None
        elif token.sort is Sort.COMMA:
            last = None
        elif token.sort is Sort.WORD and is_special(standing) and at - labelled_at > _REACH:
            standing = None
        elif heading and not heading.is_minor:
            introduces = _INTRODUCES.match(sentence.text, token.end)
            may_be_a_tag = heading.kind or sentence.text[token.start] == "("
            is_an_ordinary_word = heading.zone == SPARE and at > 0 and not introduces  # such as `side`
            if last and may_be_a_tag and not introduces:
                last.label = heading
            elif not is_an_ordinary_word and (heading.kind or not is_special(standing)):
                standing, labelled_at = heading, at
    sentence.heading = standing
    sentence.speaks_of_special = any(is_special(token.heading) for token in sentence.tokens)
    for spot in spots.values():
        spot.is_special = spot.is_special or (is_special(spot.label) and not spot.mention.cards)
