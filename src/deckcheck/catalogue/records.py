"""Cards as the rows that are stored, and the stamp of what a release puts in a catalogue."""

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from deckcheck.bundled import SEEDS
from deckcheck.model import Card
from deckcheck.search import KEYS_VERSION, search_keys

SCHEMA = "0002"  # the newest revision in db/versions
APPLICATION_ID = 0x6465636B  # "deck", in the SQLite header

# In the order of Card's own fields, then the search keys.
CARD_COLUMNS = (
    "game", "id", "number", "name", "kind", "name_en", "reading", "romaji", "aliases", "set", "text",
    "text_en", "flavor", "effect", "stats", "name_keys", "sound_keys", "plain_keys",
)  # fmt: skip
SELECT_CARDS = "SELECT {} FROM card".format(", ".join(f'"{column}"' for column in CARD_COLUMNS))

_stats = lru_cache(maxsize=1024)(json.loads)


def to_card(row: Sequence[Any]) -> Card:
    (
        game,
        key,
        number,
        name,
        kind,
        name_en,
        reading,
        romaji,
        aliases,
        set_name,
        text,
        text_en,
        flavor,
        effect,
        stats,
    ) = row[:15]
    return Card(
        game, key, number, name, kind, name_en, reading, romaji, tuple(aliases.split("|")) if aliases else (),
        set_name, text, text_en, flavor, effect, _stats(stats),
    )  # fmt: skip


_to_json = json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode


def to_row(card: Card, *, bundled: bool) -> dict[str, object]:
    values = (
        card.game, card.id, card.number, card.name, card.kind, card.name_en, card.reading, card.romaji,
        "|".join(card.aliases), card.set, card.text, card.text_en, card.flavor, card.effect,
        _to_json(card.stats) if card.stats else "{}", *search_keys(card),
    )  # fmt: skip
    return dict(zip(CARD_COLUMNS, values, strict=True), bundled=bundled)


def as_owned(card: Card) -> Card:
    """What the collection records. A catalogued card needs no more than its id."""
    number, name, kind = ("", "", "") if card.catalogued else (card.number, card.name, card.kind)
    return Card(card.game, card.id, number, name, kind, catalogued=False, owned=card.owned)


def release_stamp() -> dict[str, str]:
    digest = hashlib.sha256()
    for sheet in sorted((SEEDS / "cards").glob("*.csv")):
        digest.update(sheet.read_bytes())
    return {"practice": digest.hexdigest(), "keys": str(KEYS_VERSION)}
