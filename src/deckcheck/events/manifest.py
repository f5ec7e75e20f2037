"""The record of what `--out` wrote in a folder, by which a later run tells those files from all others."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MANIFEST = ".deckcheck-files.json"
KEPT = "deckcheck-kept"  # the folder for files that an output took the place of
TABLE, REPORT, MESSAGES, RECEIPTS = "results.csv", "report.html", "messages", "receipts"

_OWN_NAME = re.compile(r"results\.csv|report\.html|(?:messages|receipts)/[^/\\:\0]+\.txt")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class Manifest(NamedTuple):
    event: str  # the event file's name, if there was one
    digests: Mapping[str, Sequence[str]]  # by a file's name, of each content that it was left with

    @classmethod
    def parse(cls, data: bytes) -> "Manifest":
        """A damaged one lists nothing. Its first format was a list of names."""
        try:
            found = json.loads(data)
            found = {"files": dict.fromkeys(found, ())} if isinstance(found, list) else found
            digests = {name: list(each) for name, each in found["files"].items() if _OWN_NAME.fullmatch(name)}
            return cls(str(found.get("event", "")), digests)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return cls("", {})

    def to_bytes(self) -> bytes:
        return json.dumps({"event": self.event, "files": self.digests}, sort_keys=True).encode()
