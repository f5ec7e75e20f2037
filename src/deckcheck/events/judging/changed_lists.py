"""A resubmission or a comment that gives only a change, read together with the list that it changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from deckcheck.decklist import ListText, Proposal, Report
from deckcheck.decklist.grammar.block import speaks_of_the_cards
from deckcheck.decklist.grammar.clean import restated
from deckcheck.decklist.grammar.message import Grammar
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.lines import SourceLine
from deckcheck.decklist.words import Words
from deckcheck.events.intake.submissions import Submission
from deckcheck.model import InputError, Problem, say
from deckcheck.text import tidy

_MOST_CHANGES = 10  # in a row, before a whole list is found
_THE_SAME = Words(
    "same",
    "unchanged",
    "as before",
    "no change",
    "no changes",
    "同じ",
    "おなじ",
    "そのまま",
    "同上",
    "変更なし",
    "変わりません",
)


class ChangeReader:
    def __init__(self, grammar: Grammar, read: Callable[[Submission], Report]) -> None:
        self._grammar = grammar
        self._game = grammar.finder.game
        self._read = read

    def is_whole(self, submission: Submission) -> bool:
        """Whether it holds at least half a deck."""
        report = self._read(submission)
        return bool(report.rules) and 2 * report.likeliest.size >= self._game.least

    def as_meant(self, submissions: Sequence[Submission], depth: int = 0) -> Submission:
        """The last of them. If it gives only a change, the lines of the list that it changes stand above its own."""
        *earlier, last = submissions
        if not last.remarks and not earlier:
            return last
        own = self._read(last)
        if self.is_whole(last):
            # Beside a new list, a remark only tells what was changed.
            is_new = bool(earlier) and self._read(earlier[-1]).hash != own.hash
            return last if is_new or not last.remarks else self._with_remarks(last)
        lines = [*(last.text.lines if isinstance(last.text, ListText) else ()), *_as_lines(last.remarks)]
        said = " ".join(tidy(each.text) for each in lines)
        says_a_change = own.likeliest.cards or words("change").within(said) or _THE_SAME.within(said)
        if not earlier or depth > _MOST_CHANGES or not (says_a_change or _is_only_the_box(last)):
            return last
        base = self.as_meant(earlier, depth + 1)
        if not isinstance(base.text, ListText) or not self.is_whole(base):
            return last
        changed = _followed_by(base, base.text, lines)
        special, form = (last.special, last.form) if last.special else (base.special, base.form)
        return replace(
            last, text=changed.text, change_lines=changed.change_lines, special=special, strays=(), form=form
        )

    def _with_remarks(self, submission: Submission) -> Submission:
        """Only if a remark is about the list's cards. One about anything else must not send it to review."""
        assert isinstance(submission.text, ListText)
        lines, shapes = self._read(submission).likeliest.lines, self._grammar.shapes
        if not any(speaks_of_the_cards(tidy(remark), lines, shapes) for remark in submission.remarks):
            return submission
        return _followed_by(submission, submission.text, _as_lines(submission.remarks))


def _is_only_the_box(submission: Submission) -> bool:
    """A new trouble card, with the list left blank."""
    text = submission.text
    return bool(submission.special) and isinstance(text, InputError) and text.code == "empty-list"


def _as_lines(remarks: Sequence[str]) -> list[SourceLine]:
    return [SourceLine(0, line) for remark in remarks for line in remark.splitlines()]


def _followed_by(base: Submission, text: ListText, lines: Sequence[SourceLine]) -> Submission:
    gap = max(text.shown, default=0) + 1
    added = [SourceLine(gap + at, each) for at, each in enumerate(["", *(line.text for line in lines)])]
    whole = replace(
        text, shown=text.shown | {each.number: each.text for each in added}, lines=text.lines + added
    )
    said = [each.number for each in added if each.text.strip()] or [gap]
    return replace(base, text=whole, change_lines=(*base.change_lines, *said))


def with_change_in_doubt(report: Report, numbers: Sequence[int]) -> Report:
    """Until the judge has ruled on them, such lines are a doubt even if they read without one."""
    if not report.rules or set(numbers) & {*report.ruled_lines, *report.doubtful_lines}:
        return report
    lines = [line for line in report.lines if line.number in numbers]
    if not lines:
        return report
    edits = {number: texts for line in lines for number, texts in restated(report.game, line, {}).items()}
    doubt = Problem("change-of-mind", "doubt", say("event.only-a-change"), tuple(edits), edits=edits)
    return replace(
        report,
        problems=[doubt, *(each for each in report.problems if each.severity != "error")],
        unread=[doubt, *report.unread],
        proposals=[replace(each, edits={**edits, **each.edits}) for each in report.proposals]
        or ([] if report.unread else [Proposal(report, edits, {})]),
    )
