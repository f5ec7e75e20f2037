"""Writing cards, or an empty template, as a sheet that `import_cards` reads back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from deckcheck.api.arguments import Language, OneOf, checked
from deckcheck.api.common import Db, Source, Store, opened, read_deck
from deckcheck.api.lookup import cards_of_set
from deckcheck.decklist import Judge
from deckcheck.files import write_file
from deckcheck.legality import find_game, typed_names
from deckcheck.messages import Voice
from deckcheck.model import Card, Game, refuse
from deckcheck.model.failures import writing
from deckcheck.sheets.exporting import sheet_bytes

SheetFormat = Annotated[str, OneOf(("csv", "tsv", "xlsx"))]


@dataclass(frozen=True)
class Sheet:
    game: Game
    cards: Sequence[Card]
    data: bytes
    text: str | None  # None for a workbook
    file: Path | None
    left_out: Sequence[int] = ()  # the lines of a template's deck that are in doubt

    def to_json(self, voice: Voice) -> dict[str, object]:
        where = {"file": str(self.file)} if self.file else {"file": None, "text": self.text}
        return {"game": self.game.id, "cards": len(self.cards), **where}


def required_game(store: Store, name: str | None) -> Game:
    if not name:
        raise refuse("cards.which-game", games=typed_names(store.games))
    return find_game(store.games, name)


def _sheet(
    game: Game, cards: Sequence[Card], out: str | Path | None, force: bool, format: str, lang: str
) -> Sheet:
    suffix = Path(out).suffix.lower() if out else f".{format}"
    with writing(out or format):
        data = sheet_bytes(game, cards, lang, suffix)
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
    out: str | Path | None = None,
    force: bool = False,
    format: SheetFormat = "csv",
    lang: Language = "en",
    db: Db = None,
) -> Sheet:
    """The user's own cards, one set, or `all`. With `out`, that file's suffix decides the format."""
    with opened(db) as store:
        owning = [each for each in store.games if store.own_ids(each)]
        chosen = required_game(store, game or (owning[0] if len(owning) == 1 else None))
        cards, own = store.shelf(chosen.id).cards, store.own_ids(chosen.id)
    if set:
        cards = cards_of_set(cards, set)
    elif not all:
        cards = [card for card in cards if card.id in own]
    return _sheet(chosen, cards, out, force, format, lang)


@checked
def card_template(
    deck: Source | None = None,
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
            return _sheet(required_game(store, game), [], out, force, format, lang)
        report = read_deck(Judge(store, game=game), deck)
    cards = [each.card for each in report.cards if not each.card.catalogued]
    left_out = [item.line for line in report.lines for item in line.items if item.doubt]
    return replace(_sheet(report.game, cards, out, force, format, lang), left_out=left_out)
