"""A line's sentences as the cards that they mention, and the text that is left over."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.headings import Headings
from deckcheck.decklist.lines import Count, Form, Heading, Mention
from deckcheck.decklist.mentions import MentionReader, Read
from deckcheck.decklist.prose import is_name, without_joining_words
from deckcheck.decklist.segments import Run, Segmenter, Tokens, of_sort, split_at
from deckcheck.decklist.tokens import Sort, Token
from deckcheck.decklist.words import words

_LONGEST_RANGE = 40


class Sentences(NamedTuple):
    mentions: tuple[Mention, ...]
    label: Heading | None  # the last one on the line
    asides: tuple[str, ...]
    each: Count | None  # a count for each of some cards that the line does not name


class SentenceReader:
    def __init__(self, finder: CardFinder, headings: Headings) -> None:
        self._finder = finder
        self._game = finder.game
        self._segmenter = Segmenter(finder, headings)
        self._reader = MentionReader(finder, headings)

    def read(self, text: str, tokens: Tokens) -> Sentences:
        mentions: list[Mention] = []
        asides: list[str] = []
        label, each = None, None
        if (
            sum(bool(token.count) for token in tokens) == 1 and tokens[-1].count
        ):  # 「行け！ギア ×2」 is one name
            tokens = [token for token in tokens if token.text not in ("!", "?", "!!", "!?")]
        sentences = split_at(tokens, Sort.STOP)
        for sentence in sentences:
            whole = text[sentence[0].start : sentence[-1].end + 1].strip()
            found: list[Mention] = []
            scraps: list[str] = []
            spare_count = None
            for run in self._segmenter.runs(self._with_ranges(sentence)):
                reads = self._read_run(text, run)
                found += self._labelled(self._with_shared_count(self._counted(reads), run.label), run)
                scraps += [scrap for read in reads for scrap in read.scraps if without_joining_words(scrap)]
                spare_count = spare_count or next(
                    (read.count for read in reads if read.count and read.count.each), None
                )
                label = run.label or label
            has_prose = any(mention.in_prose for mention in found) or not all(map(_is_label, scraps))
            is_alone = len(found) == 1 and (len(sentences) > 1 or whole.endswith(("。", "!")))
            mentions += [
                replace(
                    mention,
                    sentence=whole,
                    in_prose=mention.in_prose or has_prose,
                    is_stray=mention.is_stray or (is_alone and self.needs_count(mention)),
                )
                for mention in found
            ]
            if spare_count and not found:
                each = spare_count
            asides += [" ".join(scraps)] if found or spare_count else [whole]
        return Sentences(tuple(mentions), label, tuple(filter(None, asides)), each)

    def needs_count(self, mention: Mention) -> bool:
        """Whether it has none, and is not a card that a deck holds just one of."""
        return not (mention.count or mention.fault or self.is_special(mention))

    def is_special(self, mention: Mention) -> bool:
        """Whether it is the trouble or gear card."""
        special = self._game.set_aside
        if mention.heading and mention.heading.kind in special:
            return True
        return any(card.kind in special for card in mention.cards) or bool(
            self._finder.famous_kind(mention.name)
        )

    def _with_ranges(self, tokens: Tokens) -> Tokens:
        """`C001〜C003 各3枚` with the numbers between them."""
        if not any(token.count and token.count.each for token in tokens):
            return tokens
        result: Tokens = []
        for token in tokens:
            first, mark = result[-2:] if len(result) > 1 else (token, token)
            is_range = mark.text in ("~", "-") or (
                mark.sort is Sort.TEXT and words("through").fill(mark.text)
            )
            if first.card and token.card and is_range and (between := self._between(first, token)):
                result[-1:] = between
            result.append(token)
        return result

    def _between(self, first: Token, last: Token) -> Tokens:
        digits = self._game.digits
        start, end = (token.card.number if token.card else "" for token in (first, last))
        if not self._game.series or start[:-digits] != end[:-digits]:
            return []
        numbers = range(int(start[-digits:]) + 1, int(end[-digits:]))
        if not 0 <= numbers.stop - numbers.start <= _LONGEST_RANGE:
            return []
        cards = (self._finder.numbers(f"{start[:-digits]}{number:0{digits}}")[0].card for number in numbers)
        comma = Token(Sort.BREAK, first.end, first.end)
        return [
            comma,
            *(
                part
                for card in cards
                for part in (Token(Sort.NUMBER, first.end, first.end, card=card), comma)
            ),
        ]

    def _read_run(self, text: str, run: Run) -> list[Read]:
        segments = self._segmenter.segments(run.tokens) if run.tokens else []
        reads = []
        for at, segment in enumerate(segments):
            read = self._reader.read(text, segment, is_labelled=bool(run.label) and at == 0)
            mention = read.mention
            has_range_mark = len(segments) > 1 and any(token.text in ("~", "-") for token in segment[-1:])
            if mention and has_range_mark:
                read = replace(read, mention=replace(mention, fault="several-cards"))
            if mention and mention.count and len(segments) > 1 and _is_for_each(text, segment, run.tokens):
                read = replace(read, mention=replace(mention, count=mention.count._replace(each=True)))
            if (
                mention
                and self.needs_count(mention)
                and _is_joined_to_a_count(text, segment, segments[at + 1 : at + 2])
            ):
                read = replace(read, mention=replace(mention, fault="shared-count"))
            reads.append(read)
        is_row = len(segments) > 1 or any(token.count and token.count.each for token in run.tokens)
        return [part for read in reads for part in self._parted(read, is_row, run.label)]

    def _parted(self, read: Read, is_row: bool, label: Heading | None) -> list[Read]:
        mention = read.mention
        if not mention:
            return [read]
        is_each = bool(mention.count and mention.count.each)
        is_listing = bool(
            label and not mention.count and mention.name.count("・") + mention.name.count(" ") > 1
        )
        is_japanese_row = is_row and not mention.name.isascii() and "・" not in mention.name
        eagerly = (
            is_each
            or (is_listing and not mention.name.isascii())
            or is_japanese_row
            or (is_row and " and " in mention.name.lower())
        )
        first, *others = self._reader.names_in_row(mention, eagerly=eagerly)
        return [replace(read, mention=first), *(Read(other) for other in others)]

    def _counted(self, reads: Sequence[Read]) -> list[Mention]:
        """The mentions, with each count that serves several cards given to them all."""
        mentions: list[Mention] = []
        ahead = None  # a count for the cards that follow
        for read in reads:
            mention = read.mention
            count = mention.count if mention else read.count
            if mention:
                mentions.append(self._given(mention, ahead) if ahead else mention)
            if count and count.each:
                waiting = self._waiting(mentions[:-1] if mention else mentions)
                leads = count.leads if mention else not waiting
                ahead = count if leads else None
                for at in () if leads else waiting:
                    mentions[at] = self._given(mentions[at], count)
            elif count:
                ahead = None
        return _without_subtotal(mentions, self._game.set_aside)

    def _waiting(self, mentions: Sequence[Mention]) -> list[int]:
        """The places of the countless cards at the end."""
        start = len(mentions)
        while start and not mentions[start - 1].count:
            start -= 1
        return list(range(start, len(mentions)))

    def _given(self, mention: Mention, count: Count) -> Mention:
        return self.given(mention, count) if self.needs_count(mention) else mention

    def given(self, mention: Mention, count: Count) -> Mention:
        """The mention with its group's count. A promo in the group may be meant as the exception."""
        is_promo = bool(mention.numbered and self._game.is_promo(mention.numbered))
        if count.form is Form.ODD or (is_promo and count.value > 1):
            return replace(
                mention, fault="bad-count" if count.form is Form.ODD else "shared-count", rivals=(count,)
            )
        return replace(mention, count=count._replace(form=Form.MARKED, each=True), is_stray=False)

    def _with_shared_count(self, mentions: list[Mention], label: Heading | None) -> list[Mention]:
        """Marks the countless cards that the count beside them may be meant for, or that may be no cards."""
        counted = [mention.count for mention in mentions if mention.count]
        if not counted:
            return mentions
        first, last = mentions[0].count, mentions[-1].count
        is_shared = (
            len(counted) == 1
            and counted[0].value > 1
            and bool(first.leads if first else last and not last.leads)
        )
        writes_ones = any(count.value == 1 and not count.each for count in counted)
        result = []
        for mention in mentions:
            is_promo = bool(mention.numbered and self._game.is_promo(mention.numbered))
            if self.needs_count(mention) and not is_promo:
                if is_shared and (mention.cards or counted[0].leads):
                    mention = replace(mention, fault="shared-count", rivals=(counted[0],))
                elif not mention.numbered and (
                    is_shared or writes_ones or (len(mentions) == 2 and not label)
                ):
                    mention = replace(mention, is_stray=True)
            result.append(mention)
        return result

    def _labelled(self, mentions: list[Mention], run: Run) -> list[Mention]:
        """A deck has one gear card, so in `Gear: X, 3 Y` the label is for the first alone."""
        label = run.label
        if not label or label.is_minor:
            return mentions
        is_for_one = label.kind in self._game.set_aside
        if (
            is_for_one
            and run.is_spoken
            and mentions
            and not mentions[0].count
            and self.needs_count(mentions[0])
        ):
            mentions = [replace(mentions[0], in_prose=True), *mentions[1:]]  # 「ギアカードは別です」
        elif is_for_one and len(mentions) == 2 and all(self.needs_count(mention) for mention in mentions[1:]):
            names = "、".join(mention.name for mention in mentions)
            return [Mention(names, heading=label, fault="several-cards")]
        return [
            replace(mention, heading=mention.heading or label, is_stray=mention.is_stray and at > 0)
            if at == 0 or not is_for_one
            else mention
            for at, mention in enumerate(mentions)
        ]


def _is_for_each(text: str, segment: Tokens, run: Tokens) -> bool:
    """Whether a card's count is for its whole group: `3枚: A, B`, `【3枚】A B`, 「A、Bは3積み」."""
    first = segment[0]
    is_set_off = [token.text for token in segment[1:2]] in ([":"], ["→"]) or text[
        first.end : first.end + 1
    ] in ("】", "]")
    counts = of_sort(run, Sort.COUNT)
    is_bracketed = text[first.start - 1 : first.start] in ("【", "[") and len(counts) > 1
    if first.count and first.count.form in (Form.MARKED, Form.SPELT) and is_set_off:
        return not is_bracketed or len(of_sort(run, Sort.NUMBER)) > len(counts)
    is_at_an_end = segment[0] is run[0] or (segment[-1] is run[-1] and len(counts) == 1)
    is_alone = len(counts) == 1 or len(of_sort(run[: run.index(counts[1])], Sort.NUMBER)) > 2
    return (
        is_at_an_end
        and is_alone
        and words("for_each", "all").within(text[first.start : segment[-1].end])
        and _names_a_group(segment)
    )


def _is_joined_to_a_count(text: str, segment: Tokens, following: Sequence[Tokens]) -> bool:
    """In 「C001とC002が2枚」 the count may be for each, or for both."""
    counts = [token.count for each in following for token in each if token.count]
    is_joined = bool(of_sort(segment, Sort.NUMBER)) and text[segment[-1].end - 1] == "と"
    return is_joined and any(count.value > 1 and not count.each for count in counts)


def _names_a_group(segment: Tokens) -> bool:
    """In 「A、Bは3積み」 the particle takes in both cards. In 「A、B 3積み」 nothing does."""
    return segment[0].sort is not Sort.NUMBER or any(
        words("topics", "all").at_end(token.text) for token in of_sort(segment, Sort.TEXT)
    )


def _is_label(scrap: str) -> bool:
    text = without_joining_words(scrap)
    return is_name(text) or not any(map(str.isalpha, text))


def _without_subtotal(mentions: list[Mention], special: Sequence[str]) -> list[Mention]:
    """In `ララ 5枚 (C001×3, C002×2)` the first count is the sum of the others."""
    first = mentions[0] if mentions else None
    if (
        first
        and first.count
        and first.count.leads
        and not first.count.each
        and first.copies == len(mentions) > 1
    ):
        kinds = {each.numbered.kind if each.numbered else "" for each in mentions}
        if len(kinds) == 1 and kinds <= set(special) and not any(each.count for each in mentions[1:]):
            return [replace(first, count=None), *mentions[1:]]  # 「とらぶる2枚(T002・T006)」
    if len(mentions) < 2 or len(mentions[0].rivals) != 2:
        return mentions
    subtotal, own = mentions[0].rivals
    if subtotal.value != own.value + sum(mention.copies for mention in mentions[1:]):
        return mentions
    return [replace(mentions[0], count=own, rivals=(), fault=""), *mentions[1:]]
