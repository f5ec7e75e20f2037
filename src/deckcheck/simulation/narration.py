"""A game's log in words."""

from collections.abc import Iterable, Iterator, Sequence

from deckcheck.engine import Event, Outcome, play
from deckcheck.messages import Voice
from deckcheck.model import Phrase, say
from deckcheck.simulation.runs import UNFINISHED, Pairing, Runner, result_of


def tell(
    events: Iterable[Event], names: Sequence[Phrase], voice: Voice, seat: int | None = None
) -> Iterator[str]:
    """For a seat, the other's secrets are left out."""
    for event in events:
        hidden = event.secret and seat not in (None, event.seat)
        text = voice(f"play.{event.key}{'-hidden' if hidden else ''}", who=names[event.seat], **event.values)
        yield from ("", text) if event.key == "turn" else (f"  {text}",)


def ending(outcome: Outcome | None, names: Sequence[Phrase]) -> Phrase:
    if outcome is None:
        return say("play.unfinished")
    reason = say(f"sim.reason-{outcome.reason}")
    if outcome.winner is None:
        return say("play.drawn", reason=reason)
    return say("play.won", who=names[outcome.winner], reason=reason)


def replay(
    pairing: Pairing, index: int, names: Sequence[Phrase], voice: Voice
) -> tuple[list[str], dict[str, object]]:
    """One game move by move, and its facts."""
    runner = Runner(pairing)
    log: list[Event] = []
    state, players, last_turn = runner.start(index, log)
    lines: list[str] = []
    while True:
        turns = [at for at, event in enumerate(log) if event.key == "turn"]
        finished = state.outcome is not None or state.turn > last_turn
        # The loop stops just inside a turn, so the board belongs before that turn's first line.
        split = turns[-1] if turns and (not finished or state.turn > last_turn) else len(log)
        lines += tell(log[:split], names, voice)
        del log[:split]
        if runner.book.board and state.turn:
            lines += [f"  {line}" for line in runner.book.board(state, 0)]
        if finished:
            break
        play(state, players, state.turn)
    result = result_of(state, last_turn)
    outcome = None if result == UNFINISHED else state.outcome
    lines += ["", voice.word(ending(outcome, names))]
    return lines, {
        "result": result,
        "reason": outcome.reason if outcome else UNFINISHED,
        "first": state.first == 0,
    }
