"""A report's problems as lines of plain text, for the terminal and for messages to players."""

import re
from collections.abc import Callable, Iterator, Sequence

from deckcheck.decklist.proposals import without_comments
from deckcheck.decklist.report import GENERAL_CODES, Report
from deckcheck.messages import Voice
from deckcheck.model import OWN_SET, Card, Phrase, Problem, say
from deckcheck.text import shorten

_MOST_PROBLEMS = 200
_MOST_QUOTES = 12


def set_label(card: Card) -> Phrase | str:
    if card.practice:
        return say("deck.set-practice")
    if card.set == OWN_SET:
        return say("deck.set-own")
    return card.set if card.catalogued else say("deck.set-none")


def reading_notes(report: Report) -> Iterator[Phrase]:
    """What was assumed in reading the list."""
    if title := report.title:
        yield say("deck.title", n=title.number, text=shorten(title.typed.strip()))
    if report.ruled_lines:
        yield say("deck.ruled", lines=report.ruled_lines)


def _in_words(line: str) -> Phrase | str:
    taken_out = re.fullmatch("0x? (.+)|(.+) ×0", line)
    return say("deck.none-of", card=taken_out[1] or taken_out[2]) if taken_out else shorten(line)


def proposal(problem: Problem) -> Phrase | None:
    """The reading that a doubt proposes, in one sentence."""
    if problem.edits is None:
        return None
    lines = [_in_words(line) for texts in without_comments(problem.edits).values() for line in texts]
    if problem.code == "two-lists" and not lines:
        return say("deck.propose-later-list")
    return say("deck.propose", lines=lines) if lines else say("deck.propose-nothing")


def problem_lines(
    report: Report,
    problems: Sequence[Problem],
    voice: Voice,
    marker: Callable[[str], str],
) -> Iterator[str]:
    for problem in problems[:_MOST_PROBLEMS]:
        yield marker(problem.severity) + voice.word(problem.phrase)
        quoted = () if problem.code in GENERAL_CODES else problem.lines
        for number in quoted[:_MOST_QUOTES]:
            yield "    " + voice("deck.quote", n=number, text=shorten(report.shown.get(number, "").strip()))
        if len(quoted) > _MOST_QUOTES:
            yield "    " + voice("deck.more-lines", n=len(quoted) - _MOST_QUOTES)
        if proposed := proposal(problem):
            yield "    " + voice.word(proposed)
    if len(problems) > _MOST_PROBLEMS:
        yield voice("deck.more-lines", n=len(problems) - _MOST_PROBLEMS)
