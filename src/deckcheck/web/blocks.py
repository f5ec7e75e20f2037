"""The page's surface: what is to be shown, as data that the script turns into elements."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from deckcheck.decklist import Report
from deckcheck.decklist.verdict.report import GENERAL_CODES
from deckcheck.decklist.writing.explaining import Explanation
from deckcheck.messages import Voice, has_wording
from deckcheck.model import Phrase
from deckcheck.text import printable, shorten

View = dict[str, object]
_MOST_LINES = 300


class PageVoice(Voice):
    """A message that speaks of a command or an option has a twin in `web.toml` that speaks of the page."""

    def __call__(self, key: str, /, **values: object) -> str:
        twin = "web." + key.replace(".", "--")
        return super().__call__(twin if has_wording(twin) else key, **values)

    def format_field(self, value: object, format_spec: str) -> str:
        is_the_option = isinstance(value, str) and value == "--ban"
        return self("page.ban") if is_the_option else super().format_field(value, format_spec)


class _Bar(NamedTuple):
    share: float


class Blocks:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.blocks: list[View] = []

    def line(self, text: str = "") -> None:
        if text:
            self.blocks.append({"text": text.strip()})

    def say(self, key: str, /, **values: object) -> None:
        self.line(self.voice(key, **values))

    def lines(self, phrases: Iterable[Phrase]) -> None:
        for phrase in phrases:
            self.line(self.voice.word(phrase))

    def table(
        self, headers: Sequence[object], rows: Iterable[Sequence[object]], right: Sequence[int] = ()
    ) -> None:
        word = self.voice.word
        if cells := [[cell.share if isinstance(cell, _Bar) else word(cell) for cell in row] for row in rows]:
            self.blocks.append({"headers": list(map(word, headers)), "rows": cells, "right": list(right)})

    def bar(self, share: float) -> object:
        return _Bar(share)


def marked_lines(report: Report, voice: Voice) -> list[View]:
    """Each line with how it was read, and the severity of its worst problem."""
    problems = [each for each in reversed(report.problems) if each.code not in GENERAL_CODES]
    marks = {number: each.severity for each in problems for number in each.lines}
    read = {line.number: line for line in Explanation(report).lines}
    return [
        {
            "number": number,
            "text": printable(shorten(text.strip().replace("\t", " "), 200)),
            "reading": voice.word(line.reading if line.cards else line.summary)
            if (line := read.get(number))
            else "",
            "mark": marks.get(number) or ("card" if line and line.cards else ""),
        }
        for number, text in [each for each in report.shown.items() if each[1].strip()][:_MOST_LINES]
    ]
