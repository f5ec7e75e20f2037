"""Cards that no catalogue holds, in a game whose real numbering is unknown."""

import re
from collections.abc import Iterator

from deckcheck.model import Card, Game, name_id
from deckcheck.text import loose_number, tidy

_LIKE_A_NUMBER = re.compile(
    r"(?<![a-z0-9.,])(?!x[0-9]|lv|mk|ver|[fs]p[0-9])"
    r"(?:no[. ]{0,2}[0-9]{1,4}|(?:no[. ]{0,2})?[a-z]{1,3}[-ー]?[0-9]{2,4}|0[0-9]{2,3})(?![0-9枚]|(?!x)[a-z])",
    re.IGNORECASE | re.ASCII,
)


def likely_numbers(game: Game, text: str) -> Iterator[tuple[int, int, Card]]:
    for match in _LIKE_A_NUMBER.finditer(text):
        card = Card(game.id, "#" + loose_number(match[0]), match[0].upper(), "", "", catalogued=False)
        yield match.start(), match.end(), card


def uncatalogued_card(game: Game, text: str) -> Card:
    text = tidy(text)
    for start, end, card in likely_numbers(game, text):
        if end - start == len(text):
            return card
    return Card(game.id, name_id(text), "", text, "", catalogued=False)
