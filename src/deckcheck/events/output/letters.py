"""What a player is sent: a message about their list's problems, or a receipt."""

from collections.abc import Iterator
from functools import lru_cache

from deckcheck.decklist import Report
from deckcheck.decklist.grammar.clean import card_line, heading, section_of
from deckcheck.decklist.writing.explaining import Explanation
from deckcheck.events.judging.entries import Entry
from deckcheck.messages import Voice
from deckcheck.model import Card, Counted, Game
from deckcheck.showing.problems import problem_lines
from deckcheck.showing.proposals import ShownProposal
from deckcheck.text import printable, shorten

_MOST_SET_ASIDE = 12


def letter(entry: Entry, rules: str, voice: Voice) -> str:
    """Ready to paste. It tells a player nothing about anyone else."""
    verdict, bullet, report = entry.verdict, voice("event.bullet"), entry.report
    lines = [voice("event.dear", name=entry.player), "", voice(f"event.letter-{verdict}"), ""]
    is_voided = False
    for flag in entry.flags:
        if flag.code in ("late", "late-resubmission"):
            lines.append(bullet + voice.word(flag.phrase))
            is_voided = True
        elif flag.code in ("several-lists", "unknown-time", "other-column"):
            lines.append(bullet + voice(f"event.letter-{flag.code}"))
    problems = [each for each in report.problems if each.severity != "warning"] if report else []
    if report and verdict == "legal":
        lines += _as_read(report, voice)
    elif report and verdict != "late":
        lines += problem_lines(report, problems, voice, lambda severity: bullet)
        if report.proposed:
            proposal = ShownProposal.of(report, voice)
            lines += ["", proposal.would_be, *proposal.lines]
    lines += map(voice.word, entry.notes)
    if verdict == "legal":
        ending = "event.letter-misread"
    elif problems and not is_voided and not entry.decisions:
        ending = (
            "event.letter-confirm"
            if report and report.likeliest.verdict == "legal"
            else "event.letter-resend"
        )
    else:
        ending = (
            "event.letter-ask"  # a list that was sent now would be late, or would undo the judge's decision
        )
    return "\n".join(["\n".join(lines).rstrip(), "", voice(ending), rules, ""])


@lru_cache(maxsize=10_000)
def _card_line(game: Game, card: Card, count: int, voice: Voice) -> str:
    return printable(card_line(game, Counted(card, count), voice))


def _as_read(report: Report, voice: Voice) -> Iterator[str]:
    game, section = report.game, None
    for each in report.cards:
        if section != (section := section_of(game, each.card.kind, each.zone)):
            yield heading(game, section, voice)
        yield _card_line(game, each.card, each.count, voice)
    yield ""
    if report.hash:
        yield voice("event.receipt-sum", n=report.size, hash=report.hash)
    for line in Explanation(report).set_aside[:_MOST_SET_ASIDE]:
        yield voice("event.receipt-aside", n=line.number, text=shorten(" / ".join(line.set_aside)))
