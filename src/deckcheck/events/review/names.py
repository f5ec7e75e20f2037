"""Uncatalogued names that only the organizer can vouch for. One answer about a name serves the whole event."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from deckcheck.events.judging.entries import Entry
from deckcheck.events.review.doubts import Answer, Choice, LineDoubt, is_about_a_new_name
from deckcheck.model import Phrase, Problem, say
from deckcheck.text import fold
from deckcheck.text.romaji import sound

_CLOSE = 65  # of 100


@dataclass(frozen=True, eq=False)
class Name:
    doubts: Sequence[LineDoubt]  # wherever it is written

    @property
    def text(self) -> str:
        return self.doubts[0].subject

    @property
    def kind(self) -> str:
        """If all the lists that say one agree."""
        kinds = {each.kind for each in self.doubts} - {""}
        return kinds.pop() if len(kinds) == 1 else ""

    @cached_property
    def likeness(self) -> tuple[float, str]:
        """To the most like of the banned and limited names, and that name."""
        name, scores = fold(self.text), [(0.0, "")]
        for other in (each for card in self.doubts[0].problem.candidates for each in card.names):
            is_within = name in fold(other) or fold(other) in name
            sounds = fuzz.ratio(sound(name), sound(other)) if sound(name) else 0
            scores.append((max(fuzz.ratio(name, fold(other)), sounds - 15, 90 * is_within), other))
        return max(scores)

    @property
    def is_suspect(self) -> bool:
        return self.likeness[0] >= _CLOSE

    @property
    def phrase(self) -> Phrase:
        kind = self.doubts[0].report.game.label(self.kind) if self.kind else say("event.any-kind")
        name = say("event.name-of", name=self.text, kind=kind, n=len({each.entry for each in self.doubts}))
        return say("event.name-near", name=name, other=self.likeness[1]) if self.is_suspect else name


@dataclass(frozen=True)
class Names:
    """Many names, asked about at once."""

    names: Sequence[Name]

    @property
    def topics(self) -> list[tuple[str, str]]:
        return [topic for each in self.names for topic in each.doubts[0].topics]

    @property
    def phrase(self) -> Phrase:
        may_be_banned = any(is_about_a_new_name(each.doubts[0].problem) for each in self.names)
        return say("event.names" if may_be_banned else "event.names-to-publish")

    def proposal(self, but: Collection[int] = ()) -> Choice:
        suspects = sum(each.is_suspect for each in self.names)
        fine = {
            each.text: each.kind
            for at, each in enumerate(self.names)
            if not each.is_suspect and at not in but
        }
        return Choice(
            say("event.rest-fine", n=suspects) if suspects else say("event.all-fine"), Answer(confirm=fine)
        )

    def choices(self) -> list[Choice]:
        return [self.proposal()]


def names_in(entries: Iterable[Entry], unpublished: Collection[str]) -> list[Name]:
    """Those that may hide a ban, and those of the `unpublished` cards' ids. The suspects come first."""
    found: dict[str, list[LineDoubt]] = {}
    for entry in entries:
        for problem in _name_problems(entry, unpublished):
            found.setdefault(fold(problem.card or ""), []).append(LineDoubt(entry, problem))
    return sorted(map(Name, found.values()), key=lambda name: -name.likeness[0] * name.is_suspect)


def _name_problems(entry: Entry, unpublished: Collection[str]) -> Iterator[Problem]:
    if entry.report and entry.is_open:
        yield from filter(is_about_a_new_name, entry.report.problems)
    for each in entry.cards if entry.is_public else ():
        if each.card.id in unpublished:
            phrase = say("event.name-to-publish", name=each.card.name)
            yield Problem("unconfirmed-card", "doubt", phrase, each.lines[:1], each.card.name)
