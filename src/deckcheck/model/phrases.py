"""Things to say, kept as data until `messages` words them in a language."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple


class Phrase(NamedTuple):
    key: str
    values: Mapping[str, object]


class Label(NamedTuple):
    """A word that comes with its own translations."""

    en: str
    ja: str


def say(key: str, /, **values: object) -> Phrase:
    return Phrase(key, values)


class InputError(Exception):
    """Input that cannot be used, with every cause that was found."""

    def __init__(self, *phrases: Phrase) -> None:
        super().__init__(*phrases)
        self.phrases = phrases

    @property
    def code(self) -> str:
        first = self.phrases[0]
        while isinstance(cause := first.values.get("cause"), Phrase):
            first = cause
        return first.key.partition(".")[2]


class CatalogueError(InputError):
    """The catalogue cannot be used, which is no fault of the list or query at hand."""


def refuse(key: str, /, **values: object) -> InputError:
    return InputError(Phrase(key, values))


@contextmanager
def located(path: object) -> Iterator[None]:
    """Puts a file's name before each refusal raised inside."""
    try:
        yield
    except CatalogueError:
        raise
    except InputError as error:
        raise InputError(*(say("file.in", path=str(path), cause=each) for each in error.phrases)) from None
