"""Which of each player's submissions counts. Where an unclear time would decide it, the organizer is asked."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone
from itertools import product
from typing import NamedTuple

from deckcheck.events.intake.submissions import Submission
from deckcheck.events.intake.times import DAY_FIRST, MONTH_FIRST, Written, read_time, read_zone
from deckcheck.events.judging.players import Player
from deckcheck.events.options import Options
from deckcheck.model import Phrase, refuse, say
from deckcheck.text import shorten

_FURTHEST_ZONES = [timezone(timedelta(hours=hours)) for hours in (-12, 0, 14)]


class Sorted(NamedTuple):
    """One player's submissions, oldest first."""

    in_time: list[Submission]
    late: list[Submission]

    @property
    def counts(self) -> Submission | None:
        return self.in_time[-1] if self.in_time else None

    @property
    def considered(self) -> list[Submission]:
        """Late lists are looked at only if there is no other."""
        return self.in_time or self.late


class Timeline:
    def __init__(self, submissions: Sequence[Submission], options: Options) -> None:
        self.times = {each: written for each in submissions if (written := read_time(each.time))}
        self._timed_forms = {each.form for each in self.times}
        self._typed_deadline = options.deadline
        self.deadline = read_time(options.deadline)
        if options.deadline:
            self._require_deadline_to_work(submissions)
        self.zone = read_zone(options.timezone)
        if options.timezone and not self.zone:
            raise refuse("event.bad-zone", text=options.timezone)
        self._require_known_zones()
        if options.date_order not in ("", MONTH_FIRST, DAY_FIRST):
            raise refuse("event.bad-order", text=options.date_order)
        every = [*self.times.values(), *filter(None, [self.deadline])]
        # One date such as 11/26 tells the order of all. If the dates disagree, each is read as it can be.
        both = [MONTH_FIRST, DAY_FIRST]
        possible = [order for order in both if all(order in each.readings for each in every)] or both
        self.orders = [options.date_order] if options.date_order else possible
        zones = {each.zone for each in self.times.values()}
        if not self.zone and len(zones) == 1:
            self.zone = next(iter(zones))  # a deadline without a zone is on the form's clock
        stated = {each.zone is not None for each in every}
        clocks = [self.zone] if self.zone else _FURTHEST_ZONES if len(stated) > 1 else [UTC]
        days = [0, 1] if self.deadline and not self.deadline.has_clock else [0]
        self._ways = list(product(self.orders, clocks, days))

    def _require_deadline_to_work(self, submissions: Sequence[Submission]) -> None:
        if not self.deadline:
            raise refuse("event.bad-deadline", text=self._typed_deadline)
        if self.deadline.unknown_zone:
            raise refuse("event.bad-zone", text=self.deadline.unknown_zone)
        if unread := next((each for each in submissions if each.time and not self.is_timed(each)), None):
            raise refuse("event.bad-times", time=shorten(unread.time, 40))
        if submissions and not self.times:
            raise refuse("event.no-times")

    def _require_known_zones(self) -> None:
        """One unknown name will do if the organizer says what it is, or if its times meet no others."""
        names = {each.unknown_zone for each in self.times.values()}
        is_told = self.zone and len(names - {""}) == 1
        is_alone = len(names) == 1 and not self.deadline
        if any(names) and not (is_told or is_alone):
            raise refuse("event.unknown-zone", zones=sorted(names - {""}))

    def is_timed(self, submission: Submission) -> bool:
        """Whether it came by a form that gives times."""
        return submission.form in self._timed_forms

    def runs(self, submissions: Sequence[Submission]) -> list[Sorted]:
        """A player's lists, in runs within which the order is known: the timed ones, another form's rows, a file."""
        timed: list[Submission] = []
        others: dict[object, list[Submission]] = {}
        for each in submissions:
            (timed if self.is_timed(each) else others.setdefault(each.form or each, [])).append(each)
        return [*([self.sort(timed)] if timed else []), *(Sorted(each, []) for each in others.values())]

    def sort(self, submissions: Sequence[Submission]) -> Sorted:
        """Tries every way to read the times, and asks only if that changes which list counts."""
        if not self._matters(submissions):
            return Sorted([*submissions], [])
        (_, first_zone, _), first = self._ways[0], self._sorted(submissions, *self._ways[0])
        for order, zone, days in self._ways[1:]:
            if self._sorted(submissions, order, zone, days).counts is not first.counts:
                # The ways come in order, so the first that differs differs in one thing only, if one is enough.
                unclear = "day" if days else "zone" if zone != first_zone else "order"
                raise refuse(
                    f"event.unclear-{unclear}", row=submissions[-1].source, time=submissions[-1].time
                )
        return first

    def notes(self, players: Sequence[Player]) -> list[Phrase]:
        untimed = [
            each.label
            for each in players
            if self.deadline and each.submissions and not any(map(self.is_timed, each.submissions))
        ]
        return [say("event.untimed", n=len(untimed), players=untimed[:20])] if untimed else []

    @property
    def includes_its_minute(self) -> bool:
        return bool(self.deadline and self.deadline.has_clock and not self.deadline.has_seconds)

    def _matters(self, submissions: Sequence[Submission]) -> bool:
        return bool(self.deadline) or len(submissions) > 1

    def unclear(self, submissions: Sequence[Submission]) -> list[Submission]:
        """Those without a readable time, where their form has times and it matters."""
        timed = list(filter(self.is_timed, submissions))
        return [each for each in timed if each not in self.times] if self._matters(timed) else []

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
        if not self.deadline:
            return None
        clock = self._shown(self.deadline) if self.deadline.has_clock else None
        return clock.isoformat(timespec="seconds") if clock else self._typed_deadline
