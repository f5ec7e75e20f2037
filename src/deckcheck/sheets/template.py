"""The workbook that a collector fills in: what a goldfish needs comes first, and a second sheet has examples."""

from collections.abc import Sequence

from deckcheck.effects.printed.reading import example_cards
from deckcheck.files.workbook_writer import Column, Worksheet, xlsx_bytes
from deckcheck.games import WITH_ENGINE, effect_words, with_effect_read
from deckcheck.messages import Voice
from deckcheck.model import Card, Game, Label
from deckcheck.model.columns import OWNED
from deckcheck.sheets.exporting import columns_of, sheet_rows
from deckcheck.text import display_width

_WIDTHS = {
    "name": 26,
    "text": 70,
    "effect": 30,
    "text_en": 40,
    "flavor": 40,
    "aliases": 20,
    "reading": 20,
    "name_en": 20,
}
_NEVER_NEEDED = ("effect_name",)


def guiding_workbook(game: Game, cards: Sequence[Card], voice: Voice, owned: Label | None) -> bytes:
    kind = [] if game.series and not game.trust_headings else ["kind"]  # which a number may tell
    stats = [name for name in game.stats if name not in _NEVER_NEEDED]
    first = ["number", "name", *kind, *stats, "text", *[OWNED] * bool(owned), "effect"]
    columns = list(dict.fromkeys([*first, *columns_of(game)]))
    headers, *rows = sheet_rows(game, cards, voice.lang, owned, columns)
    layout = [
        _column(game, column, str(header), voice) for column, header in zip(columns, headers, strict=True)
    ]
    sheets = [Worksheet("cards", [headers, *rows], layout)]
    return xlsx_bytes([*sheets, _examples(game, voice)] if game.id in WITH_ENGINE else sheets)


def _column(game: Game, name: str, header: str, voice: Voice) -> Column:
    stat = game.stats.get(name)
    values = game.kinds if name == "kind" else stat.values if stat and not stat.several else ()
    choices = [voice.word(game.label(value)) for value in values]
    if stat and stat.least is not None and stat.most is not None and stat.most - stat.least < 10:
        choices = list(map(str, range(stat.least, stat.most + 1)))
    width = _WIDTHS.get(name) or max(6, *map(display_width, [header, *choices])) + 3
    return Column(width, choices, is_text=not stat and name != OWNED)


def _examples(game: Game, voice: Voice) -> Worksheet:
    """It has no column of names, and so an import passes it over."""
    headers = [
        voice("deck.col-kind"),
        voice.word(game.label("timing")),
        voice("cards.col-text"),
        voice("cards.col-reading"),
    ]
    rows = [
        [
            voice.word(game.label(card.kind)),
            voice.word(game.label(str(card.stats["timing"]))),
            card.text,
            voice.word(effect_words(with_effect_read(card, card.text))),
        ]
        for card in example_cards(game.id)
    ]
    return Worksheet(
        voice("cards.examples"), [headers, *rows], [Column(width) for width in (14, 24, 90, 110)]
    )
