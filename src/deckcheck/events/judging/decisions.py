"""The judge's decisions. They stand beside the submissions, which are never altered."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from deckcheck.events.intake.submissions import Submission, without_emails
from deckcheck.events.intake.times import spaced
from deckcheck.model import Phrase, say
from deckcheck.model.records import JsonFields

SET_VERDICTS = ("legal", "illegal", "review")


class Action(StrEnum):
    """The values are the keys in an event file and in the JSON."""

    SAME_AS = "same-as"
    ACCEPT_LATE = "accept-late"
    CHOOSE = "choose"  # among lists that no time puts in order
    LIST = "list"
    VERDICT = "verdict"
    DROP = "drop"


@dataclass(frozen=True)
class Decision:
    player: str
    action: Action
    value: str  # the other name, the chosen list's stamp, the list's text or the verdict
    time: str
    reason: str
    stamp: str  # of the player's submissions at that time

    @property
    def what(self) -> Phrase:
        value = say(f"deck.{self.value}") if self.action is Action.VERDICT else without_emails(self.value)
        return say(f"judge.did-{self.action}", player=self.player, value=value)

    @property
    def phrase(self) -> Phrase:
        key = "judge.decision-because" if self.reason else "judge.decision"
        return say(key, time=spaced(self.time)[:16], what=self.what, reason=without_emails(self.reason))

    def json_fields(self) -> JsonFields:
        return {
            "action": self.action,
            "player": self.player,
            "value": without_emails(self.value) or None,
            "time": self.time,
            "reason": without_emails(self.reason) or None,
            "message": self.phrase,
        }


def stamp_of(submissions: Sequence[Submission]) -> str:
    parts = sorted(each.stamp for each in submissions)
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:8]


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
