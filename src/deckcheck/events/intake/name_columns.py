"""Which columns of a form or a roster hold the players' names, by their headers and by what stands under them."""

import re
from collections.abc import Iterable, Sequence

from deckcheck.events.intake.times import read_time
from deckcheck.files import Row
from deckcheck.text import fold, tidy
from deckcheck.text.folding import unpunctuated

SAMPLE_ROWS = 200
AS_SENT = "player"  # as the column to publish: the names under which the lists came, in forms and as files

# Matched against folded headers, in which katakana is hiragana.
EMAIL = re.compile("email|mail|めーる|^(?:username|ゆーざー?名)$")
_PLAYER = re.compile("player|ぷれ[いー]やー?|選手|参加者|はんどる|handle|nickname|にっくねーむ|^hn$")
_NAME = re.compile("name|名前|氏名|なまえ|ねーむ|使用者")
_NOT_PLAYER = re.compile(
    "deck|でっき|かーど|card|ふりがな|よみ|読み|parent|guardian|保護者|team|ちーむ|store|店|id$|番号|number|age$|年齢"
)
_HALF_NAME = re.compile("^(?:first|last|given|family|sur)name$|^(?:お?名前|氏名)?[姓名]$")
_LAST_RESORT = re.compile("^(?:username|ゆーざー?名)$|(?:えんとりー?|登録|表示|出場)名")
_PRIVATE = re.compile(
    "非公開|非表示|公開し(?:ない|ません)|公開され(?:ない|ません)|掲載し(?:ない|ません)|本名|運営(?:のみ|用)"
    "|private|confidential|(?:real|legal)name|(?:not|never|wont)(?:be)?(?:publi|shown|display|shared)|(?:staff|organi[sz]ers?)only"
)
_HANDLE = re.compile(
    "(?:your)?(?:player(?:s?name)?|handle(?:name)?|nickname|hn|ぷれ[いー]やー?(?:名|ねーむ)?|はんどる(?:ねーむ|名)?|にっくねーむ"
    "|(?:えんとりー?|出場)名)(?:required|必須)?"
)
_YES_OR_NO = re.compile("yes|no|ok|ng|はい|いいえ|不?可|(?:希望|同意)?(?:する|しない|します|しません)")
_OF_ANONYMITY = re.compile("匿名|anonym|show|share|online|upload|うぇぶ|載せ")
_OF_A_THING = re.compile("deck|でっき|card|かーど|team|ちーむ|store|店")
_PUBLIC = re.compile("公開|表示|掲載|public|publish|display|toshow|shown")
_NO_NAME = re.compile(r"[\d\s,.+()-]*|\S+@\S+")


def stem(header: str) -> str:
    """Without its remark in brackets, which may mention anything."""
    return re.split("[(（\n]", header[:200])[0]


def by_header(headers: Sequence[str]) -> list[list[int]]:
    """Groups of columns, from the headers that surely ask for the player to those that may. None is empty."""
    keys = [fold(header[:200]) for header in headers]
    stems = [fold(stem(header)) for header in headers]
    free = [at for at, each in enumerate(stems) if not _NOT_PLAYER.search(each) and not EMAIL.search(each)]
    named = [at for at in free if _NAME.search(keys[at]) or _HALF_NAME.search(keys[at])]
    players = [at for at in free if _PLAYER.search(keys[at])]
    surest = [at for at in players if at in named or keys[at].endswith("名")]
    others = [at for at, key in enumerate(keys) if _LAST_RESORT.search(key)]
    return [group for group in (surest, players, named, others) if group]


def is_private(header: str) -> bool:
    return bool(_PRIVATE.search(fold(header[:200])))


def is_for_showing(header: str, answers: Iterable[str]) -> bool:
    """It asks for the name that others are to see, and not whether they may see one."""
    key = fold(header[:200])
    is_a_name = (_NAME.search(key) or _PLAYER.search(key) or "名" in key) and not _OF_A_THING.search(key)
    is_a_choice = any(_YES_OR_NO.fullmatch(unpunctuated(fold(each))) for each in answers)
    is_a_question = re.search("[?？]|可否|よろしい|希望|同意|^(?:may|can) ", header[:200].lower())
    return bool(is_a_name and _PUBLIC.search(key)) and not (
        is_private(header) or is_a_choice or is_a_question
    )


def is_a_handle(header: str) -> bool:
    """It asks for the name that one plays under, and says no more. A bare "Name" may be answered with a real one."""
    return bool(_HANDLE.fullmatch(unpunctuated(fold(header[:200]))))


def may_ask_for_consent(header: str) -> bool:
    key = fold(header[:200])
    return bool(_PUBLIC.search(key) or _OF_ANONYMITY.search(key)) and not is_private(header)


def halves(headers: Sequence[str], among: Iterable[int]) -> list[int]:
    """The columns of the family and the given name, if both are there."""
    found = [at for at in among if _HALF_NAME.search(fold(headers[at][:200]))]
    return found if len(found) == 2 else []


def is_name(cell: str) -> bool:
    """As far as one can tell: it is no number, address, time or list."""
    return (
        len(cell) <= 100 and "\n" not in cell and not _NO_NAME.fullmatch(tidy(cell)) and not read_time(cell)
    )


def holds_names(rows: Sequence[Row], column: int) -> bool:
    cells = [row.glance(column) for row in rows[:SAMPLE_ROWS]]
    return 2 * sum(map(is_name, cells)) > sum(map(bool, cells))
