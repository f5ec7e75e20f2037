"""One player of an event, with the list that counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckcheck.decklist import Proposal, Report
from deckcheck.decklist.writing.changes import CountChange
from deckcheck.events.intake.submissions import Submission
from deckcheck.events.intake.times import spaced
from deckcheck.events.judging.decisions import Action, Decision, stamp_of
from deckcheck.events.judging.players import Player
from deckcheck.model import Counted, Phrase, Problem, say
from deckcheck.model.records import JsonFields
from deckcheck.showing.problems import reading_notes

# In the order in which an organizer has to deal with them.
VERDICTS = ("illegal", "unreadable", "review", "missing", "late", "legal", "dropped")


class Rival(NamedTuple):
    """One of a player's lists that may be their last."""

    submission: Submission
    place: Phrase | str  # where it came from
    report: Report


@dataclass(eq=False)
class Entry:
    """Once the checker has filled it in, it does not change."""

    player: str
    sender: Player
    submission: Submission | None = None
    report: Report | None = None
    submitted: str = ""
    status: str = ""  # "missing" or "late", whatever the list holds
    flags: list[Problem] = field(default_factory=list)  # about the player, not the list
    replaced: list[str] = field(default_factory=list)  # the times of earlier lists
    changes: Sequence[CountChange] | None = None  # since the last of those, if both can be read
    email: str = ""  # only if the organizer asked for addresses
    rivals: Sequence[Rival] = ()  # where no time tells which of their lists counts

    @property
    def label(self) -> str:
        """The name, told apart from a namesake's. Rulings and decisions stand under it."""
        return self.sender.label

    @property
    def submissions(self) -> Sequence[Submission]:
        return self.sender.submissions

    @property
    def decisions(self) -> Sequence[Decision]:
        return self.sender.decisions

    @property
    def lapsed(self) -> Sequence[Decision]:
        return self.sender.lapsed

    def decided(self, action: Action) -> Decision | None:
        return self.sender.decided(action)

    @cached_property
    def verdict(self) -> str:
        if self.decisions and self.decided(Action.DROP):
            return "dropped"
        if self.decisions and (decision := self.decided(Action.VERDICT)):
            return decision.value
        if self.status or not self.report:
            return self.status or "review"
        return "review" if any(flag.severity == "doubt" for flag in self.flags) else self.report.verdict

    @property
    def is_open(self) -> bool:
        """Whether an answer about its list could still matter."""
        return not (self.status or self.decided(Action.DROP) or self.decided(Action.VERDICT))

    @property
    def proposed(self) -> Proposal | None:
        """A late list, or one that the judge has decided, has nothing left to confirm."""
        return self.report.proposed if self.report and self.verdict == "review" else None

    @property
    def problems(self) -> list[Problem]:
        return [*self.flags, *(self.report.problems if self.report else ())]

    @cached_property
    def notable(self) -> list[Problem]:
        """The problems without the warnings that nearly every list has."""
        problems = () if self.decided(Action.DROP) else self.problems
        return [problem for problem in problems if not problem.is_general]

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
    def is_late(self) -> bool:
        """Whether any of their lists came too late to count."""
        return any(flag.code in ("late", "late-resubmission") for flag in self.flags)

    @property
    def tags(self) -> list[Phrase]:
        """Its problems, the judge's decisions and a resubmission, in a few words each."""
        problems = [each for each in self.notable if self.is_deck or each in self.flags]
        codes = [problem.code for problem in problems if problem.code != self.verdict]
        tags = [say(f"event.tag-{code}") for code in dict.fromkeys(codes)]
        tags += [say("event.tag-judged", what=each.what) for each in self.decisions]
        if self.replaced:
            changed = [change.phrase for change in self.changes or ()]
            tags.append(say("event.tag-changed", changes=changed) if changed else say("event.tag-replaced"))
        return tags

    @cached_property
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

    def json_fields(self) -> JsonFields:
        blank: dict[str, object] = {"size": 0, "cards": []}
        return {
            "player": self.player,
            "label": self.label,
            **(self.report.json_fields() if self.report else blank),
            **({} if self.proposed else {"proposed": None, "also_proposed": []}),
            "verdict": self.verdict,
            "hash": self.hash,
            "submitted": self.submitted or None,
            "problems": self.problems,
            "replaced": self.replaced,
            "changes": self.changes,
            "decisions": [
                each.json_fields() | {"lapsed": each in self.lapsed}
                for each in (*self.decisions, *self.lapsed)
            ],
            **({"email": self.email} if self.email else {}),
        }
