"""Refusals of input."""

from collections.abc import Iterator
from contextlib import contextmanager

from deckcheck.messages import Phrase, Voice, say
from deckcheck.model.records import JsonFields


class InputError(Exception):
    """Input that cannot be used, with every cause that was found."""

    def __init__(self, *phrases: Phrase) -> None:
        super().__init__(*phrases)
        self.phrases = phrases

    def __str__(self) -> str:
        return self.message()

    @property
    def args(self) -> tuple[str]:  # type: ignore[override]
        # Worded only on request: most refusals are caught inside and never shown.
        return (self.message(),)

    def message(self, lang: str = "en") -> str:
        """Every cause, one a line."""
        return self.worded(Voice(lang))

    def worded(self, voice: Voice) -> str:
        return "\n".join(map(voice.word, self.phrases))

    def json_fields(self) -> JsonFields:
        return {"error": self.code, "message": self.worded, "messages": self.phrases}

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


def in_file(path: str, cause: Phrase) -> Phrase:
    """The cause after its file's name, if it has one."""
    return cause if path in ("", "-") else say("file.in", path=path, cause=cause)


@contextmanager
def located(path: str) -> Iterator[None]:
    """Puts a file's name before each refusal raised inside."""
    try:
        yield
    except CatalogueError:
        raise
    except InputError as error:
        raise InputError(*(in_file(path, each) for each in error.phrases)) from None
