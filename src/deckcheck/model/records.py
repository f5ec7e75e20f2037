"""The one way from a result to its JSON.

A record names its fields in `json_fields`, since they are promised to scripts and its attributes are not. It gives
each value as it holds it, and `as_json` does the rest, taking a named tuple by its own names.
 cattrs would replace only this walk, since hardly a
record's JSON has the shape of its attributes, and its import alone takes 14 ms.
"""

from collections.abc import Mapping
from enum import Enum
from numbers import Rational
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from deckcheck.messages import Label, Phrase, Voice
from deckcheck.model.cards import Card

JsonFields = dict[str, object]

_PLAIN = frozenset((str, int, float, bool, type(None)))


@runtime_checkable
class Record(Protocol):
    def json_fields(self) -> JsonFields: ...


def as_json(record: Record, voice: Voice) -> JsonFields:
    return _mapped(record.json_fields(), voice)


def _mapped(values: Mapping[Any, object], voice: Voice) -> JsonFields:
    return {
        key.ref if isinstance(key, Card) else str(key): each if type(each) in _PLAIN else _plain(each, voice)
        for key, each in values.items()
    }


def _plain(value: Any, voice: Voice) -> object:
    match value:
        case Phrase() | Label():
            return voice.word(value)
        case Card():  # its number, or its name if it has none; the dummy's blank cards have neither
            return value.ref if value.id else None
        case _ if hasattr(value, "json_fields"):
            return as_json(value, voice)
        case tuple() if hasattr(value, "_asdict"):
            return _mapped(value._asdict(), voice)
        case list() | tuple():
            return [each if type(each) in _PLAIN else _plain(each, voice) for each in value]
        case Mapping():
            return _mapped(value, voice)
        case Enum():
            return value.value
        case Path():
            return str(value)
        case Rational():
            return float(value)
        case _ if callable(value):  # a text that only a voice can make
            return value(voice)
    raise TypeError(f"no JSON for {value!r}")
