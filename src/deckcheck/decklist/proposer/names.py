"""Parts a run of words into those that may be a card's name and those that join them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deckcheck.decklist.grammar.headings import Headings
from deckcheck.decklist.proposer.vocabulary import words


class Piece(NamedTuple):
    start: int
    end: int
    is_name: bool  # or a label


_NOUN = "[ァ-ー㐀-鿿々A-Za-z0-9]"
_STEM = "[りきしちみびぎいえけげせてめれ]"  # the endings of nouns made from verbs, as in 体当たり
_JAPANESE = re.compile("[ぁ-ヿ㐀-鿿]")
_NO_NAME = re.compile(f"[ぁ-ゖ]{{1,2}}|{words('nouns').pattern}|枚数.*|.*の(?:カード|もの)")


class _Around(NamedTuple):
    """A word and its neighbours, which are empty at either end."""

    second_before: str
    before: str
    word: str
    after: str
    second_after: str


def _japanese_joints(label: str) -> re.Pattern[str]:
    """What stands between two names. Hiragana may be a particle or part of a name, so its neighbours decide."""
    return re.compile(
        rf"""(?:^|(?<=[\ 、とではも])) {words("leaders").pattern}
        | {words("trailers").pattern} (?:(?!{label}[はが]).)*
        # A particle after a count
        | ^[とでやにをがはもの] (?={_NOUN}|\ |$)
        | ^(?!{words("like_particles").pattern}) [とはにでの] (?=[ぁ-ゖ]{{2}})
        # A particle after a name
        | (?<={_NOUN}) (?: には | では | として | [とはがもやでにば](?=(?!ー){_NOUN}|\ |$) | (?:[なだねの]|ちゃん|たい)$ )
        | (?<={_NOUN}) (?!{words("like_particles").pattern}) (?: は | [とが](?=[ぁ-ゖ]{{3}}) )
        | (?<={_STEM}) (?: [とや](?={_NOUN}) | [もばと]\ ?$ )
        | (?<=[ぁ-ゖ]) [はが] (?={_NOUN}|\ |$) | を
        # The edges of a label
        | の(?={label}(?:[はが]|$)) | (?<=.)(?=ギアカード) | (?<=[ぁ-ゖ])(?={label}は[^0-9])
        | (?: (?<=セッティング) | (?<=アクション) | (?<=カード) | (?<=^ギア) | (?<=相棒) ) の
        # A space, unless it is within a Latin name
        | (?<=[^\0-\x7f])\ + | (?<=^[GSA])\  | \ \ +""",
        re.VERBOSE,
    )


class Splitter:
    def __init__(self, headings: Headings) -> None:
        self._headings = headings
        self._joints = _japanese_joints(
            f"(?:{headings.kind_words.pattern}|{words('gear_labels').pattern})(?:カード)?"
        )

    def pieces(self, text: str, *, in_a_row: bool) -> Iterator[Piece]:
        """In a row of cards that share a count, `and` is never part of a name."""
        if not _JAPANESE.search(text):
            yield from self._english(text, 0, len(text), in_a_row)
            return
        at = 0
        for joint in self._joints.finditer(text):
            yield from self._noun(text, at, joint.start())
            yield Piece(*joint.span(), is_name=False)
            at = joint.end()
        yield from self._noun(text, at, len(text))

    def _noun(self, text: str, start: int, end: int) -> Iterator[Piece]:
        if text[start:end].isascii():
            yield from self._english(text, start, end, in_a_row=False)
        else:
            yield Piece(start, end, is_name=not _NO_NAME.fullmatch(text, start, end))

    def _english(self, text: str, start: int, end: int, in_a_row: bool) -> Iterator[Piece]:
        found = list(re.compile(r"\S+").finditer(text, start, end))
        padded = ["", "", *(word[0] for word in found), "", ""]
        has_capitals = any(_is_capitalized(word) and not _is_filler(word) for word in padded)
        name: Piece | None = None
        for at, word in enumerate(found):
            around = _Around(*padded[at : at + 5])
            if not self._is_label(around) and _is_in_a_name(around, has_capitals, in_a_row):
                name = Piece(name.start if name else word.start(), word.end(), is_name=True)
                continue
            if name:
                yield name
            name = None
            yield Piece(*word.span(), is_name=False)
        if name:
            yield name

    def _is_label(self, around: _Around) -> bool:
        """`gear` is one in `my gear is` and `Gear Iron Wolf`, and none in `Low Gear` or `Gear Grinder`."""
        if not self._headings.kind_words.fill(around.word.removesuffix("'s")):
            return False
        starts = not around.before or _is_filler(around.before)
        stands_apart = around.word.islower() and _is_capitalized(around.before)
        starts_a_pair = (
            _is_capitalized(around.word) and _is_capitalized(around.after) and not around.second_after
        )
        is_a_subject = around.after.lower() in ("card", "cards", "is", "are")
        return is_a_subject or stands_apart or (starts and not starts_a_pair)


def _is_capitalized(word: str) -> bool:
    return word[:1].isupper() and not word.isupper()


def _is_filler(word: str) -> bool:
    return word.lower() in words("fillers").entries


def _is_in_a_name(around: _Around, has_capitals: bool, in_a_row: bool) -> bool:
    word = around.word
    if not _is_filler(word):
        ends_a_name = _is_capitalized(around.before) and not around.after and not around.second_before
        return not (has_capitals and word.islower() and word[0].isalpha()) or ends_a_name
    if not words("joints").fill(word):
        return False
    is_between = _is_capitalized(around.before) and _is_capitalized(around.after)
    if words("separators").fill(word):  # `Hit and Run` is one name, and `Grip Tire and Ram` two
        is_a_pair = not (_is_capitalized(around.second_before) or _is_capitalized(around.second_after))
        return is_between and is_a_pair and not in_a_row
    if _is_capitalized(word):
        return _is_capitalized(around.before) or word in ("Run", "Play", "All")
    is_between_nouns = all(each and not _is_filler(each) for each in (around.before, around.after))
    follows_of = word == "the" and around.before == "of" and _is_capitalized(around.second_before)
    return is_between or follows_of or (is_between_nouns and not has_capitals and word in ("the", "in", "of"))
