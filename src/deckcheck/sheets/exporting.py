"""Cards as a sheet that `cards import` reads back."""

from collections.abc import Iterator, Sequence

from deckcheck.files import csv_bytes
from deckcheck.model import Card, Game, Label
from deckcheck.model.columns import COLUMNS, OWNED
from deckcheck.search.filters import value_of

_FIRST = ("number", "name", "kind")


def columns_of(game: Game, cards: Sequence[Card] = ()) -> list[str]:
    extra = sorted({name for card in cards for name in card.stats})
    return list(dict.fromkeys([*_FIRST, *game.stats, *extra, *COLUMNS]))


def sheet_rows(
    game: Game, cards: Sequence[Card], lang: str, owned: Label | None, columns: Sequence[str] = ()
) -> Iterator[list[str | int]]:
    """`owned` is the header of the collection's column, if there is to be one."""
    columns = columns or [*columns_of(game, cards), *[OWNED] * bool(owned)]
    headers: list[str | int] = [
        getattr(owned, lang) if column == OWNED else game.term(column).ja if lang == "ja" else column
        for column in columns
    ]
    worded = {"kind", *(name for name, stat in game.stats.items() if stat.values)} if lang == "ja" else ()
    yield headers
    for card in sorted(cards, key=game.order):
        values = ((column, value_of(card, column)) for column in columns)
        yield [game.label(str(value)).ja if column in worded else value for column, value in values]


def sheet_bytes(rows: Iterator[list[str | int]], suffix: str) -> bytes:
    if suffix.lower() == ".xlsx":
        from deckcheck.files.workbook_writer import Worksheet, xlsx_bytes

        return xlsx_bytes([Worksheet("cards", rows)])
    return csv_bytes(rows, "\t" if suffix.lower() == ".tsv" else ",")
