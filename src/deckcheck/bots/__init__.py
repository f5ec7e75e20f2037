"""Bots, of which the rules know nothing. Only the ceiling sees more of a game than a seat's view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any, NamedTuple, Protocol

from deckcheck.engine import Action
from deckcheck.model import Phrase


class Advice(NamedTuple):
    action: Action
    reason: Phrase | None  # none where there was nothing to weigh


class Planner(Protocol):
    """Plays one game against the dummy, from its seat's views alone."""

    work: int  # positions looked at so far, which is a cost that is the same on every machine

    def advise(self, view: Any, actions: Sequence[Action]) -> Advice: ...


class Ceiling(NamedTuple):
    turn: int | None  # the player's own; None if it cannot be won in time
    is_sure: bool  # False if the search gave up there, so that the turn is only a bound


@dataclass(frozen=True)
class Playbook:
    """How one game is played well."""

    greedy: Callable[[Any, Sequence[Action]], Action]  # from a view
    planner: Callable[[Random, int], Planner]  # with the number of deals to weigh
    ceiling: Callable[[Any, int], Ceiling] | None = None  # of a dealt game, within so many own turns


def playbook(game: str) -> Playbook:
    """Of a game that has an engine."""
    book: Playbook = import_module(f"deckcheck.bots.{game}.playbook").PLAYBOOK
    return book
