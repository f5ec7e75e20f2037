"""Which of each player's submissions counts. Where an unclear time would decide it, the organizer is asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from itertools import product
from typing import NamedTuple

from deckcheck.events.submissions import Submission
from deckcheck.events.times import DAY_FIRST, MONTH_FIRST, Written, read_time, read_zone
from deckcheck.model import refuse
from deckcheck.text import shorten

_FURTHEST_ZONES = [timezone(timedelta(hours=hours)) for hours in (-12, 0, 14)]


class Sorted(NamedTuple):
    """One player's submissions, oldest first."""

    in_time: list[Submission]
    late: list[Submission]

    @property
    def counts(self) -> Submission | None:
        return self.in_time[-1] if self.in_time else None


@dataclass(frozen=True)
class Clock:
    """What the organizer said about time."""

    deadline: str | None = None
    order: str | None = None
    zone: str | None = None


class Timeline:
    def __init__(self, submissions: Sequence[Submission], clock: Clock) -> None:
        self.times = {each: written for each in submissions if (written := read_time(each.time))}
        self.deadline = read_time(clock.deadline) if clock.deadline is not None else None
        if clock.deadline is not None and not self.deadline:
            raise refuse("event.bad-deadline", text=clock.deadline)
        if self.deadline and self.deadline.unknown_zone:
            raise refuse("event.bad-zone", text=self.deadline.unknown_zone)
        if self.deadline and submissions and not self.times:
            unread = next((each.time for each in submissions if each.time), "")
            raise (
                refuse("event.bad-times", time=shorten(unread, 40)) if unread else refuse("event.no-times")
            )
        self.zone = read_zone(clock.zone) if clock.zone else None
        if clock.zone and not self.zone:
            raise refuse("event.bad-zone", text=clock.zone)
        self._require_known_zones()
        if clock.order not in (None, MONTH_FIRST, DAY_FIRST):
            raise refuse("event.bad-order", text=clock.order)
        every = [*self.times.values(), *filter(None, [self.deadline])]
        # One date such as 11/26 tells the order of all. If the dates disagree, each is read as it can be.
        both = [MONTH_FIRST, DAY_FIRST]
        possible = [order for order in both if all(order in each.readings for each in every)] or both
        self.orders = [clock.order] if clock.order else possible
        zones = {each.zone for each in self.times.values()}
        if not self.zone and len(zones) == 1:
            self.zone = next(iter(zones))  # a deadline without a zone is on the form's clock
        stated = {each.zone is not None for each in every}
        self.zones = [self.zone] if self.zone else _FURTHEST_ZONES if len(stated) > 1 else [UTC]

    def _require_known_zones(self) -> None:
        """One unknown name will do if the organizer says what it is, or if its times meet no others."""
        names = {each.unknown_zone for each in self.times.values()}
        is_told = self.zone and len(names - {""}) == 1
        is_alone = len(names) == 1 and not self.deadline
        if any(names) and not (is_told or is_alone):
            raise refuse("event.unknown-zone", zones=sorted(names - {""}))

    def sort(self, players: Sequence[Sequence[Submission]]) -> list[Sorted]:
        days = [0, 1] if self.deadline and not self.deadline.has_clock else [0]
        ways = list(product(self.orders, self.zones, days))
        result = []
        for submissions in players:
            first, *others = (
                self._sorted(submissions, *way) for way in (ways if self._matters(submissions) else ways[:1])
            )
            for way, other in zip(ways[1:], others, strict=False):
                if other.counts is not first.counts:
                    # The ways come in order, so the first that differs differs in one thing only, if one is enough.
                    unclear = "day" if way[2] else "zone" if way[1] != ways[0][1] else "order"
                    raise refuse(
                        f"event.unclear-{unclear}", row=submissions[-1].source, time=submissions[-1].time
                    )
            result.append(first)
        return result

    @property
    def includes_its_minute(self) -> bool:
        return bool(self.deadline and self.deadline.has_clock and not self.deadline.has_seconds)

    def _matters(self, submissions: Sequence[Submission]) -> bool:
        return bool(self.deadline) or len(submissions) > 1

    def is_unclear(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Those without a readable time, where the form has times and it matters."""
        return (
            [each for each in submissions if each not in self.times]
            if self.times and self._matters(submissions)
            else []
        )

    def _sorted(self, submissions: Sequence[Submission], order: str, zone: timezone, days: int) -> Sorted:
        times = {each: self.times[each].at(order, zone) for each in submissions if each in self.times}
        ordered = (
            sorted(submissions, key=times.__getitem__) if len(times) == len(submissions) else submissions
        )
        end = self.deadline.at(order, zone) + timedelta(days) if self.deadline else None
        if end and self.deadline and self.deadline.has_clock:  # a workbook keeps fractions of its last second
            end += timedelta(seconds=60 if self.includes_its_minute else 1, microseconds=-1)
        found = Sorted([], [])
        for each in ordered:
            is_late = end and each in times and times[each] > end
            (found.late if is_late else found.in_time).append(each)
        return found

    def _shown(self, written: Written) -> datetime | None:
        clocks = {written.at(order, UTC).replace(tzinfo=written.zone or self.zone) for order in self.orders}
        return clocks.pop() if len(clocks) == 1 else None

    def shown(self, submission: Submission) -> str:
        """In ISO 8601 where the date is sure, or else as written."""
        clock = self._shown(self.times[submission]) if submission in self.times else None
        return clock.isoformat(timespec="seconds") if clock else submission.time

    def shown_deadline(self) -> str | None:
        clock = self._shown(self.deadline) if self.deadline and self.deadline.has_clock else None
        return clock.isoformat(timespec="seconds") if clock else None
