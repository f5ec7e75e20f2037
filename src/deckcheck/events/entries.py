"""An event's answer: one entry a player."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from deckcheck.decklist import Proposal, Report
from deckcheck.decklist.verdict.report import GENERAL_CODES, problem_json, unchecked_words
from deckcheck.decklist.writing.changes import CountChange
from deckcheck.decklist.writing.wording import reading_notes
from deckcheck.events.decisions import Action, Decision, stamp_of
from deckcheck.events.submissions import Submission
from deckcheck.events.times import spaced
from deckcheck.legality import HouseRules, player_key
from deckcheck.legality.checker import over_all_zones
from deckcheck.messages import Voice
from deckcheck.model import NO_LIMIT, Card, Counted, Phrase, Problem, refuse, say
from deckcheck.search import hint
from deckcheck.text import fold

# In the order in which an organizer has to deal with them.
VERDICTS = ("illegal", "unreadable", "review", "missing", "late", "legal", "dropped")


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
    submissions: Sequence[Submission] = ()  # all that the player sent
    decisions: Sequence[Decision] = ()
    lapsed: Sequence[Decision] = ()
    place: int | None = None  # on the roster

    def decided(self, action: Action) -> Decision | None:
        return next((each for each in self.decisions if each.action is action), None)

    @property
    def verdict(self) -> str:
        if self.decisions and self.decided(Action.DROP):
            return "dropped"
        if self.decisions and (decision := self.decided(Action.VERDICT)):
            return decision.value
        if self.status or not self.report:
            return self.status or "review"
        return "review" if any(flag.severity == "doubt" for flag in self.flags) else self.report.verdict

    @property
    def proposed(self) -> Proposal | None:
        """A late list, or one that the judge has decided, has nothing left to confirm."""
        return self.report.proposed if self.report and self.verdict == "review" else None

    @property
    def problems(self) -> list[Problem]:
        return [*self.flags, *(self.report.problems if self.report else ())]

    @property
    def notable(self) -> list[Problem]:
        """The problems without the warnings that nearly every list has."""
        problems = () if self.decided(Action.DROP) else self.problems
        return [problem for problem in problems if problem.code not in GENERAL_CODES]

    @property
    def stamp(self) -> str:
        return stamp_of(self.submissions)

    @property
    def other_names(self) -> list[str]:
        return [each.player for each in self.decisions if each.action is Action.SAME_AS]

    @property
    def cards(self) -> Sequence[Counted]:
        return self.report.cards if self.report else ()

    @property
    def is_public(self) -> bool:
        """Whether the deck is legal and all its cards are known."""
        return self.verdict == "legal" and bool(self.hash)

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
        problems = [each for each in self.notable if self.is_deck or each in self.flags]
        codes = [problem.code for problem in problems if problem.code != self.verdict]
        if self.replaced:
            codes.append("replaced")
        if self.decisions:
            codes.append("judged")
        return [say(f"event.tag-{code}") for code in dict.fromkeys(codes)]

    @property
    def notes(self) -> list[Phrase]:
        notes = list(reading_notes(self.report)) if self.report else []
        if self.replaced:
            changed = [change.phrase for change in self.changes or ()] or say("event.no-change")
            what = say("event.not-compared") if self.changes is None else changed
            notes.append(say("event.replaced", earlier=spaced(self.replaced[-1]), changes=what))
        return [*notes, *self.judges_notes]

    @property
    def judges_notes(self) -> list[Phrase]:
        notes = [each.phrase for each in self.decisions]
        if self.changes and self.decided(Action.LIST):
            notes.append(say("judge.list-changes", changes=[change.phrase for change in self.changes]))
        return notes

    def to_json(self, voice: Voice) -> dict[str, object]:
        changes = None if self.changes is None else [change.to_json() for change in self.changes]
        blank: dict[str, object] = {"size": 0, "cards": []}
        return {
            "player": self.player,
            "label": self.label,
            **(self.report.to_json(voice) if self.report else blank),
            **({} if self.proposed else {"proposed": None, "also_proposed": []}),
            "verdict": self.verdict,
            "hash": self.hash,
            "submitted": self.submitted or None,
            "problems": [problem_json(problem, voice) for problem in self.problems],
            "replaced": self.replaced,
            "changes": changes,
            "decisions": [
                each.to_json(voice, is_lapsed=each in self.lapsed) for each in (*self.decisions, *self.lapsed)
            ],
            **({"email": self.email} if self.email else {}),
        }


def _by_name(label: str) -> list[tuple[int, str]]:
    """Player 2 comes before Player 10."""
    return [(len(part) * part.isdigit(), part) for part in re.split("([0-9]+)", fold(label))]


@dataclass
class EventResults:
    entries: list[Entry]  # in the order of the input
    rules: HouseRules
    columns: dict[str, list[str]]
    deadline: str | None
    notes: list[Phrase]  # about the event as a whole
    name: str
    includes_its_minute: bool  # of the deadline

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
            decks, key=lambda each: (NO_LIMIT if each.place is None else each.place, _by_name(each.label))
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
        taken = [
            say(f"event.column-{purpose}", headers=headers)
            for purpose, headers in self.columns.items()
            if headers
        ]
        deadline, time = "event.deadline", spaced(self.deadline or "")
        if self.includes_its_minute:
            deadline, time = "event.deadline-minute", re.sub(r"(\d\d:\d\d):00", r"\1", time, count=1)
        return [
            say("deck.rules", rules=self.rules.description),
            *([unchecked_words(self.rules.game)] if self.rules.game.unchecked else []),
            *([say(deadline, time=time)] if self.deadline else []),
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
