"""A game's events in words, and as data."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from deckcheck.engine import Event, Outcome, Rulebook, play
from deckcheck.messages import Voice
from deckcheck.model import Card, Phrase, say
from deckcheck.simulation.runs import UNFINISHED, Pairing, Runner, result_of


def tell(
    book: Rulebook, events: Iterable[Event], names: Sequence[Phrase], voice: Voice, seat: int | None = None
) -> Iterator[str]:
    """For a seat, the cards that it has not seen are left out."""
    for event in events:
        hidden = seat is not None and event.secret and seat not in event.values.get("seen_by", [event.seat])
        if phrase := book.narrate(event, names, hidden):
            text = voice.word(phrase)
            yield from ("", text) if event.type == "turn" else (f"  {text[0].upper()}{text[1:]}",)


def ending(outcome: Outcome | None, names: Sequence[Phrase]) -> Phrase:
    if outcome is None:
        return say("play.unfinished")
    reason = say(f"sim.reason-{outcome.reason}")
    if outcome.winner is None:
        return say("play.drawn", reason=reason)
    return say("play.won", who=names[outcome.winner], reason=reason)


def _in_short(name: Phrase) -> Phrase:
    """A deck of a match goes by its letter, which the first line explains."""
    return say("play.letter", letter=name.values["letter"]) if "letter" in name.values else name


def _plain(value: object) -> object:
    """A card is its number, or its name if it has none. The dummy's blank cards are null."""
    if isinstance(value, Card):
        return value.ref if value.id else None
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


def event_json(event: Event) -> object:
    return _plain({"type": event.type, "turn": event.turn, "seat": event.seat, **event.values})


class Told(NamedTuple):
    lines: list[str]
    events: list[Event]
    result: str
    reason: str
    went_first: bool


def replay(pairing: Pairing, index: int, names: Sequence[Phrase], voice: Voice) -> Told:
    """One game move by move."""
    runner = Runner(pairing)
    log: list[Event] = []
    state, players, last_turn = runner.start(index, log)
    lines: list[str] = []
    told = 0
    while True:
        finished = state.outcome is not None or state.turn > last_turn
        # The loop stops just inside a turn, so the board belongs before that turn's first line.
        starts = [at for at in range(told, len(log)) if log[at].type == "turn"]
        end = starts[-1] if starts and (not finished or state.turn > last_turn) else len(log)
        lines += tell(runner.book, log[told:end], list(map(_in_short, names)), voice)
        told = end
        if runner.book.board and state.turn:
            lines += [f"  {line}" for line in runner.book.board(state, 0)]
        if finished:
            break
        play(state, players, state.turn)
    result = result_of(state, last_turn)
    outcome = None if result == UNFINISHED else state.outcome
    lines += ["", voice.word(ending(outcome, names))]
    return Told(lines, log[:told], result, outcome.reason if outcome else UNFINISHED, state.first == 0)
