"""Seeded deck lists that differ from each other, in the forms that people type."""

import random

from deckcheck.legality import bundled_games
from deckcheck.practice import practice_cards

_CARDS = list(practice_cards(bundled_games()["toloveru"]))
_FORMS = (
    "{n} {number} {name}",
    "{number} {name} ×{n}",
    "{n}x {number}",
    "{number}　{n}枚",
    "{name}{n}({number})",
)


def toloveru_list(rng: random.Random, typo: bool = False) -> str:
    cards = rng.sample([card for card in _CARDS if card.number[0] == "C"], 11)
    entries = [(rng.choice((2, 2, 3)), card) for card in cards]
    entries.append((1, rng.choice([card for card in _CARDS if card.kind == "trouble"])))
    form = rng.choice(_FORMS)
    lines = [form.format(n=n, number=card.number, name=rng.choice(card.label)) for n, card in entries]
    if typo:
        name = entries[0][1].name_en
        at = rng.randrange(len(name))
        lines[0] = f"{entries[0][0]} {name[:at]}q{name[at + 1 :]}"
    return "\n".join(lines)
