"""Where the count is in a card line."""

import re
from typing import NamedTuple

from deckcheck.model import refuse
from deckcheck.text.patterns import lazy

COUNT_LIMIT = 9999

_KANJI_DIGITS = "一二三四五六七八九十"
_N = "(?P<n>0|[1-9][0-9]*|0[1-9](?![0-9]))"
_UNIT = r"(?:枚|積み?|まい|[投つコ個](?!\w)|ea\b|cop(?:y|ies)(?: of)?\b|pcs\b)"
_SEP = r"[\s:,;|]"
_FLAGS = re.IGNORECASE
# Numbers that belong to the card and are never its count.
_STAT = lazy(
    r"(?<![a-z])(?:(?:lv|level|レベル)\.? ?[0-9](?![0-9])|(?:no|ver|vol|mk)\.? ?[0-9]+(?:\.[0-9]+)?"
    r"|(?:atk|def|doki2|fp|sp)[ :]?[+-]?[0-9]+)",
    _FLAGS,
)
_BAD_COUNT = lazy(
    r"(?:^|[\s\0x×*(:,;])[-+][0-9]|(?:^|[\s\0x×*(:,;])[0-9]{0,2}\.[0-9]|[0-9]\.[0-9]+枚|[½⁄]|\?枚|[x×*] ?\?"
    r"|(?<![0-9a-z])[0-9]{1,2} ?(?:[~/-]|or) ?[0-9]{1,2}(?![0-9a-z])|^[0-9]{1,3},[0-9]{3}\s|各|\beach\b",
    _FLAGS,
)


class Reading(NamedTuple):
    count_given: int | None
    name: str
    trailing: bool = False
    bare: bool = False  # no x or 枚 says that the digits are a count
    glued: bool = False  # and no space either, so only a catalogued name can bear it out


_FORMS = [
    (re.compile(pattern, _FLAGS), trailing, bare, glued)
    for pattern, trailing, bare, glued in (
        (rf"{_N}\s?(?:[×*]|x(?![a-z])|{_UNIT}){_SEP}*(?P<name>.+)", False, False, False),
        (rf"[x×*]\s?{_N}{_SEP}+(?P<name>.+)", False, False, False),
        (rf"(?P<name>.*?\S){_SEP}*[(\[]?(?:[×*]|(?<![a-z])x)\s?{_N}枚?[)\]]?", True, False, False),
        (rf"(?P<name>.*?[^\s0-9]|.*?[0-9](?={_SEP})){_SEP}*[(\[]?{_N}\s?(?:{_UNIT}|[x×])[)\]]?", True, False, False),
        (rf"{_N}(?:{_SEP}+(?:- )?|(?=[《「『【\[]))(?P<name>.+)", False, True, False),
        (rf"(?P<name>.*?\S)(?:{_SEP}+(?:- )?|(?<=[》」』】\]])|\s?[(\[](?=[0-9]+[)\]])){_N}[)\]]?", True, True, False),
        (rf"{_N}x?(?P<name>[^0-9].*)", False, True, True),
        (rf"{_N}x(?P<name>.+)", False, False, True),
        (rf"(?P<name>.*[^0-9]){_N}", True, True, True),
        (rf"(?P<name>.+)x\s?{_N}", True, False, True),
    )
]  # fmt: skip


def within_limit(count: int) -> int:
    if count > COUNT_LIMIT:
        raise refuse("deck.count-limit", most=COUNT_LIMIT)
    return count


def plain_digits(text: str) -> str:
    """`三枚` as `3枚`, with single spaces and no empty cells at the ends."""
    text = re.sub(
        f"(?<![{_KANJI_DIGITS}])[{_KANJI_DIGITS}](?=枚(?:$|\\W))|(?<=×)[{_KANJI_DIGITS}]$",
        lambda match: str(_KANJI_DIGITS.index(match[0]) + 1),
        text,
    )
    return " ".join(text.split()).strip(" ,;|、")


def _masked(text: str) -> str:
    return _STAT.sub(lambda match: "\1" * len(match[0]), text)


def has_bad_count(text: str) -> bool:
    return bool(_BAD_COUNT.search(_masked(text)))


def readings(text: str) -> list[Reading]:
    """Every way to split a line into a count and a name: the whole text first, then the likeliest."""
    found = [Reading(None, text)]
    masked = _masked(text)
    for pattern, trailing, bare, glued in _FORMS if re.search("[0-9]", masked) else ():
        if match := pattern.fullmatch(masked):
            name = text[match.start("name") : match.end("name")].strip(" ,:;|")
            found.append(Reading(int(match["n"]), name, trailing, bare, glued))
    return found


_MARKED = lazy(
    rf"(?<![0-9a-z])([0-9]+) ?(?:{_UNIT}|[x×*](?![a-z]| ?[0-9]))|(?:[×*]|(?<![a-z])x) ?([0-9]+)(?![0-9a-z])枚?",
    _FLAGS,
)
_BARE = lazy(r"""(?<![^\s\0,:;|(\["》」』】])[0-9]+(?![^\s\0,:;|)\]"《「『【])""")
_BEFORE_NUMBER = lazy(r"(?<![0-9a-z])([0-9]+)(?=[(\[]\0)", _FLAGS)
_VAGUE = lazy(
    r"(?<![0-9])[0-9]{1,2}(?![0-9])|[①-⑳❶-❿]|^[\s\0]*[0-9]|枚|積み"
    r"|(?<![^\s\0])(?:[x×*?]|two|three|four|[二三四])(?![^\s\0])",
    _FLAGS,
)


def beside_number(before: str, after: str) -> Reading | None:
    """The count and the label around a card number, or None if the count cannot be told."""
    rest = f"{before}\0{after}"
    masked = _masked(rest)
    if _BAD_COUNT.search(masked):
        return None
    marked = list(_MARKED.finditer(masked))
    bare = [
        match
        for match in list(_BARE.finditer(masked)) or _BEFORE_NUMBER.finditer(masked)
        if not any(each.start() <= match.start() < each.end() for each in marked)
    ]
    if not marked and not bare:
        return None if _VAGUE.search(masked) else Reading(None, _label(rest))
    count, *others = marked + bare
    label = _label(rest[: count.start()] + " " + rest[count.end() :])
    # Beside a count, three digits or more are a stat, and fewer may be a second count.
    small = [match for match in others if len(match[0]) < 3 or match[0].startswith("0")]
    if len(marked) > 1 or (small and (not marked or small[0].start() < count.start() or label.isdigit())):
        return None
    digits = re.findall("[0-9]+", count[0])[0]
    if not marked and len(digits) > 2 and count.start() > len(before) and label:
        return None
    return Reading(int(digits), label, count.start() > len(before), not marked)


def _label(text: str) -> str:
    text = re.sub(r"[(\[《「『【]\s*[)\]》」』】]|\"\s*\"", " ", text.replace("\0", " "))
    return unwrapped(" ".join(text.split()).strip(" ,:;|-/、"))


def unwrapped(name: str) -> str:
    """`《ペケ》` as `ペケ`."""
    inner = re.fullmatch(r"""[《「『【\[("]([^《》「」『』【】\[\]()"]+)[》」』】\])"]""", name)
    return inner[1].strip() if inner else name


def most_copies(text: str, count: int | None = None) -> int:
    """The most cards that an unreadable text, and the count beside it, could stand for."""
    digits = re.findall(r"(?<![0-9a-zA-Z])x?([0-9]{1,2})(?![0-9])|[①-⑳❶-❿]", _masked(text))
    more = sum(int(each or 20) for each in digits) + len(re.findall("[、,;/+&]", text))
    return more + count if count else more + (not digits)
