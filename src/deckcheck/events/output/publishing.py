"""The public page. Its template is given only what may be shown, so that nothing else can slip in."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckcheck.decklist.grammar.clean import section_of
from deckcheck.events.intake.standings import Standing, Standings
from deckcheck.events.judging.entries import Entry
from deckcheck.events.judging.results import EventResults
from deckcheck.events.output.similarity import similar_groups
from deckcheck.legality import player_key
from deckcheck.messages import Voice
from deckcheck.model import MAIN, NO_LIMIT, Card, Counted, Game, Phrase, refuse, say
from deckcheck.printing import render_page
from deckcheck.text import fold

_MOST_PLAYED = _MOST_NAMED = 20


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
        entries = {player_key(_public_name(each)): each for each in results.entries}
        entries |= {
            player_key(name): each for each in results.entries for name in (each.label, *each.other_names)
        }
        self._placed = {row: entries.get(player_key(row.name)) for row in self._standings.rows}
        first = next(iter(self._placed), None)
        if (
            first and self._standings.is_by_order and not self._placed[first]
        ):  # a heading would move everyone down
            raise refuse("public.first-is-nobody", name=first.name)
        self._standing_of = {entry: row for row, entry in reversed(self._placed.items())}
        self._sharing = Counter(row.rank for row in self._standings.rows)
        self.name_columns = results.columns.get("public", []) if with_names else []
        self.withheld = results.unvouched_names
        # Without names, even the order of the alphabet would tell something.
        self.entries = sorted(
            results.legal_decks,
            key=lambda each: (
                (self._standing_of[each].rank if each in self._standing_of else None) or NO_LIMIT,
                fold(self._name(each)),
                each.hash or "",
            ),
        )

    @property
    def unmatched(self) -> list[str]:
        """The names in the standings that are no player's."""
        return [row.name for row, entry in self._placed.items() if not entry]

    def notes(self) -> Iterator[Phrase]:
        """Tells the organizer what the page shows, and what it leaves out."""
        unnamed = [each.label for each in self.entries if not self._name(each)]
        left_out = [
            each.label for each in self._results.entries if each.verdict != "dropped" and not each.is_public
        ]
        if self.name_columns:
            yield say("public.names-from", headers=self.name_columns)
        if any(
            sent.public_name and not sent.form
            for each in self.entries
            for sent in each.submissions
            if self._with_names
        ):
            yield say("public.names-from-files")
        if asked := [header for form in self._results.forms for header in form.consent_headers]:
            yield say("public.consent", headers=asked)
        if unnamed and self._with_names:
            yield say("public.unnamed", n=len(unnamed), players=unnamed[:_MOST_NAMED])
        if self.withheld:
            yield say(
                "public.withheld", n=len(self.withheld), names=list(self.withheld.values())[:_MOST_NAMED]
            )
        if left_out:
            yield say("public.left-out", n=len(left_out), players=left_out[:_MOST_NAMED])
        if self.unmatched:
            yield say("public.unmatched", names=self.unmatched[:_MOST_NAMED])

    def render(self, voice: Voice) -> bytes:
        results, game = self._results, self._results.rules.game
        cards = _public_cards(results, self.withheld, voice)
        decks = {entry: self._deck(number, entry, cards) for number, entry in enumerate(self.entries, 1)}
        rows = [self._row(row, decks.get(entry) if entry else None) for row, entry in self._placed.items()]
        counts = [Counter({e.card.id: e.count for e in entry.cards if e.zone == MAIN}) for entry in decks]
        shown = list(decks.values())
        groups = [
            ([cards[card] for card in group.cards], [shown[at] for at in group.decks])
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
            played=[(cards[card.id], n, copies) for card, n, copies in results.most_played(_MOST_PLAYED)],
            groups=groups,
            has_invented=any(card.practice for card in cards.values()),
        )

    def _row(self, standing: Standing, deck: _Deck | None) -> _Row:
        entry = self._placed[standing]
        player = (self._name(entry) if entry else "") or (deck.player if deck else "-")
        return _Row(standing._replace(name=""), self._rank(standing) or "-", player, deck)

    def _name(self, entry: Entry) -> str:
        return _public_name(entry) if self._with_names else ""

    def _rank(self, standing: Standing | None, *, is_badge: bool = False) -> Phrase | None:
        if not standing or not standing.rank:
            return say("public.disqualified") if standing and standing.is_disqualified else None
        if self._sharing[standing.rank] > 1:
            return say("public.rank-tied" if is_badge else "public.tied", n=standing.rank)
        return say("public.rank" if is_badge else "public.untied", n=standing.rank)

    def _deck(self, number: int, entry: Entry, cards: Mapping[str, Card]) -> _Deck:
        game = self._results.rules.game
        sections: dict[str, list[Counted]] = {}
        for each in entry.cards:
            public = Counted(cards[each.card.id], each.count)
            sections.setdefault(section_of(game, each.card.kind, each.zone), []).append(public)
        parts = [
            _Part(_title(game, name), sum(e.count for e in held), held) for name, held in sections.items()
        ]
        special = [cards[each.card.id] for each in entry.cards if each.card.kind in game.set_aside]
        player = self._name(entry) or say("public.deck-number", n=number)
        return _Deck(number, player, self._rank(self._standing_of.get(entry), is_badge=True), special, parts)


def _title(game: Game, section: str) -> object:
    return game.label(section) if section in game.kinds else game.zone_label(section)


def _public_name(entry: Entry) -> str:
    """As the player last gave it. A later answer that leaves it blank takes it back."""
    asked = [
        each for each in entry.submissions if each.public_name or (each.form and each.form.columns["public"])
    ]
    last = next((each for each in asked if each is entry.submission), asked[-1] if asked else None)
    return last.public_name if last else ""


def _public_cards(results: EventResults, withheld: Collection[str], voice: Voice) -> dict[str, Card]:
    """The words beside a number are the player's own too, and are taken for its name only if two lists agree."""
    cards: dict[str, Card] = {}
    labels: dict[str, Counter[str]] = {}
    for card in (
        card
        for entry in results.legal_decks
        for card in {each.card.id: each.card for each in entry.cards}.values()
    ):
        cards.setdefault(card.id, card)
        if card.number and not card.catalogued:
            labels.setdefault(card.id, Counter())[card.name] += bool(card.name)
    for card_id, names in labels.items():
        ((name, lists),) = names.most_common(1)
        cards[card_id] = replace(cards[card_id], name=name if lists > 1 else "")
    for card_id in withheld:
        cards[card_id] = replace(cards[card_id], name=voice("public.unconfirmed-card"))
    return cards
