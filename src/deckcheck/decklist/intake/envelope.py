"""Takes off what a known app put around the player's words. Line numbers stay as they were."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from deckcheck.decklist.lines import SourceLine
from deckcheck.text import tidy

CLOCK = r"(?:午前|午後)? ?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[AaPp][Mm])?"
DATE = r"[0-9]{1,4}[/.年-][0-9]{1,2}(?:[/.月-][0-9]{1,4}日?)?(?: ?\(\w{1,3}\))?"
_TIME = rf"\[?(?:(?:{DATE}|Today|Yesterday|今日|昨日),? (?:at )?)?{CLOCK}\]?"

_STAMP = re.compile(
    rf"{_TIME}(?:"
    r"\t(?P<line>[^\t]{1,30})\t"  # LINE's export
    r"|(?: -)? (?P<whatsapp>[^:\t]{1,30}):(?: |$)"
    r"| <(?P<irc>[^<>]{1,30})> ?"
    r"|\s+)"  # LINE's copy, which does not show where the speaker's name ends
)
_POST_HEADER = re.compile(rf"(?P<speaker>.{{1,40}}?)\s+(?:- )?{_TIME}")  # Discord and Slack
_APP_LINE = re.compile(
    r"\[(?:スタンプ|Sticker)\]|Sent from my \w+|\w+から送信"
    rf"|\[LINE\] ?(?:Chat history (?:with|in) [^0-9]+|[^0-9]+のトーク履歴)|(?:保存日時|Saved on): ?{_TIME}|{DATE} ?\w曜日"
)
_QUOTE_MARKS = re.compile(r"(?:>(?!>[0-9])\s?)+")
_MARKUP = re.compile(
    r"^```[a-z]*$|\*\*|`|(?<!\w)__(?=[^\W_])|(?<=[^\W_])__(?!\w)"  # Markdown
    r"|\[/?(?:[biu*]|list|code|spoiler)\]|</?(?:b|i|u|p|br|li|ul|ol) ?/?>"
)
_BARS = str.maketrans("│┃", "||")
_FEWEST_STAMPS = 3  # to tell a speaker's name from the start of a card's


class Opened(NamedTuple):
    """One line without its envelope."""

    source: SourceLine
    text: str  # tidy
    is_envelope: bool  # all of it
    is_quoted: bool
    post: int
    speaker: str


class _Peeled(NamedTuple):
    text: str
    is_quoted: bool = False
    stamp: str = ""
    speaker: str = ""


@lru_cache(maxsize=50_000)
def _peel(line: str) -> _Peeled:
    text = tidy(line).translate(_BARS)
    marks = _QUOTE_MARKS.match(text)
    text = _MARKUP.sub("", text[marks.end() :] if marks else text).strip()
    if ":" in text and (stamp := _STAMP.match(text)):
        speaker = stamp["line"] or stamp["whatsapp"] or stamp["irc"] or ""
        return _Peeled(text[stamp.end() :].strip(), bool(marks), stamp[0], speaker)
    if ":" in text and (header := _POST_HEADER.fullmatch(text)):
        return _Peeled("", bool(marks), text, header["speaker"])
    return _Peeled(text, bool(marks))


def _copied_speaker(lines: Sequence[_Peeled]) -> str:
    """The words that follow every stamp of a copied chat."""
    starts = [line.text.split(" ")[:-1][:2] for line in lines if line.stamp and not line.speaker]
    if len(starts) < _FEWEST_STAMPS:
        return ""
    shared = takewhile(lambda column: len(set(column)) == 1, zip(*starts, strict=False))
    return " ".join(column[0] for column in shared)


def open_envelope(lines: Sequence[SourceLine], is_inert: Callable[[str], bool]) -> Iterator[Opened]:
    """A stamp stays on its line unless its speaker is known, and is nothing but a name."""
    peeled = [_peel(line.text) for line in lines]
    copied, post, speaker = _copied_speaker(peeled), 0, ""
    for source, (text, is_quoted, stamp, named) in zip(lines, peeled, strict=True):
        if stamp and (named or copied) and is_inert(named or copied):
            text = text if named else text.removeprefix(copied).strip()
            post, speaker = post + 1, named or copied
        elif stamp:
            text = f"{stamp}{text}"
        if post and text.count('"') == 1:  # LINE's export quotes a message of several lines
            text = text.strip('"')
        is_envelope = bool(_APP_LINE.fullmatch(text) if text else stamp)
        yield Opened(source, text, is_envelope, is_quoted, post, speaker)
