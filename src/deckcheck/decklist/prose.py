"""Telling a card's name from a sentence, where no catalogue can."""

import re
from functools import lru_cache
from typing import NamedTuple

from deckcheck.decklist.words import words
from deckcheck.text.patterns import lazy

_ARROW = r"\s*(?:[→⇒➡]|[-=]+>)"
ARROW = lazy(_ARROW)
SPOKEN_OF = lazy(_ARROW + "|[をがは]")  # what follows a card that a sentence is about

_LONGEST_NAME, _MOST_WORDS = 40, 5
_NOT_IN_A_NAME = lazy(
    r"://|[@#?]|[a-z]_[a-z]|[0-9]{2}[:/.-][0-9]{2}|[0-9](?:[年月日時歳才組円名人勝番]|さい)|\.[a-z]{3}\b|^[0-9]+ [a-z]+$"
)
# A particle after a noun, with more to follow: 「相棒はガルダ」.
_PARTICLE = lazy(
    r"(?<=[^\sぁ-ゖ])(?!が[りるっれし]|はがし)[はがを](?=.)|(?<=[ぁ-ゖ]{2})[はを](?=[^ぁ-ゖ])|^[がを](?=[^ぁ-ゖ])"
)
_LAST_PARTICLE = lazy(
    r"(?<=[^\sぁ-ゖ])(?:では|には|だぜ|だよ|やで|たい|[はがをもでとのにだねよや])$|[はがを]$"
)
_ASKS = lazy(r"(?:[るす]|.か.*[ァ-ヶー])か$")  # 「ガードかカウンターか」
_TITLE = lazy(r"[A-Z][a-z]+(?:[ -][A-Za-z]+)* [A-Z][a-z]+")
_EDGES = lazy(r"^[\W_]+|(?:(?![+♂♀☆★'])[\W_])+$")


class Trimmed(NamedTuple):
    name: str
    prose: str  # what was cut off, apart from the small words that join a list


def bare(text: str) -> str:
    """Without the punctuation and emoji at its ends."""
    return _EDGES.sub("", text)


@lru_cache(maxsize=10_000)
def is_name(text: str) -> bool:
    """Whether the text could be the name of a card."""
    if (
        not any(map(str.isalpha, text))
        or re.fullmatch("[ぁ-ゖ]", text)
        or len(text) > _LONGEST_NAME
        or len(text.split()) > _MOST_WORDS
    ):
        return False
    if _NOT_IN_A_NAME.search(text) or _PARTICLE.search(text) or _ASKS.search(text):
        return False
    if words("set_phrases").fill(text):
        return True
    text = re.sub("(?<=[ぁ-ゖ]の)カード$|っぱなし$|様(?=子)", "", text)
    if (
        _TITLE.fullmatch(text)
        and text.istitle()
        and not words("greetings", "cards").within(text)
        and not words("field_other").at_end(text)
    ):
        text = text.partition(" ")[0].replace("-", "")  # "Rise Again"
    return not words("prose", "greetings").within(text) and not words("endings").at_end(text)


def without_joining_words(text: str) -> str:
    """`and a Brace` and `ブレースです` as the name alone."""
    text = re.sub("^(?:の|には|と?して)(?=[ァ-ヶ])", "", bare(text))
    while (length := words("leaders").at_start(text)) and not _starts_a_name(text, length):
        text = bare(text[length:])
    while length := words("trailers").at_end(text):
        text = bare(text[:-length])
    return bare(_LAST_PARTICLE.sub("", text))


def _starts_a_name(text: str, length: int) -> bool:
    """`X Blade` and `プラスアルファ` only begin like a joining word."""
    is_number = re.match("[0-9-]", text[length:]) is not None and length == 1  # A901
    return is_number or text[:length] == "X" or re.match("[ァ-ヶー]{2}", text[length - 1 :]) is not None


def name_at_end(text: str) -> Trimmed:
    """The name that a count follows, and the sentence before it."""
    text = without_joining_words(text)
    if is_name(text):
        return Trimmed(text, "")
    cuts = [span.end for span in words("prose", "greetings").spans(text) if span.end < len(text)]
    cuts += [found.end() for found in _PARTICLE.finditer(text)]
    name = without_joining_words(text[max(cuts, default=0) :])
    return Trimmed(name, text[: max(cuts)]) if cuts and is_name(name) else Trimmed("", text)


def name_at_start(text: str) -> Trimmed:
    """The name that follows a count, and the sentence after it."""
    text = without_joining_words(text)
    if is_name(text):
        return Trimmed(text, "")
    cuts = [span.start for span in words("prose", "greetings").spans(text) if span.start]
    cuts += [found.start() for found in _PARTICLE.finditer(text)]
    name = without_joining_words(text[: min(cuts, default=0)])
    return Trimmed(name, text[min(cuts) :]) if cuts and is_name(name) else Trimmed("", text)


@lru_cache(maxsize=10_000)
def speaks_of_change(label: str) -> bool:
    """Whether the words beside a number are not a card's name but say something of it, as `OUT` and 「抜き」 do."""
    label = words("harmless").blanked(label)
    is_title = bool(_TITLE.fullmatch(label))  # "Invention Gone Wrong"
    return not is_title and words("change", "adjustment", "undecided", "removal", "hedges").within(label)
