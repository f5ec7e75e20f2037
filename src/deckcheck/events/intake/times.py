"""Times as forms write them, with every reading that a time leaves open."""

import re
from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

from deckcheck.text import tidy

MONTH_FIRST, DAY_FIRST = "mdy", "dmy"

_HOURS = {
    "z": 0, "utc": 0, "gmt": 0, "jst": 9, "kst": 9, "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6,
    "pst": -8, "pdt": -7, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "aest": 10, "aedt": 11,
}  # fmt: skip
_HALF = r"午前|午後|[ap]\.?m\.?(?![a-z])"
_TIME = re.compile(
    r"(?P<a>\d{1,4})[/.年-] ?(?P<b>\d{1,2})[/.月-] ?(?P<c>\d{1,4})日?(?: ?\(\w{1,3}\))?"
    rf"(?:[t, ]*(?P<before>{_HALF})? ?(?P<h>\d{{1,2}})"
    r"(?:[:時](?P<m>\d\d|\d(?=分))分?(?::?(?P<s>\d\d(?:[.,]\d+)?)秒?)?|時(?P<half_past>半)?|(?= ?[ap]\.?m))"
    rf" ?(?P<after>{_HALF})? ?(?P<zone>[a-z+-][a-z0-9:+ -]{{0,12}})?)?"
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)")
_OFFSET = re.compile(r"(?:gmt|utc)? ?([+-])(\d{1,2})(?::?([0-5]\d))?")
_EXCEL_EPOCH = datetime(1899, 12, 30)


class Written(NamedTuple):
    """A time as written: by date order, the clock time that it would be."""

    readings: dict[str, datetime]
    zone: timezone | None
    has_clock: bool = True
    has_seconds: bool = True
    unknown_zone: str = ""  # a name that means several zones, such as CST, or none

    def at(self, order: str, zone: timezone) -> datetime:
        return (self.readings.get(order) or next(iter(self.readings.values()))).replace(
            tzinfo=self.zone or zone
        )


def spaced(time: str) -> str:
    """An ISO time as people write it. Any other text stays as it is."""
    return re.sub(r"^(\d{4}-\d\d-\d\d)T(?=\d)", r"\1 ", time)


def is_surely_before(time: str, other: str) -> bool:
    """Of two times that one form wrote."""
    first, second = read_time(time), read_time(other)
    if not first or not second:
        return False
    return all(first.at(order, UTC) < second.at(order, UTC) for order in (MONTH_FIRST, DAY_FIRST))


def read_zone(text: str) -> timezone | None:
    text = tidy(text).lower()
    if text in _HOURS:
        return timezone(timedelta(hours=_HOURS[text]))
    found = _OFFSET.fullmatch(text)
    if not found or int(found[2]) > 14:
        return None
    return timezone(int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0)))


def read_time(text: str) -> Written | None:
    """None if it is no time."""
    text = _COMPACT.sub(r"\1-\2-\3t\4:\5", " ".join(tidy(text[:80]).lower().split()))
    if re.fullmatch(r"[3-6]\d{4}\.\d+", text):  # a spreadsheet's day count
        clock = _EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86400))
        return Written({MONTH_FIRST: clock, DAY_FIRST: clock}, None)
    found = _TIME.fullmatch(text)
    if not found:
        return None
    a, b, c, hour, minute = (int(found[name] or 0) for name in "abchm")
    minute += 30 * bool(found["half_past"])
    if half := found["before"] or found["after"]:
        hour = hour % 12 + 12 * (half[0] == "p" or half == "午後") if hour <= 12 else hour
    zone = read_zone(found["zone"] or "")
    if hour > 24 or minute > 59 or (not zone and not (found["zone"] or "a").isalpha()):
        return None
    clock_time = timedelta(hours=hour, minutes=minute, seconds=float((found["s"] or "0").replace(",", ".")))
    year = c + 2000 * (c < 100)
    dates = [(a, b, c)] * 2 if len(found["a"]) == 4 else [(year, a, b), (year, b, a)]
    readings = {}
    for order, date in zip((MONTH_FIRST, DAY_FIRST), dates, strict=True):
        try:
            readings[order] = datetime(*date) + clock_time
        except (ValueError, OverflowError):
            continue
    sane = all(1990 < each.year < 3000 for each in readings.values())
    unknown_zone = "" if zone else (found["zone"] or "").upper()
    return (
        Written(readings, zone, bool(found["h"]), bool(found["s"]), unknown_zone)
        if readings and sane
        else None
    )
