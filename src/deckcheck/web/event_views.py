"""An event's players and doubts, as the data that the page's script shows."""

from deckcheck import CheckedEvent, Entry, Reading, Resolving
from deckcheck.api.judging import list_to_edit
from deckcheck.api.kept_events import message_to
from deckcheck.messages import Voice
from deckcheck.showing.problems import shown_problems
from deckcheck.web.blocks import View, line_views, problem_view


def question_view(dialogue: Resolving[CheckedEvent]) -> View | None:
    """Either several `readings` to take, or one question."""
    if not dialogue.question:
        return None
    (number, known), readings, proposal = dialogue.place, dialogue.readings, dialogue.proposal
    return {
        "place": f"{number} / {known}",
        "readings": list(map(_reading_view, readings)) if len(readings) > 1 else [],
        "text": dialogue.question,
        "lists": list(map(_reading_view, dialogue.lists)),
        "others": dialogue.quotes[1:6],
        "names": dialogue.names,
        "proposal": proposal or "",
        "choices": [[at, text] for at, text in enumerate(dialogue.choices) if text != proposal],
        "line": dialogue.line,
        "name": dialogue.name,
        "forEveryone": dialogue.for_everyone,
        "example": dialogue.example,
    }


def _reading_view(reading: Reading) -> View:
    lines = [line._asdict() | {"cards": list(line.cards)} for line in reading.lines]
    return {"title": reading.title, "notes": list(reading.notes), "lines": lines}


def player_view(event: CheckedEvent, entry: Entry, voice: Voice) -> View:
    report = entry.report
    return {
        "facts": [
            entry.time,
            voice("event.receipt-sum", n=report.size, hash=entry.hash) if report and entry.hash else "",
        ],
        "problems": list(map(problem_view, shown_problems(report, entry.notable, voice))),
        "notes": list(map(voice.word, entry.notes)),
        "lines": line_views(report, voice) if report else [],
        "text": list_to_edit(entry, event.rules.game, voice),
        "message": message_to(entry, event, voice.lang),
        "isDeck": entry.is_deck,
        "isLate": entry.is_late,
        "hasSent": bool(entry.submissions),
        "hasDecisions": bool(entry.decisions or entry.lapsed),
    }


def qr_code(address: str) -> dict[str, object] | None:
    """Its side, and its dark squares as an SVG path. None for an address that no code can hold."""
    import segno

    try:
        rows = list(segno.make(address, error="l", micro=False).matrix_iter(border=4))
    except segno.DataOverflowError:
        return None
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return {"side": len(rows), "path": "".join(squares)}
