"""Things to say, kept as data until a `Voice` words them in a language."""

from collections.abc import Mapping
from typing import NamedTuple


class Phrase(NamedTuple):
    key: str
    values: Mapping[str, object]


class Label(NamedTuple):
    """A word that comes with its own translations."""

    en: str
    ja: str


class Captioned:
    """Something that a message can name, such as a card."""

    __slots__ = ()

    @property
    def caption(self) -> Label:
        raise NotImplementedError


def say(key: str, /, **values: object) -> Phrase:
    return Phrase(key, values)
