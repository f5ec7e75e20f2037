"""A line as tokens. This holds the one grammar of counts, for numbered and named cards alike."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from deckcheck.decklist.lines import Count, Form
from deckcheck.decklist.words import number_words, words
from deckcheck.model import Card
from deckcheck.text.patterns import lazy


class Sort(Enum):
    NUMBER = auto()  # a card's number
    COUNT = auto()
    TEXT = auto()
    QUOTED = auto()  # 「…」, 《…》 and the like, without the marks
    REMARK = auto()  # (…), without the marks
    COLON = auto()  # also arrows, dashes, leader dots and tabs
    BREAK = auto()  # between two cards
    STOP = auto()  # the end of a sentence


class Faces(Enum):
    """The side on which a count's card stands, where its own form tells."""

    BACK = auto()  # ×3
    FORWARD = auto()  # 3x, 3 copies of
    EITHER = auto()


@dataclass(frozen=True, slots=True)
class Token:
    sort: Sort
    start: int
    end: int
    text: str = ""
    card: Card | None = None
    count: Count | None = None
    faces: Faces = Faces.EITHER


class NumberSpan(NamedTuple):
    start: int
    end: int
    card: Card


_CARD, _FIGURE = "\0", "\1"  # stand in for a card's number, and for digits that are no count
_FLAGS = re.IGNORECASE | re.VERBOSE

_NO_CARD = r"""
      https?://[!-~]+ | [\w.+-]{1,64}@[\w.-]+ | (?<!\S)(?:[@\#]|/u/)[^\s0-9]\S*   # a link, address, handle or tag
    | (?-i:\b[a-z]{2,20}_[a-z]{2,20}[0-9]*)                                    # a user's name
    | (?<![0-9a-z-])[0-9]{1,4}[/.-][0-9]{1,4}[/.-][0-9]{1,4}(?:T[0-9:.]+Z?)?   # 2026/11/26, 090-0000-0000
"""
NO_CARD = lazy(_NO_CARD, _FLAGS)
_FIGURES = lazy(
    _NO_CARD
    + r"""
    | (?<![0-9])(?:
        0[0-9]{2,}                                                        # 009
      | [0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?![0-9])                        # 21:04
      | [2-9](?:\.[0-9])?:1(?=\ ?[^\W\d枚x])                               # a gear's ratio
      | [0-9]{3,4}[/-][0-9]{3,4} | [0-9]{1,3}(?:,[0-9]{3})+(?=\s?[円y]|$) # 1000/800, 1,200円
      | [0-9]+%
      | 1[0-2]/[0-9]{1,2} | [0-9]/[12][0-9] | [0-9]/3[01]                 # 12/20
    )
    | (?-i:\b(?!X)[A-Z]{1,2}(?:[0-9]{3}|[0-9]{0,2}-[0-9]+))(?![0-9枚x×])  # a number of no known card
    | (?-i:(?<![0-9A-Za-z])[0-9](?!X|PC|EA)[A-Z]{2}(?![A-Za-z0-9]))         # 4WD
    | (?-i:\b(?!x)[a-z]{2,8}[0-9]{1,3}-[0-9]+)                             # swsh1-0
    | [0-9]+種類?\ ?[×x]\ ?[0-9]枚?                                       # 7種×3, a sum
    | ^[1-9]/[2-9](?=\ \D)
    | \([0-9]/[0-9]\) | (?:(?<=[!.。]\ )|(?<=[×x][0-9]\ ))[1-9]/[2-9]$       # the page of a long post
    | (?-i:(?<=\([A-Z0-9]{3}\)\ )|(?<=\([A-Z0-9]{4}\)\ ))[0-9]+$          # 3 Peke (CORE) 1
    """,
    _FLAGS,
)
_DIGITS = lazy(r"[0-9]+(?:\.[0-9]+)?")
_BRACKETS = lazy(
    r"""\((?P<remark>[^()]*)\)
    | 「(?P<a>[^「」]*)」 | 『(?P<b>[^『』]*)』 | 《(?P<c>[^《》]*)》 | 〈(?P<d>[^〈〉]*)〉 | 【(?P<e>[^【】]*)】
    | \[(?P<f>[^\[\]]*)\] | <(?P<g>[^<>]*)> | ["“](?P<h>[^"“”]*)["”]""",
    re.VERBOSE,
)
_MARKS = lazy(
    r"""
      (?P<STOP>  [。!?]+(?![(\[]) | (?<![.0-9\s])(?<!\b(?:mr|ms|dr|lt|mt|st|vs))\.(?=\s|$) | (?<=[0-9])\.(?=\s[^\s0-9]|$) )
    | (?P<COLON> \.{2,} | (?<=\s)\.(?=\s) | ・{2,} | -+>|=+>|<-+ | [:=→⇒➡←\t|] | (?<!\S)-+(?!\S) | -{2,} | ::+
              | (?<=\0)/(?=0) )                                  # C005/3
    | (?P<BREAK> [、,;+] | (?<!\bw)/ )
    """,
    _FLAGS,
)
_JAPANESE = lazy("[ぁ-ヿ㐀-鿿]")


@cache
def _count_pattern() -> re.Pattern[str]:
    spelt = sorted(number_words(), key=len, reverse=True)
    latin = "|".join(re.escape(word) for word in spelt if word.isascii())
    japanese = "|".join(word for word in spelt if not word.isascii())
    return re.compile(
        rf"""
        (?P<each_before> (?:{words("each_before").pattern}) [\ :.]{{0,2}} )?
        (?P<times_before> (?:[×*]|(?<![a-z])x) \ ? )?
        (?:
            (?P<odd> (?<![^\s\0x×*(:,;])(?!(?<=\0)-[0-9](?:枚|\ |$))[-+][0-9]+                   # -3
              | (?<![.a-z])[0-9]{{0,2}}(?<!\.)\.[0-9]+ | [0-9]⁄[0-9]       # 2.5, a fraction
              | [0-9]{{1,2}} (?:\ ?(?:~|or|か|から)\ ?|-|\ to\ ) [0-9]{{1,2}}(?![0-9])   # 2〜3
              | [?_○〇◯何n](?=枚) | (?<=[x×*])\?
              | (?<=[^\t,|]\ )(?=枚\)?$) | (?<=[\0(])(?=枚\)?$)              # a count left blank
              | (?-i:(?<=\ x)|(?<=[^0-9]×))(?=\ ?\([^0-9]|$) )
          | (?P<digits> [0-9]+ | [①-⑨❶-❾] )
          | (?<![a-z]) (?P<article> (?-i:an?(?=\ [A-Z][a-z])) )         # a Spike Wheel
          | (?<![a-z])(?<!every\ )(?<!each\ ) (?P<latin> {latin} )
            (?! [a-z'] | -(?!of) | \ per\  | (?-i:\ (?:{words("measures").pattern})) )
          | (?P<japanese> {japanese} ) (?= 枚|まい(?![りら])|つ(?![ぁ-ゖ])|つと|つず|つで|(?<=×.)|(?<=\ .)$ )
        )
        (?: \ ? (?P<unit> {words("units").pattern} )
          | \ ? (?P<times_after> (?<=[0-9])[x×*](?=\ [0-9]{{2}}) | [×*](?!\ ?[0-9]) | x(?![a-z]|\ ?[0-9]) ) )?
        (?P<each_after> \ ? (?:{words("each_after").pattern}) )?
        (?P<of> \ of\b )?
        """,
        _FLAGS,
    )


def _without_figures(text: str) -> str:
    """The text with all that only looks like a count masked: dates, times, `Lv2`, `5歳`."""
    text = _FIGURES.sub(lambda found: _FIGURE * len(found[0]), text)
    for digits in _DIGITS.finditer(text):
        before, after = (
            text[max(0, digits.start() - 12) : digits.start()],
            text[digits.end() : digits.end() + 12],
        )
        if _is_index(before, after) or _is_measure(after):
            text = text[: digits.start()] + _FIGURE * len(digits[0]) + text[digits.end() :]
    return text


def _is_index(before: str, after: str) -> bool:
    if not before.strip(" \0"):
        return False
    word = before.rstrip(" .+-")
    length = words("indexes").at_end(word)
    if not length or word[:-length].endswith("-") or after.startswith(("枚", "x", "×", "pc")):
        return False
    # "Set 2" is an index, but in "Parts Set 2" the digit is the count.
    ends_a_name = not after.strip() and before.endswith(" ") and word[:-length].strip()[-1:].isalpha()
    return not (ends_a_name and word[-length:].istitle() and word[-length:].lower() not in ("lv", "level"))


def _is_measure(after: str) -> bool:
    word = after.removeprefix(" ")
    length = words("measures").at_start(word) if word[:1].isalpha() else 0
    # "2 月光斬" and "2 Power Games" are cards.
    return bool(length) and (word == after or word[:length].islower() or word[:length] in ("AM", "PM"))


def _count_token(found: re.Match[str], text: str) -> Token:
    start, end = found.span()
    unit = found["unit"]
    # A short unit must end its word: in `2つるぎ` and `3コンボ` it begins a name.
    is_run_on = unit and not found["each_after"] and _JAPANESE.match(text, found.end("unit"))
    if is_run_on and unit in "つこコ本投積" and text[found.end("unit")] not in "とでをがはも":
        end, unit = found.start("unit"), None
    spelt = found["latin"] or found["japanese"]
    is_circled = bool(found["digits"]) and not found["digits"].isascii()
    if found["article"]:
        spelt = "one"
    if is_circled:
        value = unicodedata.digit(found["digits"])
    else:
        value = number_words()[spelt.lower()] if spelt else int((found["digits"] or "0")[:9])
    each = bool(found["each_after"]) or bool(found["each_before"] and not found["each_before"].isascii())
    each = each or bool(
        unit and not unit.isascii() and value < 5 and words("all").at_end(text[:start])
    )  # 「全部3枚」
    each = each or bool(found["times_before"] and value < 5 and text[:start].lower().endswith(" all "))
    if found["odd"] is not None:
        form, value = Form.ODD, max(map(int, re.findall("[0-9]{1,4}", found["odd"])), default=0)
    elif unit or each or found["times_before"] or found["times_after"] or found["each_before"]:
        form = Form.MARKED
    elif spelt:
        form = Form.SPELT
    else:
        neighbours = text[max(0, start - 1) : start].strip("がをはもの") + text[end : end + 1].strip("とでっ")
        form = Form.GLUED if is_circled or any(map(str.isalpha, neighbours)) else Form.BARE
    faces = Faces.EITHER
    if found["times_after"] or found["of"]:
        faces = Faces.FORWARD
    elif found["times_before"]:
        faces = Faces.BACK
    return Token(Sort.COUNT, start, end, text[start:end], count=Count(value, form, each=each), faces=faces)


def counts_in(text: str, numbers: Sequence[NumberSpan] = (), *, figures: bool = True) -> list[Token]:
    """Every count in the text, inside brackets too. Without `figures`, dates and the like are not told from them."""
    return list(_counts(_masked(text, numbers) if figures else text))


def _masked(text: str, numbers: Sequence[NumberSpan]) -> str:
    for start, end, _ in numbers:
        text = text[:start] + _CARD * (end - start) + text[end:]
    return _without_figures(text)


def _counts(masked: str) -> Iterator[Token]:
    return (_count_token(found, masked) for found in _count_pattern().finditer(masked))


def tokenize(text: str, numbers: Sequence[NumberSpan]) -> list[Token]:
    """Brackets around a card's number or a bare count are dropped. Any others make one token."""
    masked = _masked(text, numbers)
    tokens = [Token(Sort.NUMBER, start, end, text[start:end], card) for start, end, card in numbers]
    for found in _BRACKETS.finditer(masked):
        inner = found[found.lastgroup or 0].strip()
        is_sentence = len(inner) > 20 and len(list(_counts(inner))) > 2
        if _CARD in inner or is_sentence or _count_pattern().fullmatch(inner):
            filling = f" {found[0][1:-1]}" + ("\2" if masked.startswith(".", found.end()) else " ")
            if _CARD in inner and masked[found.start() - 1 : found.start()].isdigit():
                filling = "\2" + filling[1:]  # in `ララ3(C006)` the bracket sets the count off
        else:
            sort = Sort.REMARK if found.lastgroup == "remark" else Sort.QUOTED
            tokens.append(Token(sort, *found.span(), text[found.start() + 1 : found.end() - 1].strip()))
            filling = _CARD * len(found[0])
        masked = masked[: found.start()] + filling + masked[found.end() :]
    for token in list(_counts(masked)):
        if token.count and token.count.form is Form.GLUED and masked[token.end : token.end + 1] == "\2":
            token = replace(token, count=token.count._replace(form=Form.BARE))
        tokens.append(token)
        masked = masked[: token.start] + "0" * (token.end - token.start) + masked[token.end :]
    tokens += [
        Token(Sort[found.lastgroup or ""], *found.span(), found[0]) for found in _MARKS.finditer(masked)
    ]
    clauses = [
        start
        for start, _ in words("clauses").spans(masked)
        if masked[start - 1 : start] == " " and masked[start].islower()
    ]
    tokens += [Token(Sort.STOP, start - 1, start) for start in clauses]
    return _with_texts(text, masked, sorted(tokens, key=lambda token: token.start))


def _with_texts(text: str, masked: str, tokens: list[Token]) -> list[Token]:
    result, at = [], 0
    for token in [*tokens, Token(Sort.STOP, len(text), len(text))]:
        gap = masked[at : token.start].replace("\2", " ")
        if gap.strip():
            start, end = at + len(gap) - len(gap.lstrip()), at + len(gap.rstrip())
            result.append(Token(Sort.TEXT, start, end, text[start:end]))
        result.append(token)
        at = token.end
    return result[:-1]
