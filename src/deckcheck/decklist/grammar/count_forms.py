"""Where a count may stand on a card's line: at either end of a name, or anywhere beside a number."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcheck.decklist.grammar.vocabulary import DIGITS, SIGNED, SPELT, UNIT, value_of
from deckcheck.decklist.lines import Count, Mark

NUMBER = "\0"  # stands in for the card's number

_GAP = r"(?:[\s,:=|/]|\.{2,}|・{2,}|-+(?=\s)|-{2,})"
_NOT_NEGATIVE = r"(?<![+~])(?<!^-)(?<![\sx×*]-)"
_NO_CORRECTION = r"(?!^\*)(?<!^\*)"  # in a chat, `*2` corrects the count before
_SPACED = rf"(?<![^\W_])(?<![0-9]\.){DIGITS}(?![^\W_]|\.[0-9])|{DIGITS}(?=\({NUMBER})|{SPELT}(?= {NUMBER})"
_BESIDE_A_NUMBER = re.compile(
    rf"{_NO_CORRECTION}{_NOT_NEGATIVE}(?:(?:(?<=[{NUMBER}) ])[がを、] ?)?(?P<signed>{SIGNED}|{DIGITS}個)|{_SPACED})"
)
_ODD = r"(?:[\s\d.,?~x×*枚⁄①-⑳]|(?<=\d)-)+"
_ONLY_AN_ODD_COUNT = re.compile(f"{NUMBER}{_ODD}|{_ODD}{NUMBER}")
_A_FURTHER_COUNT = re.compile(
    rf"[×*①-⑳]|(?<![A-Za-z])x[0-9]|[0-9] ?(?:x(?![a-z])|{UNIT})|^[0-9]{{1,2}}(?![\w.:])|(?<![\w-])x(?![\w-])|枚$|^[0-9.]+$"
)
_DIGITS_APART = re.compile(r"(?<![\w.:-])[0-9]+(?![\w.:])")

Form = tuple[Mark, re.Pattern[str]]

AT_AN_END: Sequence[Form] = (
    (
        Mark.SIGN,
        re.compile(rf"{_NO_CORRECTION}(?P<count>{SIGNED})(?:{_GAP}+|(?<=[x×*])|(?=[「『《]))(?P<name>.+)"),
    ),
    (Mark.SPACE, re.compile(rf"(?P<count>{DIGITS})(?!:[0-9])(?:{_GAP}+|(?=[「『《]))(?P<name>.+)")),
    (Mark.SIGN, re.compile(rf"(?P<name>.+?){_GAP}*{_NOT_NEGATIVE}(?P<count>{SIGNED})")),
    (Mark.SIGN, re.compile(rf"(?P<name>.+?){_GAP}*[(\[<【](?P<count>{SIGNED}|{DIGITS})[)\]>】]")),
    (Mark.SPACE, re.compile(rf"(?P<name>.+?)(?:{_GAP}+|(?<=[)」』》]))(?P<count>{DIGITS})")),
    (Mark.NOTHING, re.compile(rf"(?P<name>.*[ぁ-ヿ㐀-鿿])(?P<count>{DIGITS})")),
)
# Only a catalogued name shows where these counts end.
RUN_ON: Sequence[Form] = (
    (Mark.SIGN, re.compile(rf"(?P<count>{SPELT}(?= )|{DIGITS}[枚x]?)(?P<name>.+)")),
    (Mark.SIGN, re.compile(rf"(?P<name>.*[A-Za-z]?)x(?P<count>{DIGITS})")),
)


class Parted(NamedTuple):
    copies: Count | None
    rest: str


def partings(text: str, forms: Sequence[Form] = AT_AN_END) -> Iterator[Parted]:
    """The text as a name alone, and then as a name and a count in each way that fits."""
    yield Parted(None, text)
    for mark, form in forms:
        if found := form.fullmatch(text):
            # In `Dino X2`, the sign may be part of the name.
            shown_by = Mark.NOTHING if found["count"].startswith("X") else mark
            count = Count(value_of(found["count"]), shown_by, leads=found.start("count") == 0)
            yield Parted(count, found["name"].strip())


def beside_a_number(text: str) -> Parted:
    """Where there are several counts, they all stay in the rest, which then is no label."""
    counts = list(_BESIDE_A_NUMBER.finditer(text))
    if len(counts) != 1:
        return Parted(None, text)
    (found,) = counts
    before, after = text[: found.start()], text[found.end() :]
    mark = Mark.SIGN if found["signed"] else Mark.SPACE
    return Parted(Count(value_of(found[0]), mark, leads=NUMBER in after), f"{before} {after}")


def is_only_an_odd_count(text: str) -> bool:
    """Such as a fraction, a range or two counts, beside a number."""
    return bool(_ONLY_AN_ODD_COUNT.fullmatch(text))


def may_hold_its_digits(name: str, count: Count | None) -> bool:
    """A name's digits and numerals are its own only if the line has a count that cannot be mistaken for them."""
    if _A_FURTHER_COUNT.search(name):
        return False
    numerals = re.findall(SPELT, name)
    if count and count.mark is Mark.SIGN:
        return all(map(str.istitle, numerals))
    if numerals or "枚" in name or _DIGITS_APART.search(name):
        return False
    return not re.search("[0-9]", name) or bool(count and count.mark is Mark.SPACE)
