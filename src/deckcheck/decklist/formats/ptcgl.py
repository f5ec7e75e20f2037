"""Pokémon TCG Live's export: `4 Name SET 123`, under three headings."""

import re
from collections.abc import Sequence

from deckcheck.decklist.formats.writing import english_name, joined
from deckcheck.decklist.lines import Entry, Role
from deckcheck.model import MAIN, Card, Counted, Game

_SECTIONS = ("Pokémon", "Trainer", "Energy")
_HEADING = re.compile(r"(?:Pok[eé]mon|Trainer|Energy): ?[0-9]+")  # its figure may count cards or lines
_LINE = re.compile(
    r"(?P<count>[0-9]{1,4}) (?P<name>\S.*?) (?P<set>[A-Z][A-Z0-9-]{1,11}|Energy) (?P<number>\w{0,4}[0-9]\w{0,3})(?: PH)?"
)
_BASIC_ENERGY = re.compile(r"Basic \{(.)\} Energy")
_ENERGIES = {
    "G": "Grass", "R": "Fire", "W": "Water", "L": "Lightning", "P": "Psychic", "F": "Fighting", "D": "Darkness",
    "M": "Metal", "Y": "Fairy",
}  # fmt: skip


def read_line(text: str, game: Game) -> Entry | None:
    if _HEADING.fullmatch(text):
        return Entry(Role.HEADING, zone=MAIN, is_subheading=True)
    if not (found := _LINE.fullmatch(text)):
        return None
    code, names = found["set"], (found["name"],)
    numbers = tuple(f"{start}-{found['number']}" for start in (game.set_codes.get(code), code) if start)
    if (energy := _BASIC_ENERGY.fullmatch(found["name"])) and (element := _ENERGIES.get(energy[1])):
        return Entry(
            Role.CARD,
            "",
            int(found["count"]),
            numbers,
            (f"Basic {element} Energy", f"{element} Energy"),
            True,
        )
    return Entry(Role.CARD, "", int(found["count"]), numbers, names, is_unmistakable=True)


def _printing(game: Game, card: Card) -> str:
    start, _, number = card.number.rpartition("-")
    code = next((code for code, each in game.set_codes.items() if each == start), start.upper())
    return f"{code} {number}" if start else ""


def write(game: Game, cards: Sequence[Counted], name: str) -> str:
    sections: dict[str, list[Counted]] = {section: [] for section in _SECTIONS}
    for each in cards:
        sections[next((word for word in _SECTIONS if word in each.card.kind), "Trainer")].append(each)
    lines = []
    for section, held in sections.items():
        rows = [
            f"{each.count} {english_name(each.card)} {_printing(game, each.card)}".strip() for each in held
        ]
        lines += [f"{section}: {sum(each.count for each in held)}", *rows, ""] if held else []
    return joined([*lines, f"Total Cards: {sum(each.count for each in cards)}"])
