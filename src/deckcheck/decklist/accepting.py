"""A list as it reads once its doubts' proposals are accepted."""

from dataclasses import dataclass

from deckcheck.decklist.judge import Judge
from deckcheck.decklist.lines import Mention
from deckcheck.decklist.proposals import card_text, restated, without_comments
from deckcheck.decklist.report import Report
from deckcheck.decklist.rewriting import in_place, rewrite
from deckcheck.decklist.source import ListText
from deckcheck.legality import Rulings
from deckcheck.messages import Voice
from deckcheck.model import Card, Edits, InputError
from deckcheck.text import fold

# Two doubts on one line take two rounds, and an accepted line can raise a further doubt.
_MOST_ROUNDS = 4


@dataclass(frozen=True)
class Accepted:
    """A line as it was typed, and the lines that took its place."""

    old: str
    new: tuple[str, ...]

    def to_json(self) -> dict[str, object]:
        return {"old": self.old, "new": list(self.new)}


def accept_proposals(
    text: ListText, report: Report, judge: Judge, voice: Voice
) -> tuple[Report, list[Accepted]]:
    """The report on the mended list, which holds each old line as a comment, and what was changed."""
    accepted: list[Accepted] = []
    for _ in range(_MOST_ROUNDS):
        edits: dict[int, tuple[str, ...]] = {}
        for problem in report.problems:
            if problem.edits and not edits.keys() & problem.edits.keys():
                edits |= without_comments(problem.edits)
        if not edits:
            break
        rulings = Rulings("", "", {f"line {n}": lines for n, lines in edits.items()})
        ruled = judge.check_ruled(text, report.source, rulings, report.game)
        if not ruled.rules:  # no list would be left
            break
        accepted += [Accepted(text.shown[n].strip(), edits[n]) for n in sorted(edits)]
        text = ListText.of(_written(ruled, judge, voice))
        report = judge.check_ruled(text, report.source, None, ruled.game)
    return report, accepted


def as_card(report: Report, number: int, name: str, card: Card) -> Edits:
    """The edits by which a name on one line means this card."""
    game, line = report.game, next(each for each in report.lines if each.number == number)
    meant = Mention(card.name, numbered=card if card.number else None, named=(card,))
    items = [item for item in line.items if fold(item.mention.ref) == fold(name)]
    return restated(
        game, line, {item: (card_text(game, meant, item.mention.copies, item.kind),) for item in items}
    )


def mended(text: ListText, report: Report, edits: Edits, judge: Judge, voice: Voice) -> str:
    """The list with these lines changed in their places, each under a comment that says what it was."""
    rulings = Rulings("", "", {f"line {n}": lines for n, lines in without_comments(edits).items()})
    return "\n".join(in_place(judge.check_ruled(text, report.source, rulings, report.game), voice)) + "\n"


def _written(ruled: Report, judge: Judge, voice: Voice) -> str:
    try:
        return rewrite(ruled, judge, voice)[0]
    except InputError:  # the new lines raise a doubt of their own, which the next round takes up
        return "\n".join(in_place(ruled, voice))
