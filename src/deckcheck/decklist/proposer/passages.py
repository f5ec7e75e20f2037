"""The lines that may speak of cards, without their margins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deckcheck.decklist.lines import Line, Role

_FEWEST_FOR_A_LIST = 3  # cards

_MARGIN = re.compile(
    r"""^(?: \[?[0-9]{1,2}:[0-9]{2}\]?\ \S+\            # a chat's time and speaker
           | (?:Q[0-9]*|A[0-9]+|回答)[.:)] | A\. | \([a-z]\)               # a form's question or answer
           | \[?(?:(?i:card|slot)\ ?\#?|カード)[0-9]+(?:\]|\ ?[:=\t]|\ (?=[^\0-\x7f]))
           | \[?[0-9]+枚目\]?[:=]?
           | \(?[0-9]{1,2}[.)](?![0-9]) | [①-⑳]         # an ordinal
           | \[[ xX*]?\] | :\w+: | [・*•●○〇-](?![0-9])    # a tick box or a bullet
        )\ *""",
    re.VERBOSE,
)
_UNSAID = re.compile(r"~~[^~]*~~|^(?:#+|//) ?|(?:(?<=枚数)|(?<=番号))[①-⑳]")
_SIGN_OF_A_CARD = re.compile(r"[A-Z]-?[0-9]{3}|[×x*] ?[0-9]|(?<![0-9])[0-9](?: [A-Z]|[x枚])")


@dataclass(slots=True)
class Passage:
    line: Line
    text: str
    paragraph: int
    has_bullet: bool


def passages_of(lines: Sequence[Line]) -> Iterator[Passage]:
    paragraph = post = 0
    for line in _spoken(lines):
        if line.after_gap or line.role is Role.HEADING or line.post != post:
            paragraph, post = paragraph + 1, line.post
        said = _UNSAID.sub("", line.text)
        yield Passage(line, _MARGIN.sub("", said).strip(), paragraph, has_bullet=bool(_MARGIN.match(said)))


def _spoken(lines: Sequence[Line]) -> Iterator[Line]:
    """Quotations and comments are passed over, unless the list is in them."""
    own = [line for line in lines if not line.is_quoted]
    lines = own if _hold_the_list(own, lines) else lines
    skips_comments = _hold_the_list([line for line in lines if line.role is not Role.COMMENT], lines)
    for line in lines:
        is_frame = line.role in (Role.ENVELOPE, Role.FIELD, Role.COLUMNS) and not line.unclear
        if not is_frame and not (line.role is Role.COMMENT and skips_comments):
            yield line


def _hold_the_list(some: Sequence[Line], lines: Sequence[Line]) -> bool:
    def cards_in(lines: Sequence[Line]) -> int:
        return sum(len(line.items) or len(_SIGN_OF_A_CARD.findall(line.text)) for line in lines)

    return cards_in(some) >= _FEWEST_FOR_A_LIST or cards_in(lines) - cards_in(some) < _FEWEST_FOR_A_LIST
