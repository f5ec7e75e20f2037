"""An event's answer as a whole."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from deckcheck.events.intake.submissions import Form
from deckcheck.events.intake.times import spaced
from deckcheck.events.judging.entries import VERDICTS, Entry
from deckcheck.legality import HouseRules, player_key
from deckcheck.legality.checker import over_all_zones
from deckcheck.messages.hints import hint
from deckcheck.model import NO_LIMIT, Card, Phrase, refuse, say
from deckcheck.model.records import JsonFields
from deckcheck.text import fold

_PURPOSES = ("player", "list", "time", "email", "special", "public")


def _by_name(label: str) -> list[tuple[int, str]]:
    """Player 2 comes before Player 10."""
    return [(len(part) * part.isdigit(), part) for part in re.split("([0-9]+)", fold(label))]


@dataclass
class EventResults:
    name: str
    rules: HouseRules
    forms: Sequence[Form]
    deadline: str | None
    includes_its_minute: bool  # of the deadline
    entries: list[Entry]  # in the order of the input
    notes: list[Phrase]  # about the event as a whole

    @property
    def columns(self) -> dict[str, list[str]]:
        """By purpose, the headers that were taken in any form."""
        return {
            purpose: list(dict.fromkeys(header for form in self.forms for header in form.columns[purpose]))
            for purpose in (_PURPOSES if self.forms else ())
        }

    def player(self, name: str) -> Entry:
        """By the name that is shown, or one that was joined to it."""
        for entry in self.entries:
            if player_key(name) in map(player_key, (entry.label, *entry.other_names)):
                return entry
        raise refuse("judge.no-player", name=name, hint=hint(name, [each.label for each in self.entries]))

    @property
    def in_table_order(self) -> list[Entry]:
        """Those who get a check sheet, in the order of the roster and then of their names."""
        decks = [each for each in self.entries if each.is_deck and each.verdict != "dropped"]
        return sorted(
            decks,
            key=lambda each: (
                NO_LIMIT if each.sender.place is None else each.sender.place,
                _by_name(each.label),
            ),
        )

    @property
    def legal_decks(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_public]

    @property
    def problems_first(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (VERDICTS.index(entry.verdict), not entry.notable))

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(entry.verdict for entry in self.entries)
        return {verdict: found[verdict] for verdict in VERDICTS}

    @property
    def in_time(self) -> list[Entry]:
        return [
            entry
            for entry in self.entries
            if entry.is_deck and not entry.status and entry.verdict != "dropped"
        ]

    @property
    def identical(self) -> list[list[Entry]]:
        groups: dict[str | None, list[Entry]] = {}
        for entry in self.in_time:
            groups.setdefault(entry.hash, []).append(entry)
        return [group for code, group in groups.items() if code and len(group) > 1]

    @property
    def unvouched_names(self) -> dict[str, str]:
        """By id, the legal decks' uncatalogued names that may be a player's own words, and so are not for others."""
        writers = Counter(card for entry in self.in_time for card in {each.card.id for each in entry.cards})
        cards = (each.card for entry in self.legal_decks for each in entry.cards)
        return {
            card.id: card.name
            for card in cards
            if not (card.catalogued or card.number or card.id in self.rules.confirmed or writers[card.id] > 1)
        }

    def most_played(self, limit: int) -> list[tuple[Card, int, int]]:
        """Each card with the legal decks that play it and its copies in all."""
        cards: dict[str, Card] = {}
        decks, copies = Counter[str](), Counter[str]()
        for entry in self.legal_decks:
            for each in over_all_zones(entry.cards) if self.rules.game.zones else entry.cards:
                cards.setdefault(each.card.id, each.card)
                decks[each.card.id] += 1
                copies[each.card.id] += each.count
        top = sorted(cards, key=lambda key: (-decks[key], -copies[key], key))[:limit]
        return [(cards[key], decks[key], copies[key]) for key in top]

    @property
    def preamble(self) -> list[Phrase]:
        """The rules, the deadline and the columns that were taken."""
        lines = [say("deck.rules", rules=self.rules.description)]
        if self.rules.game.unchecked:
            lines.append(self.rules.game.unchecked_words)
        if self.deadline and self.includes_its_minute:
            minute = re.sub(r"(\d\d:\d\d):00", r"\1", spaced(self.deadline), count=1)
            lines.append(say("event.deadline-minute", time=minute))
        elif self.deadline:
            lines.append(say("event.deadline", time=spaced(self.deadline)))
        key = "event.columns-of" if len(self.forms) > 1 else "event.columns"
        return [
            *lines,
            *(say(key, name=form.name, columns=_columns_taken(form)) for form in self.forms),
            *self.notes,
        ]

    def json_fields(self) -> JsonFields:
        return {
            "game": self.rules.game.id,
            "rules": self.rules.description,
            "deadline": self.deadline,
            "columns": self.columns,
            "notes": self.notes,
            "entries": self.entries,
            "counts": self.counts,
            "identical": [[entry.label for entry in group] for group in self.identical],
        }


def _columns_taken(form: Form) -> list[Phrase]:
    columns = {purpose: headers for purpose, headers in form.columns.items() if headers}
    if columns.get("public") == columns["player"]:
        del columns["public"]
    return [say(f"event.column-{purpose}", headers=headers) for purpose, headers in columns.items()]
