"""The public page. Its template is given only what may be shown, so that nothing else can slip in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import section_of
from deckcheck.events.entries import Entry, EventResults
from deckcheck.events.name_columns import is_private
from deckcheck.events.similarity import similar_groups
from deckcheck.events.standings import Standing, Standings
from deckcheck.legality import player_key
from deckcheck.messages import Voice
from deckcheck.model import MAIN, NO_LIMIT, Card, Counted, Game, Phrase, refuse, say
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
    rank: Phrase | None
    special: Sequence[Card]
    parts: Sequence[_Part]


class _Row(NamedTuple):
    standing: Standing
    rank: Phrase | str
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
        self._standing_of = {entry: row for row, entry in reversed(self._placed.items())}
        self._sharing = Counter(row.rank for row in self._standings.rows)
        self.name_columns = name_columns(results.columns) if with_names else []
        # Without names, even the order of the alphabet would tell something.
        self.entries = sorted(
            results.legal_decks,
            key=lambda each: (
                (self._standing_of[each].rank if each in self._standing_of else None) or NO_LIMIT,
                fold(self._name(each)) if with_names else each.hash or "",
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
        """The standings may give a private name, so where the form has names to show, only those are shown."""
        entry, player = self._placed[standing], deck.player if deck else "-"
        if self._with_names and not self._results.columns.get("public"):
            player = standing.name
        elif self._with_names and entry:
            player = self._name(entry) or player
        return _Row(standing._replace(name=""), self._rank(standing) or "-", player, deck)

    def _name(self, entry: Entry) -> str:
        if not self._results.columns.get("public"):
            return entry.label
        return next((each.public_name for each in reversed(entry.submissions) if each.public_name), "")

    def _rank(self, standing: Standing | None, *, is_badge: bool = False) -> Phrase | None:
        if not standing or not standing.rank:
            return say("public.disqualified") if standing and standing.is_disqualified else None
        if self._sharing[standing.rank] > 1:
            return say("public.rank-tied" if is_badge else "public.tied", n=standing.rank)
        return say("public.rank" if is_badge else "public.untied", n=standing.rank)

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
        player = (self._name(entry) if self._with_names else "") or say("public.deck-number", n=number)
        return _Deck(number, player, self._rank(self._standing_of.get(entry), is_badge=True), special, parts)


def name_columns(columns: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """The headers of the columns whose names are shown."""
    headers = columns.get("public") or columns.get("player", [])
    if any(map(is_private, headers)):
        raise refuse("public.private-names", headers=headers)
    return headers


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
