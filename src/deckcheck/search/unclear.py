"""Words that do not tell which card is meant."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcheck.model import Card, InputError, say
from deckcheck.model.records import JsonFields


class Unclear(NamedTuple):
    text: str
    candidates: Sequence[Card]


class WhichCard(InputError):
    """Words that fit several cards, or fit one only nearly. Nothing was changed."""

    def __init__(self, unclear: Sequence[Unclear]) -> None:
        super().__init__(
            *(say("build.which-card", name=each.text, cards=each.candidates) for each in unclear)
        )
        self.unclear = unclear

    def json_fields(self) -> JsonFields:
        candidates = [
            {"query": each.text, "results": [card.json_fields() for card in each.candidates]}
            for each in self.unclear
        ]
        return super().json_fields() | {"candidates": candidates}
