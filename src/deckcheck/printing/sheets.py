"""What stands on a check sheet."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from deckcheck.decklist import Report
from deckcheck.messages import Voice
from deckcheck.model import MAIN, Card, Counted, Phrase, say
from deckcheck.text import shorten

_MOST_FAULTS, _MOST_BOXES = 5, 11
_IN_ONE_COLUMN, _IN_TWO_COLUMNS = 20, 44  # rows that fit on A4
_ROWS_A_FAULT, _ROWS_A_HEADING = 2, 6
_ROW = Markup('<li><span class="boxes">%s</span><b>%d</b><span class="card">%s</span></li>\n')


class Part(NamedTuple):
    heading: str
    style: str
    rows: Markup


class CheckSheet(NamedTuple):
    above: list[str]
    why: list[str]  # what is wrong, and what the judge decided
    parts: list[Part]
    doubt: str
    total: str
    hash: str
    below: list[str]


class SheetMaker:
    """The rows are made here and remembered, since a template would take a third of a large event's time on them."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._row = lru_cache(maxsize=10_000)(self._make_row)

    def _make_row(self, card: Card, count: int) -> Markup:
        return _ROW % (Markup("<i></i>") * min(count, _MOST_BOXES), count, self._voice.word(card))

    def _part(self, heading: Phrase | str, style: str, cards: Sequence[Counted]) -> Part:
        rows = "".join([self._row(each.card, each.count) for each in cards])
        return Part(self._voice.word(heading), style, Markup(rows))

    def __call__(self, report: Report, verdict: str, notes: Sequence[Phrase]) -> CheckSheet:
        assert report.rules
        word, game, is_settled, title = self._voice.word, report.game, bool(report.hash), report.title
        faults = [each.phrase for each in report.problems if each.severity == "error" and verdict != "legal"]
        more = [say("event.more-faults", n=len(faults) - _MOST_FAULTS)] if faults[_MOST_FAULTS:] else []
        why = [shorten(word(each), 160) for each in (*faults[:_MOST_FAULTS], *more, *notes)]
        deck, zones = [each for each in report.cards if each.zone == MAIN], report.zone_sizes
        main = [each for each in deck if each.card.kind not in game.set_aside]
        rows = len(main) + len(report.cards) - len(deck) + _ROWS_A_FAULT * len(why)
        style = "long" * (rows > _IN_ONE_COLUMN) + " longer" * (
            rows + _ROWS_A_HEADING * len(zones) > _IN_TWO_COLUMNS
        )
        others = (
            say("event.main", n=sum(each.count for each in main))
            if is_settled
            else say("event.main-in-doubt")
        )
        parts = [
            *(
                self._part(
                    say("event.special", kind=game.label(kind)),
                    "special",
                    [e for e in deck if e.card.kind == kind],
                )
                for kind in game.set_aside
            ),
            self._part(others if game.set_aside else "", style, main),
            *(
                self._part(
                    say("deck.zone-count", zone=game.zone_label(zone), n=n),
                    style,
                    [e for e in report.cards if e.zone == zone],
                )
                for zone, n in zones.items()
            ),
        ]
        above = [
            report.rules.description,
            *([say("deck.title", n=title.number, text=title.text[:60])] if title else []),
        ]
        below = [say("event.invented")] if any(each.card.practice for each in report.cards) else []
        below += [game.unchecked_words] if game.unchecked else []
        doubt = "" if is_settled else word(say("event.sheet-doubt", lines=report.doubtful_lines[:20]))
        total = word(say("event.sum", n=report.size) if is_settled else say("event.sum-in-doubt"))
        return CheckSheet(
            list(map(word, above)), why, parts, doubt, total, report.hash or "-", list(map(word, below))
        )
