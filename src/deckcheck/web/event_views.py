"""An event's players and doubts, as the data that the page's script shows."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from deckcheck.api.tournaments import CheckedEvent
from deckcheck.decklist.grammar.clean import labelled
from deckcheck.decklist.lines import Heading, Role
from deckcheck.events.intake.submissions import without_emails
from deckcheck.events.judging.entries import Entry
from deckcheck.events.output.letters import letter
from deckcheck.events.review.readings import Reading
from deckcheck.events.review.resolving import Resolving
from deckcheck.events.toml_text import Edit
from deckcheck.messages import Voice
from deckcheck.model import Game, Phrase, say
from deckcheck.web.blocks import View, marked_lines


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


class SavedAnswer(NamedTuple):
    phrase: Phrase
    removal: list[Edit]


def saved_answers(saved: Mapping[str, Any]) -> Iterator[SavedAnswer]:
    """Those that the event file holds, so that each can be taken back at any time."""
    for name, card in saved.get("aliases", {}).items():
        yield SavedAnswer(
            say("web.learnt-alias", name=name, card=card), [Edit(("aliases", name), card, None)]
        )
    kinds, confirmed = saved.get("kinds", {}), saved.get("confirmed", [])
    for name in dict.fromkeys([*confirmed, *kinds]):
        edits = [Edit(("confirmed",), (name,), None)] if name in confirmed else []
        edits += [Edit(("kinds", name), kinds[name], None)] if name in kinds else []
        yield SavedAnswer(say("web.learnt-name", name=name), edits)
    for player, rulings in saved.get("rulings", {}).items():
        edits = [Edit(("rulings", player, key), each, None) for key, each in rulings.items()]
        yield SavedAnswer(say("web.learnt-rulings", player=player), edits)


def player_view(event: CheckedEvent, entry: Entry, voice: Voice) -> View:
    report, plain = entry.report, Voice(voice.lang)
    problems = [
        {
            "severity": each.severity,
            "where": voice("event.lines", lines=each.lines[:12]) if each.lines else "",
            "text": voice.word(each.phrase),
        }
        for each in entry.notable[:50]
    ]
    rules = plain("deck.rules", rules=event.rules.description)
    return {
        "facts": [
            entry.time,
            voice("event.receipt-sum", n=report.size, hash=entry.hash) if report and entry.hash else "",
        ],
        "problems": problems,
        "notes": list(map(voice.word, entry.notes)),
        "lines": marked_lines(report, voice) if report else [],
        "text": _to_edit(entry, event.rules.game, voice),
        "message": "" if entry.verdict == "dropped" else letter(entry, rules, plain),
        "isDeck": entry.is_deck,
        "isLate": entry.is_late,
        "hasSent": bool(entry.submissions),
        "hasDecisions": bool(entry.decisions or entry.lapsed),
    }


def _to_edit(entry: Entry, game: Game, voice: Voice) -> str:
    """The list for the judge to change: as far as it is settled, and with the card from the form's own box."""
    report = entry.report
    if report and report.hash:
        return report.clean_text(voice)
    box = without_emails(entry.submission.special) if entry.submission else ""
    if not report or not report.lines:
        return labelled(game, Heading(game.set_aside[0]), box) if box and game.set_aside else box
    lines: dict[int, list[str]] = {}
    for line in report.lines:
        if line.is_ruled:
            lines.setdefault(line.number, []).extend([] if line.role is Role.COMMENT else [line.text])
        else:
            is_labelled = line.is_own_box and game.set_aside
            lines[line.number] = [
                labelled(game, Heading(game.set_aside[0]), box) if is_labelled else line.typed
            ]
    return "\n".join(text for texts in lines.values() for text in texts)
