"""What one line is, judged on its own. `layout` then judges it among the others."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from deckcheck.decklist.catalogued import read_catalogued
from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.headings import DECK, MINOR, Headings
from deckcheck.decklist.lines import Count, Form, Heading, Mention, Role, Shape
from deckcheck.decklist.prose import bare, is_name
from deckcheck.decklist.segments import WORDS, Tokens, likely_counts, of_sort, split_at
from deckcheck.decklist.sentences import SentenceReader
from deckcheck.decklist.tokens import NumberSpan, Sort, Token, counts_in, tokenize
from deckcheck.decklist.words import words
from deckcheck.model import MAIN
from deckcheck.text import printable, tidy
from deckcheck.text.patterns import lazy

_LONGEST_READ = 2000
_FIELDS = ("name", "player", "game", "set")
_FENCE = lazy(r"(?:```|~~~)[a-zA-Z]{0,12}")
_COMMENT = lazy(r"(?<=\s)\#(?![0-9]) | \#\s | (?<![:/])//", re.VERBOSE)
_BULLET = lazy(
    r"""(?: \[[\ x]?\] | [-+](?![0-9.]) | [^\w\s\-+(\[<"「『《〈【“.?×] | [ー│〇] | \s | \.{3} )+""",
    re.VERBOSE,
)
_ORDINAL = lazy(
    r"""
      \[? (?P<dotted>[0-9]{1,3}) (?: \.(?![0-9.]) | \) | 枚目[:\ \]] ) \s*      # 1.  1)  1枚目:
    | \( (?P<bracketed>[0-9]{1,3}) \) \s*
    | \[? (?i:card|カード)\ ?\#?(?P<boxed>[0-9]{1,2}) (?: \ ?[:=\t\]】] | \ (?=[^\d×x]) ) \s*      # Card 1:
    | (?P<circled>[①-⑳]) \s*
    | (?P<kanji>[一二三四五六七八九十])、
    """,
    re.VERBOSE,
)
_HEADING_MARKS = "〇■□◆◇●○◎★☆▼▽▶▷►=【[<〈《『#"
_LEGEND = lazy(r"(?:[A-Z] ?= ?[^\d=]+){2,}$")  # G=ギア、S=セッティング
_NAMES_ITS_CARD = lazy("は[ァ-ヶー]{5}")
_PLAIN_NAME = lazy(r"[^\W\d]+(?:[ ・][^\W\d]+)*")
_UNLETTERED = lazy(r"(?<![0-9a-zA-Z.:/-])(?=0[0-9]{2}(?![0-9:/.-]))")


class ShapeReader:
    """It remembers each line that it has read, since an event's lists repeat them."""

    def __init__(self, finder: CardFinder, headings: Headings) -> None:
        self.finder = finder
        self.headings = headings
        self.game = finder.game
        self.sentences = SentenceReader(finder, headings)
        self._catalogued = partial(read_catalogued, finder=finder, headings=headings)
        self.read = lru_cache(maxsize=50_000)(self._read)

    def _exported(self, text: str) -> Shape | None:
        """Also the plainest lines of such a file, since any other reading of them would load all the cards."""
        from deckcheck.decklist.exported import entry_of, shape_of

        if len(text) > _LONGEST_READ or not text.replace("\t", " ").isprintable():
            return None
        if entry := entry_of(text, self.game):
            return shape_of(entry, text, self.finder)
        heading = self.headings.find(text)
        if heading and not heading.kind and not heading.is_minor and not re.search("[0-9]", text):
            return Shape(Role.HEADING, text, heading=heading, is_decorated=not text.isalpha())
        is_comment = text.startswith(("#", "//")) and not self.headings.find(re.sub("[0-9]", "", text))
        return Shape(Role.COMMENT, comment=text) if is_comment and not text.startswith("## ") else None

    def _read(self, text: str) -> Shape:
        if self.game.formats and (shape := self._exported(text)):
            return shape
        if text.startswith("-# "):  # Discord's small print
            return Shape(Role.CHATTER, text, asides=(text[3:],))
        if text.startswith(("#", "//", "※")):
            return self._comment(text)
        if _FENCE.fullmatch(text) or not (
            re.search(r"[^\W_ー]", text) or printable(text) != text.replace("\t", " ")
        ):
            return Shape(Role.BLANK)
        if len(text) > _LONGEST_READ:
            return _unread(text, "too-long")
        if printable(text) != text.replace("\t", " "):
            return _unread(text, "control-codes")
        bullet = found[0].strip() if (found := _BULLET.match(text)) else ""
        body = text[found.end() :] if found else text
        ordinal = None
        if (found := _ORDINAL.match(body)) and found.end() < len(body):
            ordinal = _ordinal_value(found)
            body = body[found.end() :]
        is_decorated = text[0] in _HEADING_MARKS or text.endswith(":")
        shape = (
            self._catalogued(body)
            or (self._catalogued(text) if bullet else None)
            or self._commented(body, is_decorated)
        )
        return replace(shape, bullet=bullet, ordinal=ordinal, is_decorated=is_decorated)

    def with_letters(self, text: str, kind: str) -> Shape | None:
        """`009` as `T009`, where a heading tells the series."""
        series = [each for each in self.game.series if each.kind == kind and not each.promo]
        if len(series) != 1 or not _UNLETTERED.search(text):
            return None
        return self.read(_UNLETTERED.sub(series[0].prefix, text))

    def _comment(self, text: str) -> Shape:
        body = text.lstrip("#/※ ")
        may_be_heading = 0 < len(body) < 80 and not body.endswith("。")
        shape = self.read(body) if may_be_heading else Shape(Role.BLANK)
        heading = shape.heading
        if heading and not (heading.is_slot or heading.is_minor):
            if shape.role is Role.HEADING and not shape.asides:
                return Shape(Role.HEADING, heading=heading, comment=text)
            if shape.mentions and text.startswith("## "):  # Markdown's heading, with its card
                return shape
        # Only `#` and `//` silence text. A ※ remark is for the organizer to read.
        return Shape(
            Role.COMMENT,
            comment=text,
            asides=(body,) if text.startswith("※") and not _is_example(body) else (),
        )

    def _commented(self, text: str, is_decorated: bool) -> Shape:
        text = re.sub(r"#(?=[A-Za-z]{1,3}-?[0-9]{2})", " ", text)  # Lala #C005
        for bar in (" // ", " | "):  # between so many cards, these start no comment and part no columns
            if text.count(bar) > 2 and sum(map(_is_counted_name, text.split(bar)[1:])) > 2:
                text = text.replace(bar, " / ".ljust(len(bar)))
        numbers = self.finder.numbers(text)
        names = self._names_beside(text, numbers)
        mark = next(
            (
                found
                for found in _COMMENT.finditer(text)
                if not any(name.start <= found.start() < name.end for name in names)
            ),
            None,
        )
        cut = min([mark.start() if mark else len(text), *([text.index("※")] if "※" in text else [])])
        body, comment = text[:cut].rstrip(), text[cut:]
        if not comment:
            return self._uncommented(body, numbers, names, is_decorated)
        shape = self._catalogued(body) or self._uncommented(
            body,
            [span for span in numbers if span.end <= cut],
            [span for span in names if span.end <= cut],
            is_decorated,
        )
        if (
            not shape.mentions and re.match(r"#\w", comment) and shape.role is Role.CHATTER
        ):  # a hashtag in a post
            return self._uncommented(text, numbers, names, is_decorated)
        note, mentions = comment.lstrip("#/※ "), shape.mentions
        tag = self.headings.find(note)
        if tag and (tag.zone != MAIN or (tag.kind and comment.startswith("※"))):
            mentions = tuple(replace(mention, heading=tag) for mention in mentions)
        elif comment.startswith("※") and mentions:
            mentions = (*mentions[:-1], replace(mentions[-1], remark=f"{mentions[-1].remark} {note}".strip()))
        elif comment.startswith("※") or (
            comment.startswith("//") and note.count("/") > 1 and len(counts_in(note)) > 2
        ):
            shape = replace(shape, asides=(*shape.asides, note))
        return replace(shape, mentions=mentions, comment=comment)

    def _names_beside(self, text: str, numbers: list[NumberSpan]) -> list[NumberSpan]:
        """Where the name of a numbered card stands, if it holds digits, signs or words that would be misread."""
        spans: list[NumberSpan] = []
        for card in dict.fromkeys(span.card for span in numbers[:20] if span.card.catalogued):
            for name in map(tidy, card.names):
                start = text.find(name)
                if start >= 0 and not (_PLAIN_NAME.fullmatch(name) and is_name(name)):
                    if not any(
                        span.start < start + len(name) and start < span.end for span in (*numbers, *spans)
                    ):
                        spans.append(NumberSpan(start, start + len(name), card))
                    break
        return spans

    def _uncommented(
        self, text: str, numbers: list[NumberSpan], names: list[NumberSpan], is_decorated: bool
    ) -> Shape:
        tokens = [
            Token(Sort.QUOTED, token.start, token.end, token.text)
            if (token.start, token.end, token.card) in names
            else token
            for token in tokenize(text, sorted([*numbers, *names], key=lambda span: span.start))
        ]
        if not tokens:
            return Shape(Role.BLANK)
        if _is_example(text) or _LEGEND.match(text) or _is_form_header(tokens):
            return Shape(Role.CHATTER, text)
        label, _, rule = text.partition("(")
        is_instruction = not numbers and rule.endswith(")") and words("instructions").within(rule)
        if is_instruction and (asked := self.headings.find(label)):
            return Shape(Role.HEADING, text, heading=asked)
        if (
            len(tokens) == 1
            and tokens[0].sort in (Sort.QUOTED, Sort.REMARK)
            and not names
            and counts_in(tokens[0].text)
        ):
            inner = self._uncommented(tokens[0].text, [], [], is_decorated)  # `[Actions 5]`
            if inner.role in (Role.HEADING, Role.TOTAL, Role.COUNT):
                return inner
        shape = self._field(text, tokens) or (
            None if numbers else self._without_cards(text, tokens, is_decorated)
        )
        if shape := shape or (None if numbers else self._sum(text, tokens)):
            return shape
        if numbers and text.endswith("?") and not of_sort(tokens, *WORDS):
            return Shape(Role.CARD, text, (Mention("", numbered=numbers[0].card, fault="bad-count"),))
        if (
            len(of_sort(tokens, Sort.COUNT)) > 3 and tokens[-2].text == "=" and _is_a_size(tokens[-1])
        ):  # A×2+B×9=11枚
            shape = self.read(text[: tokens[-2].start])
            return replace(shape, text=text, asides=(*shape.asides, tokens[-1].text))
        if sized := self._after_size(text, tokens):
            return sized
        tokens = _without_column_labels(tokens)
        found = self.sentences.read(text, tokens)
        mentions, heading = found.mentions, found.label
        if (
            not heading
            and not (found.each and not mentions)
            and (labels := of_sort(tokens[:1], *WORDS))
            and of_sort(tokens[1:2], Sort.COLON)
        ):
            if words("singles").fill(labels[0].text):
                mentions = tuple(replace(each, count=each.count or Count(1, each=True)) for each in mentions)
            elif not self.headings.find(labels[0].text) and (heading := self.asked_for(labels[0].text)):
                return replace(
                    self.read(f"{heading.kind or 'deck'} card: {text[tokens[1].end :]}"), text=text
                )
        if not numbers and (for_all := _count_for_all(text, tokens)) and len(mentions) < 3:
            return Shape(Role.COUNT, text, heading=heading, count=for_all)
        if found.each and all(each.is_stray and not each.is_identified for each in mentions):
            asides = (*(each.sentence for each in mentions), *found.asides)
            return Shape(Role.COUNT, text, heading=heading, count=found.each, asides=asides)
        if mentions:
            return Shape(Role.CARD, text, mentions, heading, asides=found.asides)
        if self.finder.famous.within(text) or _NAMES_ITS_CARD.search(text):
            heading = None  # the sentence gives the card itself, and so heads no others
        return Shape(Role.CHATTER, text, heading=heading, asides=found.asides)

    def _after_size(self, text: str, tokens: Tokens) -> Shape | None:
        """In `Your 11 cards: A (2), B (3)` the label's count is no card's."""
        colon = next((token for token in tokens[:4] if token.text == ":"), None)
        counts = [token for token in tokens[:3] if colon and token.count and token.end <= colon.start]
        if not colon or len(counts) != 1 or not _is_a_size(counts[0]) or not counts[0].text.endswith("cards"):
            return None
        shape = self.read(text[colon.end :].strip())
        is_row = len(shape.mentions) > 2 and not of_sort(tokens[: tokens.index(colon)], Sort.NUMBER)
        return replace(shape, text=text, asides=(text[: colon.start], *shape.asides)) if is_row else None

    def _sum(self, text: str, tokens: Tokens) -> Shape | None:
        """「計11枚＋ギア1枚」 and 「キャラ19＋とらぶる1」 state a total, and give no card."""
        stops = [at for at, token in enumerate(tokens) if token.sort is Sort.STOP]
        pieces = split_at(tokens[: stops[0] if stops else None], Sort.BREAK)
        if not 1 < len(pieces) < 4:
            return None
        stated = 0
        for piece in pieces:
            part = self._without_cards(text, piece, False)
            kind = part.heading.kind if part and part.heading and not part.heading.is_slot else ""
            if not part or not (kind or part.role is Role.TOTAL):
                return None
            if part.stated is None and kind not in self.game.set_aside:
                return None
            if kind in self.game.set_aside and part.stated not in (None, 1):
                return None
            stated += 0 if kind in self.game.outside_size else part.stated or 1
        rest = text[tokens[stops[0]].end :].strip() if stops else ""
        if stated < self.game.least - 3 or (rest and self.read(rest).mentions and counts_in(rest)):
            return None
        return Shape(Role.TOTAL, text, stated=stated, asides=(rest,) if rest else ())

    def asked_for(self, question: str) -> Heading | None:
        """The heading that a form's question amounts to."""
        kinds = self.headings.kinds_in(question)
        if is_name(question) or len(question) > 60 or not kinds or words("opinions").within(question):
            return None
        if set(kinds) <= set(self.game.set_aside) and words("besides").within(question):
            return DECK
        if len(kinds) == 1:
            return Heading(kinds[0])
        return None if set(kinds) & set(self.game.set_aside) else DECK

    def _without_cards(self, text: str, tokens: Tokens, is_decorated: bool) -> Shape | None:
        """A count on its own, a total or a heading."""
        counts, remarks = (
            of_sort(tokens, Sort.COUNT),
            tuple(token.text for token in of_sort(tokens, Sort.REMARK)),
        )
        said = " ".join(token.text for token in of_sort(tokens, *WORDS))
        if not said and len(remarks) == 1:
            said, remarks = remarks[0], ()
        if len(counts) > 1 or len(tokens) > 8:
            return None
        count = counts[0].count if counts else None
        key = re.sub(r"[0-9]+種類?|です$", "", bare(said))
        if words("singles").fill(key) and key:
            return Shape(Role.COUNT, text, count=Count(1, each=True))
        if (
            count
            and count.form is Form.MARKED
            and count.value < 5
            and tokens[0].count
            and words("nothing").fill(key)
        ):
            return Shape(Role.HEADING, text, heading=MINOR)  # "Two-ofs: none"
        if count and count.value < 5 and words("column_count").fill(key):  # a form's box for the card above
            return Shape(Role.COUNT, text, count=count)
        is_total = count and count.form is not Form.ODD and not count.each
        if (
            count
            and is_total
            and (
                words("total").fill(key)
                if key
                else (count.form is Form.MARKED or text[0] == "(") and count.value >= self.game.least - 1 > 4
            )
        ):
            return Shape(Role.TOTAL, text, stated=count.value, asides=remarks)
        if count and is_total and said.endswith("計") and (named := self.headings.find(said[:-1].strip())):
            return Shape(Role.HEADING, text, heading=named, stated=count.value)  # 「アクション計5枚」
        if count and is_total and re.search("..? 計$", said):  # 「春菜 計3枚」 over her cards
            return Shape(Role.HEADING, text, heading=MINOR, stated=count.value)
        if count and (not key or words("all").fill(key)) and count.value < 100:
            return Shape(Role.COUNT, text, count=count._replace(each=count.each or bool(key)), asides=remarks)
        heading = self.headings.find(said)
        if not heading and len(remarks) == 1 and words("qualifiers").fill(said):  # 「相棒(ギアカード)」
            heading, remarks = self.headings.find(remarks[0]), ()
        if not heading and is_decorated and not said.isascii() and not of_sort(tokens[:-1], Sort.QUOTED):
            own_words, _, last_word = said.rpartition(" ")  # 「■ 主力 セッティング」
            heading, remarks = self.headings.find(last_word), (*remarks, own_words)
        fields = (
            [of_sort(tokens, *WORDS)[0].text, *(token.text for token in of_sort(tokens, *WORDS)[1:])]
            if said and not remarks and of_sort(tokens, *WORDS)
            else []
        )
        if (
            not heading
            and len(fields) == 2
            and words("nothing").fill(fields[1])
            and (empty := self.headings.find(fields[0]))
        ):
            return Shape(Role.HEADING, text, heading=DECK if empty.kind or empty.zone != MAIN else empty)
        if not heading:
            return None
        if count and count.each:
            return Shape(Role.COUNT, text, heading=heading, count=count, asides=remarks)
        if count and count.form is Form.ODD:
            return Shape(Role.HEADING, text, heading=heading, asides=(text,))
        inside = [token.count for remark in remarks for token in counts_in(remark) if token.count]
        if len(inside) == 1 and inside[0].each:
            return Shape(Role.COUNT, text, heading=heading, count=inside[0])
        if not count and len(inside) == 1 and not re.sub(r"[0-9]+|種類?|枚|計|cards?|\W", "", remarks[0]):
            count, remarks = inside[0], ()
        # A child may call a card just "motor".
        as_card = (
            (Mention(bare(said), count._replace(leads=tokens[0] is counts[0])),)
            if count and counts and (heading.is_slot or heading.may_be_slot)
            else ()
        )
        return Shape(
            Role.HEADING, text, as_card, heading, stated=count.value if count else None, asides=remarks
        )

    def _field(self, text: str, tokens: Tokens) -> Shape | None:
        """`Name: X` or `【備考】X`; or such a label alone, whose value is on the next line."""
        colon = next(
            (token for token in tokens[:4] if token.sort is Sort.COLON and token.text in ":=\t→"), None
        )
        if tokens[0].sort is Sort.QUOTED and text[0] in "【[<〈":
            label, value = tokens[0].text, text[tokens[0].end :]
        elif colon and not of_sort(tokens[: tokens.index(colon)], Sort.NUMBER, Sort.COUNT):
            label, value = text[: colon.start], text[colon.end :]
        elif (
            len(tokens) > 2
            and tokens[1].text == "/"
            and words("field_player", "field_name").fill(tokens[0].text)
        ):
            label, value = tokens[0].text, text[tokens[1].end :]
        elif len(tokens) == 1 or (len(tokens) == 2 and tokens[1].sort is Sort.REMARK):
            label, value = tokens[0].text, ""
        else:
            return None
        label, value = bare(re.sub(r"\([^()]*\)", "", label)), value.strip(" :\t")
        if len(of_sort(tokens, Sort.COUNT)) > 3 and len(self.sentences.read(text, tokens).mentions) > 3:
            return None  # a whole form on one line
        if (
            of_sort(tokens, Sort.NUMBER)
            and words("column_card").fill(label)
            and not words("field_name", "field_player").fill(label)
        ):
            return None
        name = next((each for each in _FIELDS if words(f"field_{each}").fill(label)), "")
        if not name and (
            not label or self.headings.find(label) or self.asked_for(label) or words("total").fill(label)
        ):
            return None
        is_other = words("field_other").fill(label) or (
            words("field_other").within(label)
            and len(label) < 30
            and bool(value)
            and not (is_name(label) and counts_in(value) and not _is_about_an_answer(label))
        )
        if not name and not is_other:
            return None
        return Shape(
            Role.FIELD,
            value,
            field=name or "note",
            asides=(value,) if value and name not in ("game", "set") else (),
        )


def _is_about_an_answer(label: str) -> bool:
    """「昼食の注文」 is made of a form's words alone, unlike a card's name that holds one."""
    return len(bare(words("field_other").blanked(label))) < 2


def _is_counted_name(text: str) -> bool:
    counts = counts_in(text)
    return bool(counts) and ":" not in text and len(text.strip()) > len(counts[0].text) + 1


def _is_a_size(token: Token) -> bool:
    return bool(token.count and token.count.value > 8)


def _without_column_labels(tokens: Tokens) -> Tokens:
    """`Card: X | Type: Setting | Qty: 3` as a plain row."""
    labels = [
        at
        for at, (label, mark) in enumerate(pairwise(tokens))
        if mark.text == ":" and words("column_card", "column_kind", "column_count").fill(label.text)
    ]
    if len(labels) + any(":" in token.text for token in of_sort(tokens, Sort.COUNT)) < 2:
        return tokens
    return [token for at, token in enumerate(tokens) if at not in labels and at - 1 not in labels]


def _is_form_header(tokens: Tokens) -> bool:
    """「タイムスタンプ,名前,デッキ」, pasted with its row."""
    labels = [token for token in tokens if words("field_other", "field_player").fill(token.text)]
    return (
        len(labels) > 1
        and len(of_sort(tokens, Sort.BREAK)) > 2
        and not of_sort(tokens, Sort.COUNT, Sort.NUMBER, Sort.COLON)
    )


def _ordinal_value(found: re.Match[str]) -> int:
    digits = found[found.lastgroup or 0]
    return int(digits) if digits.isascii() else int(unicodedata.numeric(digits))


def _is_example(text: str) -> bool:
    """「記入例：カード名×2」, which a form's template leaves behind."""
    length = words("examples").at_start(text := text.lstrip("([【"))
    return bool(length) and text[length : length + 1] in (":", ")", "]", "】", ".")


def _count_for_all(text: str, tokens: Tokens) -> Count | None:
    """Of "Three copies of every character below:"."""
    counts = [token.count for token in likely_counts(tokens) if token.count]
    if not (text.endswith(":") or words("ahead").within(text)):
        return None
    # Of several counts, the one beside "all" is meant: 「40枚で行きます。すべて3積み」.
    beside_all = [
        token.count
        for token in of_sort(tokens, Sort.COUNT)
        if token.count and (token.count.each or words("all").at_start(text[token.end :].lstrip()))
    ]
    if len(beside_all) == 1 and beside_all[0].value < 5 and beside_all[0].form is not Form.ODD:
        return beside_all[0]._replace(each=True, form=Form.MARKED)
    if len(counts) != 1 or counts[0].value > 4 or counts[0].form is not Form.MARKED:
        return None
    return counts[0]._replace(each=True) if counts[0].each or words("all").within(text) else None


def _unread(text: str, fault: str) -> Shape:
    return Shape(Role.CARD, text, (Mention(text, fault=fault),))
