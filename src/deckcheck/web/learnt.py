"""The answers that an event's files hold, so that each can be taken back at any time."""

from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.events.toml_text import Edit, TomlText
from deckcheck.model import Phrase, say


class Learnt(NamedTuple):
    phrase: Phrase
    text: TomlText
    removal: list[Edit]

    def forget(self) -> None:
        self.text.change(self.removal)


def learnt_in(text: TomlText) -> Iterator[Learnt]:
    values = text.values
    for name, card in values.get("aliases", {}).items():
        yield Learnt(
            say("web.learnt-alias", name=name, card=card), text, [Edit(("aliases", name), card, None)]
        )
    kinds, confirmed = values.get("kinds", {}), values.get("confirmed", [])
    for name in dict.fromkeys([*confirmed, *kinds]):
        edits = [Edit(("confirmed",), (name,), None)] if name in confirmed else []
        edits += [Edit(("kinds", name), kinds[name], None)] if name in kinds else []
        yield Learnt(say("web.learnt-name", name=name), text, edits)
    for player, rulings in values.get("rulings", {}).items():
        edits = [Edit(("rulings", player, key), each, None) for key, each in rulings.items()]
        yield Learnt(say("web.learnt-rulings", player=player), text, edits)
