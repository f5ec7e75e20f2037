"""Check, search and simulate card-game decks. Only the names in `__all__` are public.

Every command is one of these calls. A deck is its text, its bytes or a `Path`; `db` is a catalogue's path or a
`Library` in memory; `to_json` turns a result into what the command prints; bad input raises `InputError`.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "AddedGame",
    "Built",
    "Card",
    "CardForm",
    "CheckedEvent",
    "Collection",
    "Deal",
    "DeckCheck",
    "DeckError",
    "DeckStats",
    "Difference",
    "EditedDeck",
    "Entry",
    "Explanation",
    "File",
    "Formatted",
    "Found",
    "Goldfish",
    "Imported",
    "InputError",
    "Judged",
    "League",
    "Library",
    "ListedGame",
    "LiveGame",
    "Match",
    "Odds",
    "Printout",
    "Problem",
    "Proposal",
    "Published",
    "Reading",
    "Removed",
    "RemovedGame",
    "Replay",
    "Report",
    "Resolving",
    "Restored",
    "Sample",
    "Sheet",
    "Site",
    "Tuned",
    "Undone",
    "WhichCard",
    "WholeCard",
    "__version__",
    "add_card",
    "add_game",
    "add_to_deck",
    "build_deck",
    "card_form",
    "card_template",
    "check_event",
    "deck_stats",
    "diff",
    "draw",
    "edit_card",
    "export_cards",
    "find_cards",
    "fmt",
    "goldfish",
    "import_cards",
    "judge",
    "list_cards",
    "list_games",
    "match",
    "match_all",
    "odds",
    "own_cards",
    "play",
    "print_deck",
    "remove_cards",
    "remove_from_deck",
    "remove_game",
    "restore_cards",
    "sample",
    "samples",
    "search_all",
    "search_cards",
    "show_card",
    "site",
    "to_json",
    "tune",
    "undo",
    "validate",
    "validate_all",
]  # fmt: skip

if TYPE_CHECKING:
    from deckcheck.api.building import Built, build_deck
    from deckcheck.api.card_sheets import Sheet, card_template, export_cards
    from deckcheck.api.collection import Collection, own_cards
    from deckcheck.api.common import to_json
    from deckcheck.api.dealing import Deal, Odds, draw, odds
    from deckcheck.api.decks import Difference, Formatted, diff, fmt, validate, validate_all
    from deckcheck.api.editing import EditedDeck, add_to_deck, remove_from_deck
    from deckcheck.api.goldfishing import Goldfish, goldfish
    from deckcheck.api.judging import Judged, judge
    from deckcheck.api.lookup import (
        Found,
        WholeCard,
        find_cards,
        list_cards,
        search_all,
        search_cards,
        show_card,
    )
    from deckcheck.api.matches import League, Match, match, match_all
    from deckcheck.api.own_cards import (
        Imported,
        Removed,
        Restored,
        Undone,
        add_card,
        card_form,
        edit_card,
        import_cards,
        remove_cards,
        restore_cards,
        undo,
    )
    from deckcheck.api.own_games import AddedGame, ListedGame, RemovedGame, add_game, list_games, remove_game
    from deckcheck.api.playable import DeckError
    from deckcheck.api.playing import LiveGame, play
    from deckcheck.api.printouts import Printout, print_deck
    from deckcheck.api.sampling import Sample, sample, samples
    from deckcheck.api.seating import Replay
    from deckcheck.api.statistics import DeckStats, deck_stats
    from deckcheck.api.tournaments import CheckedEvent, DeckCheck, Entry, Published, check_event
    from deckcheck.api.tuning import Tuned, tune
    from deckcheck.catalogue.memory import Library
    from deckcheck.decklist import Proposal, Report
    from deckcheck.decklist.writing.asked import WhichCard
    from deckcheck.decklist.writing.explaining import Explanation
    from deckcheck.events.review.readings import Reading
    from deckcheck.events.review.resolving import Resolving
    from deckcheck.files import File
    from deckcheck.model import Card, InputError, Problem
    from deckcheck.sheets.typing_in import CardForm
    from deckcheck.web.folder import Site, site

# Each name's module is imported on first use, so that a program pays only for what it calls.
_EXPORTS = {
    "api.building": "Built build_deck",
    "api.card_sheets": "Sheet card_template export_cards",
    "api.collection": "Collection own_cards",
    "api.common": "to_json",
    "api.dealing": "Deal Odds draw odds",
    "api.decks": "Difference Formatted diff fmt validate validate_all",
    "api.editing": "EditedDeck add_to_deck remove_from_deck",
    "api.goldfishing": "Goldfish goldfish",
    "api.lookup": "Found WholeCard find_cards list_cards search_all search_cards show_card",
    "api.matches": "League Match match match_all",
    "api.own_cards": "Imported Removed Restored Undone add_card card_form edit_card import_cards"
    " remove_cards restore_cards undo",
    "api.own_games": "AddedGame ListedGame RemovedGame add_game list_games remove_game",
    "api.playable": "DeckError",
    "api.playing": "LiveGame play",
    "api.printouts": "Printout print_deck",
    "api.sampling": "Sample sample samples",
    "api.seating": "Replay",
    "api.statistics": "DeckStats deck_stats",
    "web.folder": "Site site",
    "api.judging": "Judged judge",
    "api.tournaments": "CheckedEvent DeckCheck Entry Published check_event",
    "api.tuning": "Tuned tune",
    "catalogue.memory": "Library",
    "decklist.writing.asked": "WhichCard",
    "decklist": "Proposal Report",
    "decklist.writing.explaining": "Explanation",
    "events.review.readings": "Reading",
    "events.review.resolving": "Resolving",
    "files": "File",
    "model": "Card InputError Problem",
    "sheets.typing_in": "CardForm",
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    for module, names in _EXPORTS.items():
        if name in names.split():
            return getattr(import_module(f"deckcheck.{module}"), name)
    raise AttributeError(f"module 'deckcheck' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
