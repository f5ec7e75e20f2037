"""What the formats' writers share."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.model import Card, Counted

EXTRA, SIDE = "extra", "side"  # the zones as the formats know them


def in_zone(cards: Sequence[Counted], zone: str) -> list[Counted]:
    return [each for each in cards if each.zone == zone]


def english_name(card: Card) -> str:
    return " ".join(card.label.en.split())


def by_name(cards: Sequence[Counted], zone: str) -> Counter[str]:
    copies = Counter[str]()
    for each in in_zone(cards, zone):
        copies[english_name(each.card)] += each.count
    return copies


def name_lines(cards: Sequence[Counted], zone: str) -> list[str]:
    return [f"{count} {name}" for name, count in by_name(cards, zone).items()]


def joined(lines: Sequence[str]) -> str:
    return "\n".join(lines).strip("\n") + "\n"
