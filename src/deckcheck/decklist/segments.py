"""Cuts a sentence's tokens into runs under one label, and each run into one segment a card."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.headings import Headings
from deckcheck.decklist.lines import Form, Heading
from deckcheck.decklist.prose import bare, name_at_end, name_at_start
from deckcheck.decklist.tokens import Faces, Sort, Token, counts_in
from deckcheck.decklist.words import Span, words
from deckcheck.model import MAIN

Tokens = list[Token]

WORDS = (Sort.TEXT, Sort.QUOTED)
_BIGGEST_BARE_COUNT = 99
_AFTER_A_NAME = (
    r"(?:で|と|に)(?=[^ぁ-ゖ]|[ぁ-ゖ]{3}.*[はがを]$)| (?:with|and|w/)(?: |$)"
    r"|[\u2600-\u27bf\U0001f300-\U0001faff]+(?=\w)"  # an emoji
)


class Run(NamedTuple):
    label: Heading | None
    tokens: Tokens
    is_spoken: bool = False  # the label is the subject of a sentence


def of_sort(tokens: Sequence[Token], *sorts: Sort) -> Tokens:
    return [token for token in tokens if token.sort in sorts]


def split_at(tokens: Sequence[Token], sort: Sort) -> list[Tokens]:
    return [list(part) for is_mark, part in groupby(tokens, lambda token: token.sort is sort) if not is_mark]


def part_of(token: Token, start: int, end: int | None = None) -> Tokens:
    """A piece of a text token, or nothing if the piece is blank."""
    piece = token.text[start:end]
    start += token.start + len(piece) - len(piece.lstrip())
    return [Token(Sort.TEXT, start, start + len(piece.strip()), piece.strip())] if piece.strip() else []


def likely_counts(tokens: Sequence[Token]) -> Tokens:
    """The counts, without those that a surer one shows to be part of a name or a remark."""
    counts = [(token, token.count) for token in tokens if token.count]
    if any(count.form is not Form.SPELT for _, count in counts):
        counts = [
            (token, count)
            for token, count in counts
            if count.form is not Form.SPELT or _counts_a_card(token, tokens)
        ]
    small = [
        token for token, count in counts if count.form is Form.MARKED or count.value <= _BIGGEST_BARE_COUNT
    ]
    return small or [token for token, _ in counts if of_sort(tokens, Sort.NUMBER)]


def _counts_a_card(spelt: Token, tokens: Sequence[Token]) -> bool:
    """In "3 copies of Bite and two of Spin", but not in "the foil one" or "One Hit KO x2"."""
    at = tokens.index(spelt)
    follows_joint = at > 0 and bool(words("joints").at_end(tokens[at - 1].text))
    return spelt.faces is Faces.FORWARD or (follows_joint and at + 1 < len(tokens))


class Segmenter:
    def __init__(self, finder: CardFinder, headings: Headings) -> None:
        self._finder = finder
        self._headings = headings

    def runs(self, sentence: Tokens) -> list[Run]:
        """A label such as `Gear:` or `アクションは` starts a run, and is left out of it."""
        runs, rest = (
            [Run(None, [])],
            [word for token in sentence for part in self._after_famous(token) for word in _words_of(part)],
        )
        while rest:
            before = runs[-1].tokens
            if found := self._label(rest, before[-1] if before else None):
                lead_in, label, after = found
                before += lead_in
                end = after[0].start - rest[0].start if after else None
                runs.append(Run(label, [], bool(words("topics").at_end(rest[0].text[:end].strip()))))
                rest = after
            else:
                before.append(rest.pop(0))
        return [run for run in runs if run.tokens or run.label]

    def _after_famous(self, token: Token) -> Tokens:
        """「ギアは鎧輝でドリルが2枚」 has no comma after the gear card, so one is put in."""
        for _, end in self._finder.famous.spans(token.text) if token.sort is Sort.TEXT else ():
            if words("plays_after").at_start(token.text[end:]):
                break
            if joint := re.match(
                _AFTER_A_NAME,
                token.text[end:],
            ):
                comma = Token(Sort.BREAK, token.start + end, token.start + end)
                return [*part_of(token, 0, end), comma, *part_of(token, end + joint.end())]
        return [token]

    def _label(self, tokens: Tokens, previous: Token | None) -> tuple[Tokens, Heading, Tokens] | None:
        """If a label starts in the first token: the text before it, what it says, and the tokens after it."""
        first, rest = tokens[0], tokens[1:]
        if first.sort not in WORDS:
            return None
        if heading := self._headings.find(first.text):
            after = _after_label(first, rest, previous, heading)
            return None if after is None else ([], heading, after)
        if first.sort is Sort.QUOTED:
            return None
        for start, end, resume in self._label_places(first.text, rest):
            heading = self._headings.find(first.text[start:end])
            is_counted = resume == len(first.text) and bool(rest and rest[0].count)
            if heading and is_counted and (heading.is_slot or heading.may_be_slot):
                continue  # 「速いギアが2枚」
            if re.fullmatch("[ぁ-ゖ]{1,2}", first.text[resume:]):
                continue  # 「パーツはがし」
            if heading and not heading.is_minor and (heading.zone == MAIN or resume > end + 1):
                after = [*part_of(first, resume), *rest]
                return (
                    part_of(first, 0, start),
                    heading,
                    after[1:] if after and after[0].sort is Sort.COLON else after,
                )
        return None

    def _label_places(self, text: str, rest: Tokens) -> Iterator[tuple[int, int, int]]:
        """Where in a text a label may stand, and where its cards would begin."""
        ends = sorted(words("topics").spans(text))[:5]
        if rest and rest[0].sort is Sort.COLON and of_sort(rest, *WORDS, Sort.NUMBER):
            ends.append(Span(len(text), len(text)))
        for end, resume in ends:
            if resume == len(text) and rest and rest[0].sort is Sort.COUNT and not of_sort(rest[1:2], *WORDS):
                continue
            lead_ins = [span.end for span in words("prose", "leaders").spans(text[:end])]
            lead_ins += [
                found.end()
                for found in re.finditer(
                    r"(?<=[ぁ-ゖ])(?=[ァ-ヶ])|[のでと](?=[^ぁ-ゖ]|とら)|[^\w\s]", text[:end]
                )
            ]
            yield from ((start, end, resume) for start in sorted({0, *lead_ins}) if end - start < 40)
        for short_verb in re.finditer(r"(?i)(?<=[a-z])['’]s (?=\S)", text):  # "My gear's Thunder Rhino"
            yield 0, short_verb.start(), short_verb.end()
        for start, end in self._finder.famous.spans(text):
            if end == len(text):
                yield 0, start, start
        for card_word in re.finditer(r"(?i)\bcards? (?=\S)", text):
            yield 0, card_word.end(), card_word.end()

    def segments(self, run: Tokens) -> list[Tokens]:
        pieces = split_at(run, Sort.BREAK)
        numbers = of_sort(run, Sort.NUMBER)
        whole_cards = [
            piece for piece in pieces if of_sort(piece, Sort.COUNT) and of_sort(piece, *WORDS, Sort.NUMBER)
        ]
        if _ends_in_remark(run) or _is_in_two_languages(run, pieces):
            return [run]
        if len(numbers) == 1 and len(whole_cards) < 2 and len(pieces) < 8:
            return [run]  # the breaks part the columns of one card
        return [segment for piece in self._rejoined(pieces) for segment in self._split(piece)]

    def _rejoined(self, pieces: list[Tokens]) -> list[Tokens]:
        """A count or a kind between two breaks belongs to the card beside it."""
        joined: list[Tokens] = []
        for piece in pieces:
            if len(piece) == 1 and piece[0].sort is Sort.TEXT and piece[0].text.isdigit():
                continue  # a column of figures
            last = joined[-1] if joined else []
            is_tag = len(piece) == 1 and piece[0].sort is Sort.TEXT and self._headings.find(piece[0].text)
            takes_count = _is_lone_count(piece) and not of_sort(last, Sort.COUNT)
            if last and (is_tag or takes_count or (_is_lone_count(last) and not of_sort(piece, Sort.COUNT))):
                last += [Token(Sort.COLON, last[-1].end, piece[0].start, ","), *piece]
            else:
                joined.append(piece)
        return joined

    def _split(self, piece: Tokens) -> list[Tokens]:
        numbers = of_sort(piece, Sort.NUMBER)
        if len(numbers) > 1:
            return self._by_numbers(piece)
        return [piece] if numbers else self._by_counts(piece)

    def _by_numbers(self, piece: Tokens) -> list[Tokens]:
        counts = [token for token in likely_counts(piece) if token.count and not token.count.each]
        game = self._finder.game
        marks = [
            token
            for token in piece
            if token in counts
            or (token.card and token.card.kind not in game.set_aside and not game.is_promo(token.card))
        ]
        counts_lead = (
            _counts_lead(counts, marks)
            if counts
            else piece[0].sort is not Sort.NUMBER
            and bool([token for token in piece[: piece.index(of_sort(piece, Sort.NUMBER)[0])] if token.count])
        )
        order = [token for token in piece if token.card or token in counts]
        if (
            len(order) == 2 * len(counts)
            and order[1::2] == counts
            and not any(each.faces is Faces.FORWARD for each in counts)
        ):
            counts_lead = False  # every number, the trouble card's too, has a count after it
        if counts_lead is None:
            return [piece]
        segments: list[Tokens] = [[]]
        for token in piece:
            current = segments[-1]
            has_number = bool(of_sort(current, Sort.NUMBER))
            if has_number and (token.sort is Sort.NUMBER or (counts_lead and token.count)):
                # A name goes with the next card if it follows a count, or if that card's count is run into it.
                names = _trailing_words(current)
                is_next_name = (
                    current[-1].end == token.start if counts_lead else bool(of_sort(current, Sort.COUNT))
                )
                moved = names if is_next_name and not (token.count and token.count.form is Form.SPELT) else []
                del current[len(current) - len(moved) :]
                segments.append(moved)
            segments[-1].append(token)
        return segments

    def _by_counts(self, piece: Tokens) -> list[Tokens]:
        counts = _parting_counts(piece)
        names = [token for token in of_sort(piece, Sort.TEXT) if not token.text.isascii()]
        if not counts and len(names) == len(piece) > 3:
            return [[name] for name in names]
        if len(counts) < 2:
            quoted = [
                at
                for at, token in enumerate(piece)
                if token.sort is Sort.QUOTED and token.text and not self._headings.find(token.text)
            ]
            is_row = (
                len(quoted) > 1
                and not any(token.count and not token.count.each for token in piece)
                and piece[quoted[0]].end - piece[quoted[0]].start > 4
            )
            cuts = quoted[1:] if is_row and all(len(piece[at].text) > 1 for at in quoted) else []
            return [piece[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        places = [piece.index(count) for count in counts]
        gaps = [
            piece[start + 1 : end] for start, end in zip([-1, *places], [*places, len(piece)], strict=True)
        ]
        texts = [" ".join(token.text for token in of_sort(gap, *WORDS)) for gap in gaps]
        if not all(map(bare, texts[1:-1])):
            return [piece]
        first, last = name_at_end(texts[0]).name, name_at_start(texts[-1]).name
        faces = {count.faces for count in counts} - {Faces.EITHER}
        if len(faces) == 1 and first and last:
            counts_lead = faces == {Faces.FORWARD}
        elif first and last:
            counts_lead = bool(self._finder.famous_kind(first)) or last.isascii()
        elif first or last:
            counts_lead = not first
        else:
            return [piece]
        # A remark in brackets stays with the count before it.
        cuts = (
            places
            if counts_lead
            else [at + 1 + len(of_sort(piece[at + 1 : at + 2], Sort.REMARK)) for at in places]
        )
        parts = (piece[start:end] for start, end in zip([0, *cuts], [*cuts, len(piece)], strict=True))
        return [part for part in parts if part]


def _words_of(token: Token) -> Tokens:
    """In Japanese a space parts two names, so each side of one is a token of its own."""
    if token.sort is not Sort.TEXT or token.text.isascii():
        return [token]
    if token.text.count("・") > 2:
        dots = [at for at, char in enumerate(token.text) if char == "・"]
        parts = (
            part_of(token, start + 1, end) for start, end in zip([-1, *dots], [*dots, None], strict=True)
        )
        return [
            each
            for part in parts
            if part
            for each in (Token(Sort.BREAK, part[0].start, part[0].start), *part)
        ][1:]
    spaces = [found.start() for found in re.finditer(r"(?<=[^\0-\x7f]) +| +(?=[^\0-\x7f])", token.text)]
    return [
        part
        for start, end in zip([0, *spaces], [*spaces, None], strict=True)
        for part in part_of(token, start, end)
    ]


def _after_label(label: Token, rest: Tokens, previous: Token | None, heading: Heading) -> Tokens | None:
    """The tokens that a heading's word labels. None if it is a tag or a name instead."""
    has_topic = bool(words("topics").at_end(label.text))
    starts_piece = previous is None or previous.sort is Sort.BREAK
    if len(rest) > 2 and rest[0].count and rest[0].count.each and rest[1].sort is Sort.COLON:
        return rest  # 「キャラ(各3枚): …」
    if of_sort(rest[:1], Sort.REMARK) and of_sort(rest[1:2], Sort.COLON):
        if counts_in(rest[0].text) and words("each_before", "each_after").within(rest[0].text):
            return None
        rest = rest[1:]
    if of_sort(rest[:1], Sort.COUNT) and of_sort(rest[1:2], Sort.COLON) and len(rest) > 2:
        rest = rest[1:]  # `Settings (7): …`
    is_numbered = bool(rest and rest[0].start == label.end and rest[0].text.isdigit())
    if is_numbered and previous is None and len(of_sort(rest, Sort.COUNT)) == 2 and rest[-1].count:
        rest = rest[1:]  # `アクション1 突撃 2枚`
    has_colon = bool(of_sort(rest[:1], Sort.COLON) or (previous is None and of_sort(rest[:1], Sort.BREAK)))
    after = rest[1:] if has_colon else rest
    cards = of_sort(after[:3], *WORDS, Sort.NUMBER)
    if not after and (has_colon or has_topic):
        return after
    if (
        not cards
        or of_sort(after[:1], Sort.BREAK)
        or (after[0].count and not of_sort(after[1:2], *WORDS, Sort.NUMBER))
    ):
        return None
    if starts_piece or has_topic:
        is_plain_word = not (
            has_colon or has_topic or label.sort is Sort.QUOTED or cards[0].sort is Sort.NUMBER
        )
        return None if is_plain_word and after[0].count and heading.may_be_slot != heading.is_slot else after
    # Further into a piece, as in `A×2 アクション B×3`, but not in `ドリル ウェポン 2` or `C001 | キャラ | 3`.
    follows_card = previous is not None and previous.sort is not Sort.COLON
    return after if follows_card and not after[0].count else None


def _ends_in_remark(run: Tokens) -> bool:
    """`3 Drill - strong, and cheap`: after a whole card and a dash, commas part no cards."""
    dash = next(
        (at for at, token in enumerate(run) if token.text == "-" and of_sort(run[:at], Sort.COUNT)), 0
    )
    card, remark = run[:dash], run[dash:]
    is_whole = (
        bool(of_sort(card, *WORDS, Sort.NUMBER))
        and not of_sort(card, Sort.BREAK)
        and len(of_sort(card, Sort.COUNT)) == 1
    )
    return is_whole and not any(
        token.card or (token.count and token.count.form is Form.MARKED) for token in remark
    )


def _is_in_two_languages(run: Tokens, pieces: list[Tokens]) -> bool:
    """`2 × Ghost Blade / ゴーストブレード` is one card."""
    names = [of_sort(piece, Sort.TEXT) for piece in pieces]
    if [token.text for token in of_sort(run, Sort.BREAK)] != ["/"] or [len(name) for name in names] != [1, 1]:
        return False
    has_one_count = len(of_sort(run, Sort.COUNT)) < 2 and not of_sort(run, Sort.NUMBER)
    return has_one_count and names[0][0].text.isascii() != names[1][0].text.isascii()


def _is_lone_count(piece: Tokens) -> bool:
    return bool(piece[0].count and not piece[0].count.each) and not of_sort(piece, *WORDS, Sort.NUMBER)


def _trailing_words(tokens: Tokens) -> Tokens:
    start = len(tokens)
    while start and tokens[start - 1].sort in (*WORDS, Sort.COLON):
        start -= 1
    return tokens[start:]


def _counts_lead(counts: Tokens, marks: Tokens) -> bool | None:
    """Whether each count stands before its number. None if the order does not tell."""
    faces = {count.faces for count in counts} - {Faces.EITHER}
    if marks[0].count and marks[-1].count:
        return faces == {Faces.FORWARD} or (not faces and 2 * len(counts) <= len(marks) + 1)
    if marks[0].count or marks[-1].count:
        return bool(marks[0].count)
    return faces == {Faces.FORWARD} if len(faces) == 1 else None


def _parting_counts(piece: Tokens) -> Tokens:
    """The counts that may each have a name of their own."""
    counts = likely_counts(piece)
    forms = {token.count.form for token in counts if token.count}
    if Form.MARKED not in forms and piece[0].count and piece[0].count.form is Form.BARE:
        return [token for token in counts if token.count and token.count.form is not Form.GLUED]
    if Form.MARKED not in forms:
        return counts

    def parts_names(token: Token) -> bool:
        at = piece.index(token)
        neighbours = piece[max(0, at - 1) : at] + piece[at + 1 : at + 2]
        is_set_off = len(neighbours) == 2 and neighbours[1].start > token.end
        return is_set_off and all(each.sort in WORDS and not each.text.isascii() for each in neighbours)

    return [
        token for token in counts if (token.count and token.count.form is Form.MARKED) or parts_names(token)
    ]
