"""Getting a list ready to be dealt or played, and saying why one cannot be."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deckcheck.api.common import Store
from deckcheck.api.deck_sources import DeckSource, deck_file, read_deck
from deckcheck.deal import Deck
from deckcheck.decklist import Judge, Report
from deckcheck.files import File
from deckcheck.files.folders import files_in
from deckcheck.legality import find_game
from deckcheck.model import Card, InputError, Phrase, Problem, in_file, refuse, say
from deckcheck.model.records import JsonFields

_MOST_CARDS = 5000


class DeckError(InputError):
    """A list that is illegal or in doubt where a deck is needed. Its JSON is that of its `report`."""

    def __init__(
        self, report: Report, problems: Sequence[Problem], mend: Phrase, *, is_pool: bool = False
    ) -> None:
        super().__init__(*(in_file(report.source, each.phrase) for each in problems), mend)
        self.report = report
        self.problems = problems  # those that stand in the way
        self.mend = mend
        self.is_pool = is_pool  # the cards that `tune` may use, which need not be a legal deck

    @property
    def code(self) -> str:
        return self.problems[0].code

    def json_fields(self) -> JsonFields:
        return self.report.json_fields()


def seed_or_new(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else seed


def dealt_deck(report: Report, allow_illegal: bool) -> Deck:
    """An illegal deck may be allowed, but one whose cards are in doubt never is."""
    if report.verdict != "legal" and not (allow_illegal and report.hash):
        problems = [problem for problem in report.problems if problem.severity != "warning"]
        raise DeckError(report, problems, say("sim.allow-illegal" if report.hash else "sim.mend-first"))
    if sum(each.count for each in report.cards) > _MOST_CARDS:
        raise refuse("sim.too-big", path=report.source, most=_MOST_CARDS)
    return Deck.of(report.game, report.cards)


def lacking(card: Card) -> Sequence[str]:
    """The stats that the engine needs and the card has not."""
    from deckcheck.games import rulebook

    return [name for name in rulebook(card.game).needs.get(card.kind, ["kind"]) if name not in card.stats]


def engine_deck(report: Report, allow_illegal: bool) -> Deck:
    deck, game = dealt_deck(report, allow_illegal), report.game
    if cards := [each.card for each in report.cards if lacking(each.card)]:
        mend = "sim.import-stats" if any(not card.catalogued for card in cards) else "sim.edit-stats"
        raise InputError(
            say("sim.no-stats", path=report.source),
            *(say("sim.lacks", card=card, stats=[*map(game.term, lacking(card))]) for card in cards),
            say(mend, path=report.source, game=deck.game, card=cards[0].ref, stat=lacking(cards[0])[0]),
        )
    return deck


class NamedDeck(NamedTuple):
    source: str
    deck: Deck

    @property
    def name(self) -> str:
        return Path(self.source).stem


@dataclass
class DeckLoader:
    """A file that cannot be played is refused. In a folder it is noted in `left_out` instead."""

    store: Store
    allow_illegal: bool
    left_out: list[Phrase] = field(default_factory=list)

    def one(self, source: DeckSource, game: str | None) -> NamedDeck:
        report = read_deck(Judge(self.store, game=game), source)
        return NamedDeck(report.source, engine_deck(report, self.allow_illegal))

    def several(self, sources: Iterable[DeckSource], game: str | None) -> list[NamedDeck]:
        decks = []
        for source in sources:
            file = deck_file(source)
            decks += self._folder(Path(file.name), game) if file.is_folder else [self.one(source, game)]
        return decks

    def refusal(self, key: str, /, **values: object) -> InputError:
        return InputError(say(key, **values), *self.left_out)

    def _folder(self, folder: Path, game: str | None) -> list[NamedDeck]:
        of_any_game, of_this_game = Judge(self.store), Judge(self.store, game=game)
        decks = []
        for file in (File(str(path)) for path in files_in(folder)):
            report = of_any_game.check_file(file)
            found = self._playable(report if report.rules else of_this_game.check_file(file), game)
            if isinstance(found, Deck):
                decks.append(NamedDeck(file.name, found))
            else:
                self.left_out.append(say("sim.left-out", path=file.name, cause=found))
        return decks

    def _playable(self, report: Report, game: str | None) -> Deck | Phrase:
        """The deck, or in short why it cannot be played."""
        if not report.rules:
            return report.problems[0].phrase
        if game and report.game.id != find_game(self.store.games, game).id:
            return say("sim.short-other-game", game=report.game.title)
        try:
            return engine_deck(report, self.allow_illegal)
        except DeckError as error:
            return error.problems[0].phrase
        except InputError as error:
            return say(f"sim.short-{error.code}")


@dataclass(frozen=True)
class Caveats:
    """What a simulation's figures do not show about its cards."""

    blank: Sequence[Card]  # the user's cards that have no effect code
    not_simulated: list[Card]  # those among them whose text says that they do something
    has_practice_cards: bool

    @classmethod
    def of(cls, *decks: Deck) -> "Caveats":
        from deckcheck.games.blanks import has_unplayed_text, is_blank

        cards = dict.fromkeys(card for deck in decks for card in deck.cards)
        blank = [card for card in cards if is_blank(card) and not card.practice]
        return cls(blank, list(filter(has_unplayed_text, blank)), any(card.practice for card in cards))

    @property
    def notes(self) -> list[Phrase]:
        notes = []
        if self.not_simulated:
            notes.append(say("sim.not-simulated", cards=self.not_simulated))
        if plain := [card for card in self.blank if card not in self.not_simulated]:
            notes.append(say("sim.blank", cards=plain))
        if self.has_practice_cards:
            notes.append(say("deck.practice-cards"))
        return notes

    def json_fields(self) -> JsonFields:
        return {"not_simulated": self.not_simulated, "blank": self.blank}
