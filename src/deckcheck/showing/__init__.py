"""Results as lines, tables and bars. The terminal and the page both show them, each on its own surface."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from deckcheck.messages import Voice
from deckcheck.model import Phrase


class Surface(Protocol):
    @property
    def voice(self) -> Voice: ...

    def line(self, text: str = "") -> None: ...

    def say(self, key: str, /, **values: object) -> None: ...

    def lines(self, phrases: Iterable[Phrase]) -> None: ...

    def table(
        self, headers: Sequence[object], rows: Iterable[Sequence[object]], right: Sequence[int] = ()
    ) -> None: ...

    def bar(self, share: float) -> object:
        """A table's cell that is this share of the longest."""
