"""Takes off what an app or a mail program put around the player's words. Line numbers stay as they were."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from deckcheck.decklist.lines import SourceLine
from deckcheck.decklist.reflowing import Texts, pair_rows, unstack, untranspose, unwrap
from deckcheck.decklist.words import words
from deckcheck.text import tidy
from deckcheck.text.patterns import lazy

_FLAGS = re.IGNORECASE | re.VERBOSE
_CLOCK = r"(?:午前|午後)?\ ?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\ ?[ap]m)?"
_DATE = r"[0-9]{1,4}[/.年-][0-9]{1,2}(?:[/.月-][0-9]{1,4}日?)?(?:\ ?\(\w{1,3}\))?"

_HAS_CLOCK = lazy(r"[0-9]:[0-9]{2}(?![0-9])")
_STAMPED = lazy(
    rf"""
    (?: \[? (?:{_DATE},?\ )? {_CLOCK} \]? ) (?:\ -)?
    (?: \t (?P<exported>[^\t]*) \t                # LINE's export: 21:04<tab>name<tab>text
      | \ (?P<named>[^:\t]{{1,30}}?):(?:\ |$)     # [21:04] name: text
      | \ <[^<>]{{1,30}}>\ ?                      # [21:04] <name> text
      | (?P<unnamed>\s+|$) )                      # LINE's copy: 21:04 name text
    """,
    _FLAGS,
)
_POST_HEADER = lazy(
    r"""
      .{1,40}\ @\w{1,30}\ [·・]\ .{1,20}          # name @handle · 2h
    | .{0,40}[0-9]{4}.{0,30}<[^<>]+>:?            # 2026年11月26日 name <address>:
    | .{0,60}\ ID:\w{4,12}                        # a forum's post
    """,
    _FLAGS,
)
_QUOTE_MARKS = lazy(r"(?:>(?!>[0-9])\s?)+")
_QUESTION_OR_ANSWER = lazy(
    r"(?:(?P<question>Q[0-9]{0,2}|問[0-9]{1,2}|質問[0-9]{1,2})|A[0-9]?|回答|答え?)\ ?[.:)]\ ?"
)
_STRUCK = lazy(r"~~([^~]+)~~")
_EMPHASIS = lazy(r"\*\*(?=\S)([^*]+)\*\*|__([^_]+)__|`([^`]+)`|\|\|([^|]+)\|\|")
_BOLD_LABEL = lazy(r"^\*\*([^\W\d]+(?: card)?)\*\* (?=[^\W\d][^\d]*$)")  # **Gear** Night Viper
_FORUM_TAG = lazy(
    r"\[/?(?:[biu*]|list|quote|code|center|spoiler|size|color)(?:=[^\]]*)?\]|</?(?:b|i|u|p|br|li|ul|ol) ?/?>"
)
_KEYCAP = lazy("(?<=[0-9])\u20e3")
_SIGNATURE_RULE = "--"
_RULE = lazy(r"([━─=*_~-])\1{4,}")
_LONGEST_SIGNATURE = 10
_REACTIONS = lazy(r"(?::[a-z0-9_+-]+: ?[0-9]+ *)+(?:[0-9]+ repl(?:y|ies))?")  # `:+1: 3`


class Opened(NamedTuple):
    """One line without its envelope."""

    source: SourceLine
    text: str  # tidy
    after_gap: bool = False
    is_envelope: bool = False  # all of it
    is_quoted: bool = False
    is_signature: bool = False
    is_stamped: bool = False
    is_question: bool = False  # of a form
    is_emphasized: bool = False
    struck: str = ""  # text that was crossed out


class _Peeled(NamedTuple):
    text: str
    is_envelope: bool = False
    is_quoted: bool = False
    is_stamped: bool = False
    starts_with_speaker: bool = False
    is_question: bool = False
    is_emphasized: bool = False
    struck: str = ""
    is_moved: bool = False  # its text has gone to another line


@cache
def _speaker_line() -> re.Pattern[str]:
    day = rf"(?:{_DATE}|{words('days').pattern})"
    return re.compile(
        rf".{{1,40}}?\s+(?:-\ )?\[?(?:{day},?\ (?:at\ )?)?{_CLOCK}\]?", _FLAGS
    )  # name — Today at 8:42


def _is_all_envelope(text: str) -> bool:
    if len(text) > 200:
        return False
    if text.startswith(":") and _REACTIONS.fullmatch(text):
        return True
    if (
        ":" in text
        and words("mail_headers").fill(text.partition(":")[0])
        and re.search("@|[0-9]{4}|e-mail", text)
    ):
        return True
    if (
        _HAS_CLOCK.search(text)
        and _speaker_line().fullmatch(text)
        and not re.search("[x×][0-9]|[0-9]枚", text)
    ):
        return True
    return bool(re.search("[@<]|ID:", text) and _POST_HEADER.fullmatch(text)) or _is_notice(text)


def _is_notice(text: str) -> bool:
    """A phone may add its notice to the very line that holds the list."""
    return words("notices").within(text) and len(re.findall("[x×][0-9]|[0-9][x×枚]", text)) < 3


@lru_cache(maxsize=50_000)
def _peel(line: str) -> _Peeled:
    text, is_quoted, stamp = tidy(line), False, None
    if text.startswith(">") and (marks := _QUOTE_MARKS.match(text)):
        text, is_quoted = text[marks.end() :].strip(), True
    if ":" in text[:30] and _HAS_CLOCK.search(text[:30]) and (stamp := _STAMPED.match(text)):
        text = text[stamp.end() :].strip()
        if stamp["named"] and re.search("[0-9]{3}|[^\0-\x7f].* ", stamp["named"]):
            text, stamp = f"{stamp['named']}: {text}", stamp.re.match("0:00 ")  # it was no speaker's name
    if text.count('"') == 1:  # LINE's export quotes a message of several lines
        text = text.strip('"')
    text = re.sub(r"^@[A-Za-z]\w+ ", "", text) if text.startswith("@") else text
    if "[" in text or "<" in text:
        text = _FORUM_TAG.sub(" ", text).strip()
    if text[-1:] in "])":
        text = words("stickers").blanked(text).strip()
    if (stamp and not text) or (not stamp and _is_all_envelope(text)) or (stamp and _is_notice(text)):
        return _Peeled(text, is_envelope=True, is_quoted=is_quoted)
    prompt = _QUESTION_OR_ANSWER.match(text) if text[:1] in "QA問質回答" else None
    text = (
        _KEYCAP.sub("枚 ", text[prompt.end() :] if prompt else text) if not text.isascii() or prompt else text
    )
    struck = " ".join(_STRUCK.findall(text)) if "~~" in text else ""
    text = _BOLD_LABEL.sub(r"**\1:** ", text) if text.startswith("**") else text
    plain = (
        _EMPHASIS.sub(lambda found: "".join(filter(None, found.groups())), text)
        if re.search("[*_`|]", text)
        else text
    )
    return _Peeled(
        _STRUCK.sub("", plain).strip() if struck else plain,
        is_quoted=is_quoted,
        is_stamped=bool(stamp),
        starts_with_speaker=bool(stamp and stamp["unnamed"]),
        is_question=bool(prompt and prompt["question"]),
        is_emphasized=plain != text and text.startswith(("**", "__")),
        struck=struck,
    )


def _speakers(lines: Sequence[_Peeled]) -> dict[str, str]:
    """For the first word of a copied chat line, the speaker's whole name: what all such lines start with."""
    by_word: dict[str, list[list[str]]] = {}
    for line in lines:
        if line.starts_with_speaker and _may_be_a_speaker((parts := line.text.split(" "))[0]):
            by_word.setdefault(parts[0], []).append(parts[:-1][:3])
    return {
        word: _shared_start(starts) if sum(map(bool, starts)) > 1 else word
        for word, starts in by_word.items()
    }


def _may_be_a_speaker(word: str) -> bool:
    """Some copies of a chat give only the time, and then the first word is the player's own."""
    is_of_the_list = re.search("[0-9]{3}|[x×:][0-9 ]|枚|[、。]|[^ぁ-ゖ][はを][^ぁ-ゖ]", f"{word} ")
    return not is_of_the_list and not words("change").within(word)


def _shared_start(lines: Sequence[Sequence[str]]) -> str:
    shared = takewhile(lambda column: len(set(column)) == 1, zip(*filter(None, lines), strict=False))
    return " ".join(column[0] for column in shared)


def _reflowed(lines: list[_Peeled]) -> list[_Peeled]:
    texts: Texts = [line.text for line in lines]
    unwrap(texts, {at for at, line in enumerate(lines) if line.is_stamped})
    unstack(texts)
    untranspose(texts)
    pair_rows(texts)
    return [
        line if text == line.text else line._replace(text=text or "", is_moved=text is None)
        for line, text in zip(lines, texts, strict=True)
    ]


def _signature_rule(lines: Sequence[_Peeled]) -> int | None:
    """Where a rule parts an address from the message, as in Japanese business mail."""
    last = range(max(0, len(lines) - _LONGEST_SIGNATURE), len(lines))
    for at in (at for at in last if _RULE.fullmatch(lines[at].text)):
        below = " ".join(line.text for line in lines[at + 1 :])
        if words("addresses").within(below) and not re.search(
            r"[x×*] ?[0-9]|[0-9] ?[x×枚]|[A-Z][0-9]{3}| [1-4](?: |$)", below
        ):
            return at
    return None


@lru_cache(maxsize=1)
def open_envelope(lines: tuple[SourceLine, ...]) -> Sequence[Opened]:
    """The lines that hold anything. The last message is kept, since it is read for its game and then for its cards."""
    return tuple(_opened(lines))


def _opened(lines: Sequence[SourceLine]) -> Iterator[Opened]:
    peeled = _reflowed([_peel(line.text) for line in lines])
    speakers = _speakers(peeled)
    after_gap, is_signature, last_number = True, False, 0
    signature_rule = _signature_rule(peeled)
    for at, (source, line) in enumerate(zip(lines, peeled, strict=True)):
        after_gap = after_gap or source.number > last_number + 1 or source.is_own_box
        last_number, text = source.number, line.text
        if line.starts_with_speaker:
            text = text.removeprefix(speakers.get(text.partition(" ")[0], "")).strip()
        if line.is_moved:
            yield Opened(source, "", is_envelope=True)
            continue
        if not text and not line.struck and not line.is_envelope and not line.is_stamped:
            after_gap = True
            continue
        is_signature = (
            is_signature or text == _SIGNATURE_RULE or at == signature_rule
        ) and not source.is_own_box
        is_envelope = line.is_envelope or not (text or line.struck)
        yield Opened(
            source, text, after_gap, is_envelope, line.is_quoted, is_signature, line.is_stamped, line.is_question,
            line.is_emphasized, line.struck,
        )  # fmt: skip
        after_gap = is_envelope or source.is_own_box
