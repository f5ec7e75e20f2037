"""A list as it reads once a proposal or a candidate is taken."""

from typing import NamedTuple

from deckcheck.decklist.grammar.clean import as_card, restated
from deckcheck.decklist.grammar.rulings import with_edits
from deckcheck.decklist.intake.text import ListText
from deckcheck.decklist.verdict.judge import Judge
from deckcheck.decklist.verdict.report import Report
from deckcheck.decklist.writing.rewriting import in_place, rewrite
from deckcheck.messages import Voice
from deckcheck.model import Card, Edits, InputError
from deckcheck.text import fold


class Accepted(NamedTuple):
    """A line as it was typed, and the lines that took its place."""

    old: str
    new: tuple[str, ...]


def accept_proposal(report: Report, judge: Judge, voice: Voice) -> tuple[Report, list[Accepted]]:
    """The report on the mended list, which holds each old line as a comment, and what was changed."""
    if not report.proposals:
        return report, []
    proposal = report.proposals[0]
    text = ListText.of(_written(proposal.report, judge, voice))
    accepted = [Accepted(report.shown[number].strip(), lines) for number, lines in proposal.edits.items()]
    return judge.check_ruled(text, report.source, None, report.game), accepted


def name_as_card(report: Report, number: int, name: str, card: Card) -> Edits:
    """The edits by which a name on one line means this card."""
    line = next(each for each in report.lines if each.number == number)
    items = [item for item in line.items if fold(item.mention.ref) == fold(name)]
    return restated(report.game, line, {item: [as_card(item, card)] for item in items})


def mended(text: ListText, report: Report, edits: Edits, judge: Judge, voice: Voice) -> str:
    """The list with these lines changed in their places, each under a comment that says what it was."""
    ruled = judge.check_ruled(text, report.source, with_edits(None, edits), report.game)
    in_order = "\n".join(in_place(ruled, voice)) + "\n"
    # A ruled line needs no other to vouch for it, and the same line once typed may.
    is_read_back = ruled.unread or not judge.check_ruled(ListText.of(in_order), "", None, report.game).unread
    return in_order if is_read_back else _written(ruled, judge, voice)


def _written(ruled: Report, judge: Judge, voice: Voice) -> str:
    try:
        return rewrite(ruled, judge, voice)[0]
    except InputError:  # among the old lines the new ones would read otherwise, so they stand apart
        old = [voice("deck.was", text=text.strip()) for text in ruled.shown.values() if text.strip()]
        return "\n".join([*old, ruled.clean_text(voice)])
