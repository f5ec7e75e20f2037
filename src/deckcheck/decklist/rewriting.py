"""A list in one clean form that reads back as the same deck."""

from collections import Counter
from collections.abc import Iterable, Sequence

from deckcheck.decklist.classifier import DECK, LEVEL, OUTSIDE, SLOT, Role
from deckcheck.decklist.judge import Judge
from deckcheck.decklist.layout import Line
from deckcheck.decklist.report import Report
from deckcheck.decklist.source import ListText
from deckcheck.messages import Voice
from deckcheck.model import Card, Counted, Game, refuse
from deckcheck.text import fold


def card_line(counted: Counted, voice: Voice) -> str:
    card = counted.card
    name = " ".join(getattr(card.label, voice.lang).split())
    if card.number:
        return f"{counted.count} {card.number} {name}".strip()
    # The marker keeps a name that starts or ends with a digit from being read as the count.
    return f"{counted.count}{'x' if any(map(str.isdigit, card.name)) else ''} {card.name}"


def heading(game: Game, section: str, voice: Voice) -> str:
    if section in (DECK, OUTSIDE, ""):
        return voice("deck.heading-outside" if section == OUTSIDE else "deck.heading-deck")
    word = voice.word(game.label(section))
    return voice("deck.heading", kind=word[:1].upper() + word[1:]) if game.words else f"[{section}]"


def write_deck(game: Game, cards: Iterable[Counted], voice: Voice, top: Sequence[str] = ()) -> str:
    """The text of a deck that has no doubts and no comments."""
    lines, kind = [*top, f"{voice('deck.field-game')}: {game.id}"], None
    for counted in sorted(cards, key=lambda each: game.order(each.card)):
        if counted.card.kind != kind:
            kind = counted.card.kind
            lines += ["", heading(game, kind, voice)]
        lines.append(card_line(counted, voice))
    return "\n".join(lines) + "\n"


def rewrite(report: Report, judge: Judge, voice: Voice) -> tuple[str, bool]:
    """The clean text, and whether it is sorted. Lines stay in place where moving them would change the reading."""
    for is_sorted, lines in (
        (True, _sorted(report, voice)),
        (False, [line.text.strip() for line in report.lines]),
    ):
        text = "\n".join(lines).strip("\n") + "\n"
        if _meaning(judge.check(ListText.of(text))) == _meaning(report):
            return text, is_sorted
    raise refuse("deck.cannot-rewrite")


def _meaning(report: Report) -> object:
    cards = {(each.card.id, each.card.kind): each.count for each in report.cards}
    return report.verdict, cards, Counter(p.code for p in report.problems if p.severity != "warning")


def _sorted(report: Report, voice: Voice) -> list[str]:
    game = report.game
    flagged = {n for problem in report.problems if problem.code == "stated-total" for n in problem.lines}
    top: list[str] = []
    notes: dict[str, list[str]] = {}  # by card id: the comments above its lines
    remarks: dict[str, list[str]] = {}  # and those beside them
    kept: dict[str, list[str]] = {}  # by section: lines that are not surely one card
    headings: dict[str, str] = {}
    waiting: list[str] = []
    bottom: list[str] = []
    written = {each.card.id: each.card for each in report.cards}
    started = False
    for line in report.lines:
        shape = line.shape
        cards = [item.card for item in line.items if item.card]
        if line.role in (Role.FIELD, Role.TITLE):
            top += [*waiting, line.text.strip()]
            waiting = []
        elif cards and len(cards) == len(line.items):
            notes.setdefault(cards[0].id, []).extend(waiting)
            remarks.setdefault(cards[0].id, []).extend(_remarks(line, written))
            waiting, started = [], True
        elif line.items and not any(item.repeats for item in line.items):
            kept.setdefault(line.section, []).extend([*waiting, line.text.strip()])
            waiting, started = [], True
        elif line.number in flagged and line.role is Role.TOTAL:
            bottom.append(line.text.strip())
        elif line.number in flagged and shape.word != SLOT:
            headings[shape.word] = line.text.strip()
        elif line.role is Role.HEADING and not shape.whole and shape.comment:
            # As a comment of its own it would open its section again wherever it lands.
            waiting.append(voice("deck.kept-heading", text=shape.comment))
        else:
            sub = [f"# {line.text.strip()}"] if shape.word in (SLOT, LEVEL) and not shape.comment else []
            (waiting if started or sub else top).extend(filter(None, [*sub, shape.comment]))
        started = started or line.role is Role.HEADING
    if "game" not in report.fields:
        top.append(f"{voice('deck.field-game')}: {game.id}")
    if report.practice and "set" not in report.fields:
        top.append(f"{voice('deck.field-set')}: practice")
    out = [*top, *kept.pop("", [])]
    for section in (*game.kinds, DECK, OUTSIDE):
        body: list[str] = []
        for each in report.cards:
            if (each.card.kind or DECK) == section:
                body += notes.pop(each.card.id, [])
                body.append("  ".join([card_line(each, voice), *remarks.pop(each.card.id, [])]))
        body += kept.get(section, [])
        if body or section in headings:
            out += ["", headings.get(section) or heading(game, section, voice), *body]
    return [*out, *([""] if waiting or bottom else []), *bottom, *waiting]


def _remarks(line: Line, written: dict[str, Card]) -> list[str]:
    """The line's comment, and its label if that says more than the card's name."""
    own = [
        f"# {item.mention.name}"
        for item in line.items
        if item.card and item.mention.numbered and item.mention.name
        if not any(fold(item.mention.name) in fold(name) for name in written[item.card.id].names)
    ]
    return [*own, *filter(None, [line.shape.comment])]
