"""The public page. Its template is given only what may be shown, so that nothing else can slip in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import section_of
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.similarity import similar_groups
from deckcheck.events.standings import Standing, Standings
from deckcheck.legality import player_key
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Card, Counted, Game, Phrase, say
from deckcheck.printing import render_page
from deckcheck.text import fold

_MOST_PLAYED = 20


class _Part(NamedTuple):
    title: object
    size: int
    cards: Sequence[Counted]


class _Deck(NamedTuple):
    number: int
    player: Phrase | str
    rank: int | None
    special: Sequence[Card]
    parts: Sequence[_Part]


class _Row(NamedTuple):
    standing: Standing
    player: Phrase | str
    deck: _Deck | None


class PublicPage:
    def __init__(self, results: EventResults, standings: Standings | None, *, with_names: bool) -> None:
        self._results = results
        self._standings = standings or Standings([], [])
        self._with_names = with_names
        entries = {player_key(each.label): each for each in results.entries}
        entries |= {player_key(name): each for each in results.entries for name in each.other_names}
        self._placed = {row: entries.get(player_key(row.name)) for row in self._standings.rows}
        self._ranks = {entry: row.rank for row, entry in reversed(self._placed.items())}
        # Without names, even the order of the alphabet would tell something.
        self.entries = sorted(
            results.legal_decks,
            key=lambda each: (
                self._ranks.get(each, 10**9),
                fold(each.label) if with_names else each.hash or "",
            ),
        )
        self._cards = _public_cards(results)

    @property
    def unmatched(self) -> list[str]:
        """The names in the standings that are no player's."""
        return [row.name for row, entry in self._placed.items() if not entry]

    def render(self, voice: Voice) -> bytes:
        results, game = self._results, self._results.rules.game
        decks = {entry: self._deck(number, entry) for number, entry in enumerate(self.entries, 1)}
        rows = [self._row(row, decks.get(entry) if entry else None) for row, entry in self._placed.items()]
        counts = [Counter({e.card.id: e.count for e in entry.cards if e.zone == MAIN}) for entry in decks]
        shown = list(decks.values())
        groups = [
            ([self._cards[card] for card in group.cards], [shown[at] for at in group.decks])
            for group in similar_groups(counts)
        ]
        return render_page(
            Path(__file__).with_name("public.html.j2"),
            voice,
            title=results.name or game.title,
            game=game.title,
            rows=rows,
            scores=self._standings.headers,
            decks=shown,
            played=[
                (self._cards[card.id], n, copies) for card, n, copies in results.most_played(_MOST_PLAYED)
            ],
            groups=groups,
            has_invented=any(card.practice for card in self._cards.values()),
        )

    def _row(self, standing: Standing, deck: _Deck | None) -> _Row:
        player = standing.name if self._with_names else deck.player if deck else "-"
        return _Row(standing._replace(name=""), player, deck)

    def _deck(self, number: int, entry: Entry) -> _Deck:
        game = self._results.rules.game
        sections: dict[str, list[Counted]] = {}
        for each in entry.cards:
            public = Counted(self._cards[each.card.id], each.count)
            sections.setdefault(section_of(game, each.card.kind, each.zone), []).append(public)
        parts = [
            _Part(_title(game, name), sum(e.count for e in held), held) for name, held in sections.items()
        ]
        special = [self._cards[each.card.id] for each in entry.cards if each.card.kind in game.set_aside]
        player = entry.label if self._with_names else say("public.deck-number", n=number)
        return _Deck(number, player, self._ranks.get(entry), special, parts)


def _title(game: Game, section: str) -> object:
    return game.label(section) if section in game.kinds else game.zone_label(section)


def _public_cards(results: EventResults) -> dict[str, Card]:
    """The words beside a number are the player's own, and are taken for the card's name only if two lists agree."""
    cards: dict[str, Card] = {}
    labels: dict[str, Counter[str]] = {}
    for card in (each.card for entry in results.legal_decks for each in entry.cards):
        cards.setdefault(card.id, card)
        if card.number and not card.catalogued:
            labels.setdefault(card.id, Counter())[card.name] += bool(card.name)
    for card_id, names in labels.items():
        ((name, lists),) = names.most_common(1)
        cards[card_id] = replace(cards[card_id], name=name if lists > 1 else "")
    return cards
