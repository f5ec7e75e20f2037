"""An event's answer: one entry a player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckcheck.decklist import Report
from deckcheck.decklist.changes import CountChange
from deckcheck.decklist.report import GENERAL_CODES, problem_json, unchecked_words
from deckcheck.decklist.wording import reading_notes
from deckcheck.events.submissions import Submission
from deckcheck.events.times import spaced
from deckcheck.legality import HouseRules
from deckcheck.legality.checker import over_all_zones
from deckcheck.messages import Voice
from deckcheck.model import Card, Phrase, Problem, say

# In the order in which an organizer has to deal with them.
VERDICTS = ("illegal", "unreadable", "review", "missing", "late", "legal")


@dataclass(slots=True, eq=False)
class Entry:
    player: str
    label: str  # the name, told apart from a namesake's; rulings stand under it
    submission: Submission | None = None
    report: Report | None = None
    submitted: str = ""
    status: str = ""  # "missing" or "late", whatever the list holds
    flags: list[Problem] = field(default_factory=list)  # about the player, not the list
    replaced: list[str] = field(default_factory=list)  # the times of earlier lists
    changes: Sequence[CountChange] | None = None  # since the last of those, if both can be read
    email: str = ""  # only if the organizer asked for addresses

    @property
    def verdict(self) -> str:
        if self.status or not self.report:
            return self.status or "review"
        return "review" if any(flag.severity == "doubt" for flag in self.flags) else self.report.verdict

    @property
    def problems(self) -> list[Problem]:
        return [*self.flags, *(self.report.problems if self.report else ())]

    @property
    def notable(self) -> list[Problem]:
        """The problems without the warnings that nearly every list has."""
        return [problem for problem in self.problems if problem.code not in GENERAL_CODES]

    @property
    def time(self) -> str:
        return spaced(self.submitted)

    @property
    def hash(self) -> str | None:
        return self.report.hash if self.report else None

    @property
    def is_deck(self) -> bool:
        return bool(self.report and self.report.rules)

    @property
    def tags(self) -> list[Phrase]:
        """Its problems in a word or two each."""
        problems = self.notable if self.is_deck else self.flags
        codes = [problem.code for problem in problems if problem.code != self.verdict]
        if self.replaced:
            codes.append("replaced")
        return [say(f"event.tag-{code}") for code in dict.fromkeys(codes)]

    @property
    def notes(self) -> list[Phrase]:
        notes = list(reading_notes(self.report)) if self.report else []
        if self.replaced:
            changed = [change.phrase for change in self.changes or ()] or say("event.no-change")
            what = say("event.not-compared") if self.changes is None else changed
            notes.append(say("event.replaced", earlier=spaced(self.replaced[-1]), changes=what))
        return notes

    def to_json(self, voice: Voice) -> dict[str, object]:
        changes = None if self.changes is None else [change.to_json() for change in self.changes]
        blank: dict[str, object] = {"size": 0, "cards": []}
        return {
            "player": self.player,
            "label": self.label,
            **(self.report.to_json(voice) if self.report else blank),
            "verdict": self.verdict,
            "hash": self.hash,
            "submitted": self.submitted or None,
            "problems": [problem_json(problem, voice) for problem in self.problems],
            "replaced": self.replaced,
            "changes": changes,
            **({"email": self.email} if self.email else {}),
        }


@dataclass
class EventResults:
    entries: list[Entry]  # in the order of the input
    rules: HouseRules
    columns: dict[str, list[str]]
    deadline: str | None
    notes: list[Phrase]  # about the event as a whole

    @property
    def problems_first(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: (VERDICTS.index(entry.verdict), not entry.notable))

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(entry.verdict for entry in self.entries)
        return {verdict: found[verdict] for verdict in VERDICTS}

    @property
    def in_time(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_deck and not entry.status]

    @property
    def identical(self) -> list[list[Entry]]:
        groups: dict[str | None, list[Entry]] = {}
        for entry in self.in_time:
            groups.setdefault(entry.hash, []).append(entry)
        return [group for code, group in groups.items() if code and len(group) > 1]

    def most_played(self, limit: int) -> list[tuple[Card, int, int]]:
        """Each card with the decks that play it and its copies in all."""
        cards: dict[str, Card] = {}
        decks, copies = Counter[str](), Counter[str]()
        for entry in self.in_time:
            for each in over_all_zones(entry.report.cards) if entry.report else ():
                cards.setdefault(each.card.id, each.card)
                decks[each.card.id] += 1
                copies[each.card.id] += each.count
        top = sorted(cards, key=lambda key: (-decks[key], -copies[key], key))[:limit]
        return [(cards[key], decks[key], copies[key]) for key in top]

    @property
    def preamble(self) -> list[Phrase]:
        """The rules, the deadline and the columns that were taken."""
        taken = [
            say(f"event.column-{purpose}", headers=headers)
            for purpose, headers in self.columns.items()
            if headers
        ]
        return [
            say("deck.rules", rules=self.rules.description),
            *([unchecked_words(self.rules.game)] if self.rules.game.unchecked else []),
            *([say("event.deadline", time=spaced(self.deadline))] if self.deadline else []),
            *([say("event.columns", columns=taken)] if taken else []),
            *self.notes,
        ]

    def to_json(self, voice: Voice) -> dict[str, object]:
        return {
            "game": self.rules.game.id,
            "rules": voice.word(self.rules.description),
            "deadline": self.deadline,
            "columns": self.columns,
            "notes": list(map(voice.word, self.notes)),
            "entries": [entry.to_json(voice) for entry in self.entries],
            "counts": self.counts,
            "identical": [[entry.label for entry in group] for group in self.identical],
        }
