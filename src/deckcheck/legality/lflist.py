"""`lflist.conf`, the ban list of the YGOPro family of simulators."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from deckcheck.model import refuse
from deckcheck.text import split_lines, tidy

_START = re.compile(r"(?:\s*#[^\r\n]*)*+\s*!")
_ENTRY = re.compile(r"([0-9]{1,10})\s+(-?[0-9]{1,3})(?![0-9]).*")


class BanList(NamedTuple):
    name: str
    limits: Mapping[str, int]  # by number
    is_whitelist: bool  # a card that it does not name is banned too


def is_lflist(text: str) -> bool:
    return _START.match(text) is not None


def read_lflist(text: str) -> BanList:
    """A file may hold many lists. The first is taken, as the simulators take it."""
    name, limits, is_whitelist = None, {}, False
    for number, line in enumerate(map(tidy, split_lines(text)), 1):
        if line.startswith("!"):
            if name is not None:
                break
            name = line[1:].strip()
        elif line.startswith("$whitelist"):
            is_whitelist = True
        elif entry := _ENTRY.fullmatch(line):
            limits[str(int(entry[1]))] = max(0, int(entry[2]))
        elif line and not line.startswith(("#", "--")):
            raise refuse("rules.not-lflist", line=number, text=line)
    return BanList(name or "", limits, is_whitelist)
