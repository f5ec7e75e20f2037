"""Writing cards, or an empty template, as a sheet that `import_cards` reads back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from deckcheck.api.arguments import Language, OneOf, checked
from deckcheck.api.common import Db, Store, opened
from deckcheck.api.deck_sources import DeckSource, read_deck
from deckcheck.api.lookup import cards_of_set
from deckcheck.decklist import Judge, Report
from deckcheck.files import write_file
from deckcheck.legality import find_game, typed_names
from deckcheck.legality.checker import over_all_zones
from deckcheck.messages import Voice
from deckcheck.model import Card, Game, refuse
from deckcheck.model.failures import writing
from deckcheck.model.records import JsonFields
from deckcheck.search import Shelf
from deckcheck.sheets.exporting import sheet_bytes, sheet_rows
from deckcheck.sheets.owning import owned_header

SheetFormat = Annotated[str, OneOf(("csv", "tsv", "xlsx"))]


@dataclass(frozen=True)
class Sheet:
    game: Game
    cards: Sequence[Card]
    data: bytes
    text: str | None  # None for a workbook
    file: Path | None
    left_out: Sequence[int] = ()  # the lines of the deck that are in doubt
    uncatalogued: Sequence[Card] = ()  # the deck's cards of which there is nothing to export

    def json_fields(self) -> JsonFields:
        where = {"file": self.file} if self.file else {"file": None, "text": self.text}
        return {
            "game": self.game.id,
            "cards": len(self.cards),
            "uncatalogued": self.uncatalogued,
            **where,
        }


def required_game(store: Store, name: str | None) -> Game:
    if not name:
        raise refuse("cards.which-game", games=typed_names(store.games))
    return find_game(store.games, name)


def _sheet(
    shelf: Shelf,
    cards: Sequence[Card],
    out: str | Path | None,
    force: bool,
    format: str,
    lang: str,
    *,
    counted: bool,
    is_template: bool = False,
) -> Sheet:
    game, suffix = shelf.game, Path(out).suffix.lower() if out else f".{format}"
    if suffix not in (".xlsx", ".csv", ".tsv", ".txt", ""):
        raise refuse("cards.bad-suffix", path=str(out), suffix=suffix)
    owned = owned_header(game, shelf.cards) if counted else None
    with writing(out or format):
        if is_template and suffix == ".xlsx":
            from deckcheck.sheets.template import guiding_workbook

            data = guiding_workbook(game, cards, Voice(lang), owned)
        else:
            data = sheet_bytes(sheet_rows(game, cards, lang, owned), suffix)
    if out:
        write_file(Path(out), data, replace=force)
    text = None if suffix == ".xlsx" else data.decode("utf-8-sig")
    return Sheet(game, cards, data, text, Path(out) if out else None)


@checked
def export_cards(
    *,
    game: str | None = None,
    set: str = "",
    all: bool = False,
    deck: DeckSource | None = None,
    out: str | Path | None = None,
    force: bool = False,
    format: SheetFormat = "csv",
    lang: Language = "en",
    db: Db = None,
) -> Sheet:
    """The user's own cards and collection, one set, `all`, or a `deck`'s cards without the user's counts.

    With `out`, that file's suffix decides the format.
    """
    with opened(db) as store:
        if deck is not None:
            report = read_deck(Judge(store, game=game), deck)
            cards: Sequence[Card] = [
                each.card for each in over_all_zones(report.cards) if each.card.catalogued
            ]
            sheet = _sheet(store.shelf(report.game.id), cards, out, force, format, lang, counted=False)
            unknown = [each.card for each in report.cards if not each.card.catalogued]
            return replace(sheet, left_out=_lines_in_doubt(report), uncatalogued=unknown)
        owning = (
            []
            if game
            else [each for each in store.games if store.own_ids(each) or store.shelf(each).collection]
        )
        chosen = required_game(store, game or (owning[0] if len(owning) == 1 else None))
        shelf, own = store.shelf(chosen.id), store.own_ids(chosen.id)
    if set:
        cards = cards_of_set(shelf.cards, set)
    else:
        cards = [*(card for card in shelf.cards if all or card.owned or card.id in own), *shelf.uncatalogued]
    return _sheet(shelf, cards, out, force, format, lang, counted=bool(shelf.collection))


def _lines_in_doubt(report: Report) -> list[int]:
    return [line.number for line in report.lines if line.unclear or any(item.doubt for item in line.items)]


@checked
def card_template(
    deck: DeckSource | None = None,
    *,
    game: str | None = None,
    out: str | Path | None = None,
    force: bool = False,
    format: SheetFormat = "csv",
    lang: Language = "en",
    db: Db = None,
) -> Sheet:
    """A sheet to fill in: empty, or with a row for each of a deck's uncatalogued cards."""
    with opened(db) as store:
        if deck is None:
            return _sheet(
                store.shelf(required_game(store, game).id),
                [],
                out,
                force,
                format,
                lang,
                counted=True,
                is_template=True,
            )
        report = read_deck(Judge(store, game=game), deck)
        shelf = store.shelf(report.game.id)
    owned = {card.id: card for card in shelf.uncatalogued}
    cards = [
        replace(each.card, owned=own.owned, name=each.card.name or own.name)
        if (own := owned.get(each.card.id))
        else each.card
        for each in over_all_zones(report.cards)
        if not each.card.catalogued
    ]
    return replace(
        _sheet(shelf, cards, out, force, format, lang, counted=True, is_template=True),
        left_out=_lines_in_doubt(report),
    )
