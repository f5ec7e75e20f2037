"""The one line classifier: what kind of line this is, judged from its shape alone."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from deckcheck.decklist.source import deck_column
from deckcheck.model import Game
from deckcheck.text import fold, printable, tidy
from deckcheck.text.patterns import lazy


class Role(Enum):
    BLANK = auto()  # also rules and code fences
    COMMENT = auto()
    FIELD = auto()
    TOTAL = auto()
    HEADING = auto()
    TITLE = auto()
    CARD = auto()


# Sections that are not one of the game's kinds.
DECK, OUTSIDE, SLOT, LEVEL = "*deck", "*outside", "*slot", "*level"


@dataclass(frozen=True, slots=True)
class Shape:
    role: Role
    word: str = ""  # a heading's section, a field's name, or OUTSIDE for a card marked as a spare
    text: str = ""  # the card text or the field's value
    whole: str = ""  # all of it, comment included, in case that is a card's name
    comment: str = ""
    stated: int | None = None
    ordinal: int | None = None
    also_slot: bool = False
    fault: str = ""
    own_column: bool = False


def _words(meaning: str, words: str) -> dict[str, str]:
    return {fold(word): meaning for word in words.split(",")}


_SECTIONS = _words(
    DECK,
    "deck,main,main deck,mainboard,deck list,list,cards,デッキ,メイン,メインデッキ,デッキリスト,"
    "デッキレシピ,レシピ,山札,デッキ内容,デッキ構成",
)
_FIELDS = (
    _words("name", "name,deck name,title,デッキ名,タイトル,デッキタイトル")
    | _words("player", "player,player name,author,使用者,プレイヤー,プレイヤー名,名前,氏名,選手名,作成者")
    | _words("game", "game,ゲーム,ゲーム名")
    | _words("set", "set,セット")
    | _words(
        "note", "date,event,format,note,notes,memo,comment,email,日付,大会,大会名,メモ,備考,コメント,メール"
    )
)
_NONE = frozenset(map(fold, ("", "none", "n/a", "なし", "無し")))

_SPARE = "sideboard|maybeboard|サイド|予備|候補"
# A folded line that opens a sideboard, and a card line that says it belongs to one.
_SPARES = lazy(
    "(?:以下は?|ここからは?|入れ替え|採用|below)?(?:sideboard|maybeboard|side|sb|maybe|さいど|予備|候補)"
    "(?:ぼーど|かーど|でっき|りすと|cards?|deck|list|below|案|枠|用|未定|です|[0-9]{1,2}枚?)*+"
)
_SPARE_MARK = lazy(
    rf"[(\[【](?:{_SPARE}|side|sb)(?:ボード)?[)\]】]|(?:^|[\s,#※/])(?:{_SPARE})(?:ボード)?(?![^\s,])",
    re.IGNORECASE,
)
_LONGEST_READ = 1000
_DECORATION = "◆◇■□●○◎★☆▼▽▲△▶▷►◀◁*#+/\\"
_PLAIN = str.maketrans(dict.fromkeys(_DECORATION))
_RULE = lazy(r"(?:[-=_~*+.ー・|: ◆◇■□●○★☆═…]*|(?:```|~~~)[a-zA-Z]{0,12})")
_COMMENT = lazy(r"(?<=\s)#(?![0-9])|#\s|(?<![:/])//|※")
_BULLET = lazy(r"(?:(?:[・·•●○◆◇■□▪►▶>☐✓]|[-*+](?![0-9.])|\[[ x]?\])\s*)+")
_ORDINAL = lazy(r"([0-9]{1,3})(?:\.(?![0-9])|\))\s*|\(([0-9]{1,3})\)\s*|([①-⑳])\s*")
_LABELLED = lazy(r"([^:]{1,40}):(.*)|[^\w\s]{0,3}\s?([【\[<《〈(][^】\]>》〉)]{1,40}[】\]>》〉)])(.*)")
_STATED = lazy(r"(\D+?)(?:[0-9]{1,3}種類?)?(?:[x×計全]?([0-9]{1,6})(?:枚|cards?)?)?(?:[0-9]{1,3}種類?)?")
_STATED_FIRST = lazy(r"([0-9]{1,4})(\D+s)")
_LEVEL = lazy(r"(?:lv|level|れべる)[0-9]\D{0,12}(?:[0-9]{1,3}(?:枚|cards?)?)?")
_TOTAL = lazy(
    r"(?:total(?:cards)?|(?:card)?count|sum|合計(?:枚数)?|総(?:計|数|枚数)|小?計|全|(?:でっき)?枚数|以上)"
    r"([0-9]{1,6})(?:枚|cards?)?(?:です)?|([1-9][0-9]{1,2})(?:枚|cards)(?:total)?"
)


class Classifier:
    def __init__(self, game: Game) -> None:
        stat = game.stats.get(game.subheadings)
        slots = [key for value in stat.values for key in game.keys(value)] if stat else []
        self._slots = {key + end for key in slots for end in ("", "s")}
        self._sections = _SECTIONS | dict.fromkeys(self._slots, SLOT) | game.kind_words
        inside = [kind for kind in game.kinds if kind not in game.outside_size]
        if len(inside) == 2:  # "Settings & Actions"
            first, second = ([w for w, kind in game.kind_words.items() if kind == each] for each in inside)
            pairs = (a + joint + b for a in first for b in second for joint in ("", "&", "and", "と"))
            self._sections = dict.fromkeys(pairs, DECK) | self._sections
        self.classify = lru_cache(maxsize=50_000)(self._classify)

    def _classify(self, line: str) -> Shape:
        text = tidy(line)
        if text.startswith(("#", "//", "※")):
            heading = self._heading(text.lstrip("※")[:_LONGEST_READ])
            if heading and heading.word not in (SLOT, LEVEL):
                return Shape(Role.HEADING, heading.word, comment=line.strip(), also_slot=heading.also_slot)
            return Shape(Role.COMMENT, comment=line.strip())
        if _RULE.fullmatch(text):
            return Shape(Role.BLANK)
        if len(text) > _LONGEST_READ:
            return Shape(Role.CARD, text=text, fault="too-long")
        text, comment = _split_comment(text, line)
        if printable(text) != text.replace("\t", " "):
            return Shape(Role.CARD, text=text, comment=comment, fault="control-codes")
        return self._labelled(text, comment) or _card(text, tidy(line), comment)

    def _heading(self, text: str) -> Shape | None:
        key = fold(text).translate(_PLAIN)
        if _SPARES.fullmatch(key):
            return Shape(Role.HEADING, OUTSIDE)
        if _LEVEL.fullmatch(key) and not re.search(r"[a-z][0-9]{3}|[x×][0-9]", key):
            rest = re.sub(r"^\D+[0-9]|[0-9]+\D*$", "", key)
            return Shape(Role.HEADING, LEVEL) if not rest or rest in self._sections else None
        if (found := _STATED.fullmatch(key)) and found[1] in self._sections:
            word, stated = found[1], found[2]
        elif (found := _STATED_FIRST.fullmatch(key)) and found[2] in self._sections.keys() - self._slots:
            stated, word = found[1], found[2]
        else:
            return None
        section = self._sections[word]
        also_slot = word in self._slots and section != SLOT
        return Shape(Role.HEADING, section, stated=int(stated) if stated else None, also_slot=also_slot)

    def _labelled(self, text: str, comment: str) -> Shape | None:
        key = fold(text).translate(_PLAIN)
        if total := _TOTAL.fullmatch(key):
            return Shape(Role.TOTAL, whole=text, comment=comment, stated=int(total[1] or total[2]))
        if heading := self._heading(text):
            return Shape(
                Role.HEADING, heading.word, "", text, comment, heading.stated, None, heading.also_slot
            )
        if found := _LABELLED.fullmatch(text):
            label, value = found[1] or found[3], (found[2] or found[4] or "").strip(" :\t")
            if field := _FIELDS.get(fold(label).translate(_PLAIN)):
                return Shape(Role.FIELD, field, value, text, comment)
            if heading := self._heading(label):
                value = "" if fold(value) in _NONE else value
                return Shape(Role.HEADING, heading.word, value, text, comment, also_slot=heading.also_slot)
        headers = re.split(r"[\s,|;]+", text.strip("| "))
        if all(map(deck_column, headers)):
            return Shape(Role.COMMENT, whole=text, comment=f"# {text} {comment}".strip())
        return None


def _split_comment(text: str, line: str) -> tuple[str, str]:
    found = _COMMENT.search(text)
    if not found:
        return text, ""
    comment = text[found.start() :]
    # The comment as it was typed, where folding its width changed nothing else.
    typed = line.strip()[-len(comment) :]
    return text[: found.start()].rstrip(), typed if tidy(typed) == comment else comment


def _card(text: str, whole: str, comment: str) -> Shape:
    if bullet := _BULLET.match(text):
        text, whole = text[bullet.end() :], whole[bullet.end() :]
    ordinal = None
    if (found := _ORDINAL.match(text)) and found.end() < len(text):
        ordinal = ord(found[3]) - ord("①") + 1 if found[3] else int(found[1] or found[2])
        text, whole = text[found.end() :], whole[found.end() :]
    spare = OUTSIDE if _SPARE_MARK.search(text) or _SPARES.fullmatch(fold(comment.lstrip("#/※"))) else ""
    return Shape(Role.CARD, spare, text=text, whole=whole, comment=comment, ordinal=ordinal)
