"""Magic Online's `.dek`: a `Cards` element for each card."""

from collections.abc import Mapping, Sequence

from deckcheck.decklist.formats.markup import DECLARATION, Element, card_entry, quoted
from deckcheck.decklist.formats.writing import SIDE, by_name, joined
from deckcheck.decklist.lines import Entry
from deckcheck.model import MAIN, Counted, Game

ROOT = "Deck"


def read_element(element: Element, parent: Mapping[str, str]) -> Entry | None:
    if element.tag != "Cards":
        return None
    zone = SIDE if element.attributes.get("Sideboard", "").lower() == "true" else MAIN
    return card_entry(element, "Quantity", "Name", zone)


def write(game: Game, cards: Sequence[Counted], name: str) -> str:
    """Without `CatID`, which is Magic Online's own number for a printing."""
    rows = [
        f'  <Cards Quantity="{count}" Sideboard="{str(zone == SIDE).lower()}" Name={quoted(card)} />'
        for zone in (MAIN, SIDE)
        for card, count in by_name(cards, zone).items()
    ]
    head = ["  <NetDeckID>0</NetDeckID>", "  <PreconstructedDeckID>0</PreconstructedDeckID>"]
    return joined([DECLARATION, f"<{ROOT}>", *head, *rows, f"</{ROOT}>"])
