"""The exit status of a command that gives verdicts."""

from collections.abc import Iterable

_STATUS = {"legal": 0, "illegal": 1, "unreadable": 2, "review": 3, "missing": 3, "late": 3, "dropped": 0}


def exit_status(verdicts: Iterable[str]) -> int:
    found = {_STATUS[verdict] for verdict in verdicts}
    return next((status for status in (2, 1, 3) if status in found), 0)
