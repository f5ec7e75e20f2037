"""Holds a call's arguments to their annotations, so that a wrong one is an `InputError` and never a traceback.

Every command goes through here, so cattrs' 14 ms of import would be paid each time, and it would turn `42` into a text.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, ParamSpec, TypeVar, Union, get_args, get_origin

from deckcheck.messages import LANGUAGES, Phrase, say, templates
from deckcheck.model import InputError, refuse
from deckcheck.text import shorten

P = ParamSpec("P")
R = TypeVar("R")


class Between(NamedTuple):
    least: int
    most: int | None = None


class OneOf(NamedTuple):
    values: tuple[str, ...]


MOST_SCORED_GAMES = 5_000_000  # where each game's score is kept in memory

Positive = Annotated[int, Between(1)]
Games = Annotated[int, Between(1, 1_000_000_000)]
Iterations = Annotated[int, Between(1, 100_000)]
Turns = Annotated[int, Between(1, 1000)]
Language = Annotated[str, OneOf(LANGUAGES)]


class _Misfit(Exception):
    pass


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Where several values are wanted, one alone or None will do too: `ban="C006"` bans one card."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        signature = inspect.signature(function)
        try:
            bound = signature.bind(*args, **kwargs)
        except TypeError as error:
            raise refuse("call.bad-call", call=function.__name__, cause=str(error)) from None
        faults = []
        for name, value in bound.arguments.items():
            wanted = signature.parameters[name].annotation
            try:
                bound.arguments[name] = _fitted(value, wanted)
            except _Misfit:
                shown = shorten(repr(value), 40)
                faults.append(say("call.bad-argument", name=name, wanted=_described(wanted), value=shown))
        if faults:
            raise InputError(*faults)
        return function(*bound.args, **bound.kwargs)

    return call


def _fitted(value: Any, wanted: Any) -> Any:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        for part in parts:
            try:
                return _fitted(value, part)
            except _Misfit:
                continue
    elif origin is Annotated:
        if _is_allowed(_fitted(value, parts[0]), parts[1]):
            return value
    elif origin is Iterable:
        is_one = isinstance(value, str | bytes | bytearray | memoryview) or not isinstance(value, Iterable)
        return [] if value is None else [_fitted(each, parts[0]) for each in ([value] if is_one else value)]
    elif origin is Mapping:
        if isinstance(value, Mapping):
            return {_fitted(key, parts[0]): _fitted(each, parts[1]) for key, each in value.items()}
    else:
        return _converted(value, origin or wanted)
    raise _Misfit


def _converted(value: Any, wanted: Any) -> Any:
    if wanted is Path and isinstance(value, os.PathLike):
        return Path(value)
    if wanted is bytes and isinstance(value, bytearray | memoryview):
        return bytes(value)
    if wanted is bool and isinstance(value, int | None):
        return bool(value)
    is_flag_for_number = wanted is int and isinstance(value, bool)
    if wanted is inspect.Parameter.empty or (isinstance(value, wanted) and not is_flag_for_number):
        return value
    raise _Misfit


def _is_allowed(value: Any, allowed: Between | OneOf) -> bool:
    if isinstance(allowed, OneOf):
        return value in allowed.values
    return bool(allowed.least <= value and (allowed.most is None or value <= allowed.most))


def _described(wanted: Any) -> object:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return say("call.any-of", kinds=[_described(part) for part in parts if part is not NoneType])
    if origin is Annotated:
        return _allowed(parts[1])
    if origin is Iterable:
        return say("call.several", kind=_described(parts[0]))
    name = (origin or wanted).__name__
    return say(f"call.a-{name}") if f"a-{name}" in templates("call") else name


def _allowed(allowed: Between | OneOf) -> Phrase:
    if isinstance(allowed, OneOf):
        return say("call.any-of", kinds=allowed.values)
    return say(
        "call.from" if allowed.most is None else "call.between", least=allowed.least, most=allowed.most
    )
