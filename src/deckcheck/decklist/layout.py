"""Finds the list inside a message: which lines are cards, by the shape that most of them share."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from deckcheck.decklist.headings import DECK, MINOR
from deckcheck.decklist.lines import Belief, Form, Item, Line, Mention, Role
from deckcheck.decklist.prose import bare, speaks_of_change
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.tokens import counts_in
from deckcheck.decklist.words import Words, words
from deckcheck.text.patterns import lazy

_MOST_LIKELY_COPIES = 4
_RUN = 3  # this many counted cards in a sentence are a list, whatever stands around them
_MOST_NAMES = 200
_PROPER_NAME = lazy(r"[^ぁ-ゖ\0-\x7f]{2}.*|[ぁ-ゖー]{5,}|[A-Z].*|[a-z]+ [a-z]+")
_LIKE_A_NUMBER = lazy("[A-Z]{1,2}[0-9]{3}")
_SPOKEN_OF = lazy(r"\s*(?:[→⇒➡]|[-=]+>)|[をがは]")
_FRAMES = (Role.HEADING, Role.COUNT, Role.COLUMNS)


@dataclass(frozen=True)
class _Place:
    """Where a line stands among the cards of its block."""

    is_headed: bool  # the block follows a heading
    is_first: bool
    is_last: bool
    card_above: bool
    card_below: bool
    block: Sequence[Line]

    @property
    def is_beside(self) -> bool:
        return self.card_above or self.card_below


class _Layout:
    """Turns each line's mentions into items, or sets its text aside."""

    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self.lines = lines
        self._shapes = shapes
        self._finder = shapes.finder
        self._game = shapes.game
        self._is_apart = shapes.sentences.is_special
        mentions = [mention for line in lines if line.role is Role.CARD for mention in line.shape.mentions]
        plain = [mention for mention in mentions if not mention.in_prose]
        styles = Counter(mention.count.style for mention in plain if mention.count)
        self._style = max(styles, key=styles.__getitem__, default=None)
        self._in_style = max(styles.values(), default=0)
        identified = sum(mention.is_identified for mention in mentions)
        # Where every card can be told by its number or name, other words are hardly cards.
        self._is_told = not self._game.trust_headings and identified > 0
        counted = [mention for mention in plain if mention.count and not self._is_apart(mention)]
        self._has_counts = len(counted) > 1
        self._writes_ones = any(
            mention.copies == 1 and not (mention.count and mention.count.each) for mention in counted
        )
        self._omits_ones = not self._writes_ones and any(
            self._is_bare(line) and self._shapes.headings.ends_in_slot(line.shape.mentions[0].name)
            for line in lines
        )
        self._last_counted = max(
            (
                line.number
                for line in lines
                for each in line.shape.mentions
                if each.count and not each.in_prose
            ),
            default=0,
        )
        own_mentions = [mention for line in lines if not line.is_quoted for mention in line.shape.mentions]
        self._has_special = any(
            self._is_apart(each) and (not each.in_prose or self._finder.famous_kind(each.name))
            for each in own_mentions
        ) or any(
            line.role is Role.HEADING
            and line.shape.heading
            and line.shape.heading.kind in self._game.set_aside
            for line in lines
        )
        self._inside = {each.ref for line in lines if not line.after_gap for each in line.shape.mentions}
        self._counted_cards = len(counted)
        self._above = dict(zip(lines, [*lines[:1], *lines], strict=False))  # the first line has itself
        self._first_lines = {
            each.ref: line.number for line in reversed(lines[:_MOST_NAMES]) for each in line.shape.mentions
        }
        self._card_bullets = {
            line.shape.bullet for line in lines if any(each.count for each in line.shape.mentions)
        }
        self._has_told_special = any(each.is_identified and self._is_apart(each) for each in plain)
        self._first_told = min(
            (line.number for line in lines for each in line.shape.mentions if each.is_identified), default=0
        )
        self._quoted_cards = sum(
            line.is_quoted and bool(line.shape.mentions) and not line.shape.mentions[0].in_prose
            for line in lines
        )
        self._listed = Counter(mention.ref for mention in plain)
        self._last_words = next((line for line in reversed(lines) if line.role is not Role.ENVELOPE), None)

    def find_cards(self) -> None:
        self._find_own_headings()
        for before, block in self._blocks():
            anchors = [self._is_anchor(line, block, before) for line in block]
            first, last = (
                (anchors.index(True), len(anchors) - anchors[::-1].index(True) - 1)
                if any(anchors)
                else (len(block), -1)
            )
            is_headed = bool(
                before and (before.role in _FRAMES or (before.role is Role.CHATTER and before.shape.heading))
            )
            is_headed = is_headed and not (
                before and before.shape.heading == MINOR and before.shape.asides and not any(anchors)
            )
            for at, line in enumerate(block):
                place = _Place(is_headed, at == 0, at == len(block) - 1, at > first, at < last, block)
                self._take(line, place, anchors[at])
        for line in self.lines:
            if line.role is not Role.CARD and not line.is_ruled and not line.asides:
                line.asides = list(line.shape.asides)

    def _is_bare(self, line: Line) -> bool:
        return line.role is Role.CARD and not any(
            mention.count or mention.in_prose for mention in line.shape.mentions
        )

    def _blocks(self) -> Iterator[tuple[Line | None, list[Line]]]:
        """Each run of card lines, with the line before it."""
        lines = [line for line in self.lines if line.role is not Role.COMMENT]
        pairs = [
            (a, b)
            for a, b in pairwise(lines)
            if a.role is b.role is Role.CARD and not b.shape.mentions[0].in_prose
        ]
        is_double_spaced = len(pairs) > 3 and all(b.after_gap for _, b in pairs)
        before: Line | None = None
        block: list[Line] = []
        previous = None
        for line in lines:
            is_count_below = (
                line.role is Role.COUNT
                and bool(block)
                and block[-1].shape.mentions[0].count is not None
                and not line.shape.is_decorated
                and not line.after_gap
                and not (line.shape.count and line.shape.count.each)
            )
            if is_count_below:
                continue
            if block and (line.role is not Role.CARD or (line.after_gap and not is_double_spaced)):
                yield before, block
                block = []
            if line.role is Role.CARD:
                before = before if block else previous
                block.append(line)
            previous = line
        if block:
            yield before, block

    def _find_own_headings(self) -> None:
        """`《主力》12枚` over twelve cards is a heading. `モーター ×2` over none is a card."""
        openers = sum(
            line.after_gap and self._is_bare(line) and not line.shape.mentions[0].is_identified
            for line in self.lines[:-1]
        )
        for at, line in enumerate(self.lines):
            mentions = line.shape.mentions
            if line.role is Role.CHATTER and line.shape.is_decorated and (stated := self._stated_over(at)):
                line.role, line.shape = (
                    Role.HEADING,
                    replace(line.shape, heading=line.shape.heading or MINOR, stated=stated, asides=()),
                )
            if (
                len(mentions) != 1
                or mentions[0].is_identified
                or line.is_ruled
                or line.shape.is_row
                or mentions[0].fault
            ):
                continue
            mention, below = mentions[0], self._cards_below(at)
            adds_up = bool(
                mention.count and below and (len(below) > 1 or below[0].count)
            ) and mention.copies in (
                sum(each.copies for each in below),
                len(below),
            )
            differs = bool(below) and not any(
                each.count and mention.count and each.count.style == mention.count.style for each in below
            )
            is_marked_out = (
                line.shape.is_decorated and bool(below) and self._first_mark(at + 1) != line.text[0]
            )
            if line.role is Role.HEADING:
                is_like_cards = bool(
                    mention.count and mention.count.style == self._style and not line.shape.is_decorated
                )
                is_gear_heading = bool(
                    line.shape.heading
                    and line.shape.heading.may_be_slot
                    and mention.copies == 1
                    and below
                    and self._finder.famous_kind(below[0].name)
                )
                if (
                    is_like_cards
                    and self._in_style > 1
                    and not is_gear_heading
                    and not (adds_up and (line.after_gap or self._has_heading_styled_like(line)))
                ):
                    line.role, line.shape = Role.CARD, replace(line.shape, heading=None, stated=None)
                else:
                    line.shape = replace(line.shape, mentions=())
            elif (
                mention.heading
                or mention.in_prose
                or self._finder.famous_kind(mention.name)
                or self._follows_heading(at)
            ):
                continue
            elif (
                (
                    self._is_told
                    and not mention.count
                    and below
                    and ((line.after_gap and openers > 1) or self._is_indented(at + 1))
                )
                or (is_marked_out and (adds_up or not mention.count))
                or (adds_up and self._is_told and (differs or mention.copies > 3))
            ):
                stated = mention.copies if mention.count else None
                line.role = Role.HEADING
                line.shape = replace(
                    line.shape,
                    mentions=(),
                    heading=MINOR,
                    stated=stated,
                    asides=(mention.name, mention.remark),
                )

    def _is_indented(self, at: int) -> bool:
        return self.lines[at].typed[:1].isspace() and not self.lines[at - 1].typed[:1].isspace()

    def _stated_over(self, at: int) -> int | None:
        counts = [token.count.value for token in counts_in(self.lines[at].text) if token.count]
        is_sum = len(counts) == 1 and counts[0] == sum(mention.copies for mention in self._cards_below(at))
        return counts[0] if is_sum and not speaks_of_change(self.lines[at].text) else None

    def _has_heading_styled_like(self, line: Line) -> bool:
        return any(
            other is not line
            and other.role is Role.HEADING
            and other.shape.stated is not None
            and not other.shape.mentions
            for other in self.lines[:200]
        )

    def _follows_heading(self, at: int) -> bool:
        heading = self.lines[at - 1].shape.heading if at and self.lines[at - 1].role is Role.HEADING else None
        return bool(heading and heading.kind in self._game.set_aside)

    def _first_mark(self, at: int) -> str:
        return self.lines[at].text[:1] if at < len(self.lines) else ""

    def _cards_below(self, at: int) -> list[Mention]:
        below: list[Mention] = []
        for line in self.lines[at + 1 : at + 60]:
            is_new_heading = line.shape.is_decorated and line.text[0] == self.lines[at].text[0]
            is_unnumbered = self._is_told and not any(
                mention.is_identified for mention in line.shape.mentions
            )
            if line.role is not Role.CARD or (below and (line.after_gap or is_new_heading)) or is_unnumbered:
                break
            below += line.shape.mentions
        return below

    def _is_anchor(self, line: Line, block: Sequence[Line], before: Line | None) -> bool:
        """Whether the line is surely one of the list."""
        mentions = line.shape.mentions
        if line.is_ruled or line.shape.is_row or self._is_run(mentions):
            return True
        plain = [mention for mention in mentions if not mention.in_prose]
        if any(mention.is_identified or (mention.heading and mention.heading.kind) for mention in plain):
            return True
        if any(mention.count and _LIKE_A_NUMBER.fullmatch(mention.name) for mention in plain):
            return True  # perhaps another game's
        if self._is_told:
            return False
        has_company = (
            len(block) > 1
            or sum(bool(each.count) for each in plain) > 1
            or bool(before and before.role in _FRAMES)
        )
        return any(
            self._finder.famous_kind(mention.name)
            or (
                mention.count and (mention.count.form is Form.MARKED or (self._fits(mention) and has_company))
            )
            for mention in plain
        )

    def _is_run(self, mentions: Sequence[Mention]) -> bool:
        counted = sum(bool(mention.count) and not self._is_total(mention) for mention in mentions)
        if (
            len(mentions) > 4
            and sum(self._shapes.headings.ends_in_slot(mention.name) for mention in mentions) > 1
        ):
            return True
        return counted >= _RUN or (counted == _RUN - 1 and any(map(self._is_apart, mentions)))

    def _fits(self, mention: Mention) -> bool:
        is_small = mention.copies <= min(self._game.most, 60)
        return bool(mention.count and mention.count.style == self._style and self._in_style > 1 and is_small)

    def _take(self, line: Line, place: _Place, is_anchor: bool) -> None:
        asides = list(line.shape.asides)
        is_run = self._is_run(line.shape.mentions)
        for sentence, group in groupby(line.shape.mentions, lambda mention: mention.sentence):
            mentions = list(group)
            judged = [self._judge(line, mention, mentions, place, is_anchor, is_run) for mention in mentions]
            line.items += [self._item(line, *each) for each in judged if each]
            is_taken = [bool(each and each[1] is not Belief.UNLIKELY) for each in judged]
            if not any(is_taken):
                asides = [aside for aside in asides if aside not in sentence] + [sentence or line.shape.text]
            else:
                asides += [
                    mention.ref for mention, taken in zip(mentions, is_taken, strict=True) if not taken
                ]
        line.asides = [] if line.is_ruled else asides
        if all(item.belief is Belief.UNLIKELY for item in line.items):
            line.role = Role.CHATTER

    def _item(self, line: Line, mention: Mention, belief: Belief) -> Item:
        """Where single copies are written as such, a name that has no count is never sure."""
        is_vouched = (
            mention.count or mention.fault or mention.heading or mention.is_identified or line.is_ruled
        )
        if belief is Belief.SURE and self._writes_ones and not is_vouched and not self._is_apart(mention):
            is_special = self._heading_above(line) in self._game.set_aside
            belief = (
                belief if is_special or self._shapes.headings.ends_in_slot(mention.name) else Belief.LIKELY
            )
        return Item(line.number, mention, belief=belief, is_ruled=line.is_ruled)

    def _judge(
        self,
        line: Line,
        mention: Mention,
        sentence: Sequence[Mention],
        place: _Place,
        is_anchor: bool,
        is_run: bool,
    ) -> tuple[Mention, Belief] | None:
        """How far a mention is believed to be a card of the deck. None if it is only words."""
        if line.is_ruled or line.shape.is_row or mention.fault in ("too-long", "control-codes"):
            return mention, Belief.SURE
        if self._is_second_thought(line, mention):
            return None
        if mention.in_prose:
            belief = self._in_prose(line, mention, sentence, place, is_run)
            return (mention, belief) if belief else None
        if self._is_total(mention) and not mention.is_identified and self._counted_cards > _RUN:
            return None
        if mention.is_identified:
            return self._doubt_title(line, mention), Belief.SURE
        if (
            line.is_quoted
            and not (self._finder.famous_kind(mention.name) and not self._has_special)
            and self._quoted_cards < _RUN <= self._counted_cards - self._quoted_cards
            and self._listed[mention.ref] < 2
        ):
            return None  # the organizer's own words
        if line.is_signature and not (mention.count and mention.count.form is Form.MARKED):
            return None
        is_deck_name = (
            mention.heading == DECK
            and not mention.count
            and len(line.shape.mentions) == 1
            and self._has_counts
        )
        if is_deck_name and line is self._first_words() and not self._finder.famous_kind(mention.name):
            return replace(mention, heading=None), Belief.UNLIKELY
        if self._is_told:
            return self._unknown_among_told(line, mention, place)
        if self._finder.famous_kind(mention.name) or (mention.heading and not mention.is_stray):
            return mention, Belief.SURE
        if mention.count:
            return self._counted(line, mention, place, is_anchor)
        if any(each.count for each in line.shape.mentions):
            return self._countless_in_row(line, mention, sentence) if is_anchor else None
        return self._bare(line, mention, place)

    def _is_second_thought(self, line: Line, mention: Mention) -> bool:
        """Whether the words speak of a card that an earlier line gave: `OUT Drill 1`, `A→B`, 「Aを2枚に」."""
        sentence, is_run = mention.sentence or line.shape.text, self._is_run(line.shape.mentions)
        has_change = not mention.numbered and speaks_of_change(sentence)
        if not has_change and (is_run or not _SPOKEN_OF.search(sentence)):
            return False
        earlier = Words(ref for ref, number in self._first_lines.items() if number < line.number)
        if any(_SPOKEN_OF.match(sentence, end) for _, end in earlier.spans(sentence)):
            return self._has_counts
        is_counted = bool(mention.count and mention.count.form is not Form.SPELT) or is_run
        names_one = earlier.within(mention.name if is_counted else sentence)
        return has_change and names_one and speaks_of_change(earlier.blanked(sentence))

    def _in_prose(
        self, line: Line, mention: Mention, sentence: Sequence[Mention], place: _Place, is_run: bool
    ) -> Belief | None:
        count = mention.count
        is_sure_count = bool(count and (count.form is Form.MARKED or mention.is_identified))
        if self._is_told and not mention.is_identified:
            return (
                Belief.SURE
                if is_sure_count and self._is_run(sentence) and not self._is_total(mention)
                else None
            )
        if self._is_total(mention) and not mention.is_identified:
            return None
        is_spoken_special = (
            self._is_apart(mention)
            and not mention.is_identified
            and not self._finder.famous_kind(mention.name)
        )
        if is_spoken_special and (self._has_special or not _PROPER_NAME.fullmatch(mention.name)):
            return None
        if self._is_run(sentence):
            if mention.is_stray and not self._shapes.headings.ends_in_slot(mention.name):
                return Belief.UNLIKELY
            has_parts = any(self._shapes.headings.ends_in_slot(each.name) for each in sentence)
            return Belief.SURE if is_sure_count or has_parts or mention.is_identified else Belief.LIKELY
        said = words("harmless").blanked(mention.sentence)
        is_still_listing = is_run and self._first_lines.get(mention.ref, line.number) == line.number
        if words("change", "undecided", "removal", "hedges").within(said) or (
            words("adjustment").within(said) and not (is_still_listing and words("addition").within(said))
        ):
            return None
        is_new = self._listed[mention.ref] == 0
        has_company = sum(bool(each.count) for each in sentence) > 1
        if self._is_apart(mention):
            if any(self._is_apart(each) and each.copies > 1 for each in sentence):
                return None  # "two gear cards, X and Y"
            has_kind = bool(mention.heading or self._shapes.headings.kinds_in(mention.sentence))
            return (
                Belief.SURE
                if is_new
                and (
                    has_kind
                    or is_run
                    or place.is_beside
                    or (self._finder.famous_kind(mention.name) and self._is_played(mention))
                )
                else None
            )
        if count and self._fits(mention) and place.card_above and place.card_below:
            return Belief.SURE
        is_among_cards = (
            is_run or place.is_beside or bool(mention.heading) or (has_company and self._counted_cards < _RUN)
        )
        if is_run and has_company and is_sure_count and is_new:
            return Belief.SURE
        return (
            Belief.LIKELY
            if is_new and count and (is_sure_count or (has_company and mention.heading)) and is_among_cards
            else None
        )

    def _is_played(self, mention: Mention) -> bool:
        return words("plays").within(mention.sentence)

    def _is_total(self, mention: Mention) -> bool:
        return mention.copies >= self._game.least - 2 > 4

    def _doubt_title(self, line: Line, mention: Mention) -> Mention:
        """A title such as "T2 rush" holds what would be a card on any other line."""
        card = mention.numbered
        if (
            not card
            or mention.count
            or not mention.name
            or mention.heading
            or line is not self._first_words()
        ):
            return mention
        is_sloppy = not card.catalogued and card.number[-self._game.digits :] not in line.text
        return (
            replace(mention, fault="title-or-card")
            if is_sloppy or words("deck_names").at_end(mention.name)
            else mention
        )

    def _first_words(self) -> Line | None:
        return next(
            (line for line in self.lines if line.role not in (Role.COMMENT, Role.ENVELOPE, Role.FIELD)), None
        )

    def _unknown_among_told(
        self, line: Line, mention: Mention, place: _Place
    ) -> tuple[Mention, Belief] | None:
        """A name that is no card's, in a list whose cards are known by number or name."""
        count = mention.count
        is_near = (
            place.is_beside
            or (place.is_headed and place.is_first)
            or any(each.is_identified for each in line.shape.mentions)
        )
        is_beside_cards = is_near
        is_near = is_near or (not line.shape.asides and line.number > self._first_told)
        if (
            count
            and is_near
            and not self._is_total(mention)
            and (count.form is Form.MARKED or self._fits(mention) or count.leads)
        ):
            return mention, Belief.SURE
        if count and count.form is Form.BARE and count.value <= _MOST_LIKELY_COPIES and is_beside_cards:
            return mention, Belief.SURE
        is_labelled = bool(mention.heading and mention.heading.kind) and not (
            self._is_apart(mention) and self._has_told_special
        )
        if is_labelled or (is_near and self._finder.close(mention.name)):
            return mention, Belief.SURE
        is_sole_card = (
            place.is_headed and len(place.block) == 1 and self._heading_above(line) in self._game.set_aside
        )
        is_between = place.card_above and place.card_below and not self._has_counts
        if is_sole_card or is_between:
            return mention, Belief.SURE
        is_only_a_name = (
            bare(line.shape.text) == mention.name and not line.shape.is_decorated and not line.is_stamped
        )
        return (mention, Belief.UNLIKELY) if is_only_a_name and is_beside_cards else None

    def _heading_above(self, line: Line) -> str:
        heading = self._above[line].shape.heading
        return heading.kind if heading else ""

    def _counted(
        self, line: Line, mention: Mention, place: _Place, is_anchor: bool
    ) -> tuple[Mention, Belief] | None:
        count = mention.count
        assert count
        is_alone = len(place.block) == 1 and len(line.shape.mentions) == 1 and not place.is_headed
        is_part = self._shapes.headings.ends_in_slot(mention.name)
        if (
            len(line.shape.mentions) == 1
            and line.shape.asides
            and words("topics").within(mention.sentence)
            and not is_part
        ):
            return mention, Belief.LIKELY  # one sentence of several
        if (
            mention.fault
            or count.form is Form.MARKED
            or (is_anchor and (self._fits(mention) or len(line.shape.mentions) > 1))
        ):
            if mention.fault and count.form is not Form.MARKED and not (place.is_beside or place.is_headed):
                return None
            return mention, Belief.LIKELY if is_alone and not is_part else Belief.SURE
        if (
            not (place.is_beside or place.is_headed or is_part or self._fits(mention))
            or mention.copies > self._game.most
        ):
            return mention, Belief.UNLIKELY
        is_same_side = bool(self._style and count.leads == self._style[1]) or self._in_style < 2
        if (mention.copies == 1 and count.form is not Form.GLUED) or (
            count.form is not Form.GLUED and (count.leads or (is_same_side and self._in_style > 1))
        ):
            return mention, Belief.SURE if is_part or (
                place.card_above and place.card_below
            ) else Belief.LIKELY
        if self._fits(mention):
            return mention, Belief.LIKELY
        return replace(mention, fault="digit-or-count"), Belief.SURE

    def _countless_in_row(
        self, line: Line, mention: Mention, sentence: Sequence[Mention]
    ) -> tuple[Mention, Belief] | None:
        if self._shapes.headings.ends_in_slot(mention.name):
            return mention, Belief.SURE
        if not any(each.count or each.heading for each in sentence) and words("greetings").within(
            mention.sentence
        ):
            return None
        if mention is sentence[0] and any(self._finder.famous_kind(each.name) for each in sentence[1:2]):
            return mention, Belief.UNLIKELY  # the player's name, before the gear card
        if not mention.is_stray:
            return mention, Belief.SURE if mention.heading or mention is not sentence[0] else Belief.LIKELY
        if len(line.shape.mentions) == 2 and len(sentence) == 2 and not mention.heading:
            return replace(mention, fault="several-cards"), Belief.SURE
        if len(sentence) == 1:
            is_inside = line.shape.mentions[0] is not mention is not line.shape.mentions[-1]
            return (
                (mention, Belief.UNLIKELY)
                if is_inside or (not self._writes_ones and bare(mention.sentence) == mention.name)
                else None
            )
        return mention, Belief.UNLIKELY if self._writes_ones else Belief.LIKELY

    def _is_ever_inside(self, mention: Mention) -> bool:
        """A speaker's name repeats too, but always above a message."""
        return mention.ref in self._inside

    def _bare(self, line: Line, mention: Mention, place: _Place) -> tuple[Mention, Belief] | None:
        """A name without a count, on a line that has none."""
        block, shape = place.block, line.shape
        others = [each for each in block[:50] if each is not line]
        is_list_line = (shape.ordinal is not None and len(block) > 1) or bool(
            shape.bullet and others and all(each.shape.bullet == shape.bullet for each in others[-2:])
        )
        in_company = place.is_beside or place.is_headed or len(block) > 1 or len(shape.mentions) > 1
        has_parts = any(self._shapes.headings.ends_in_slot(each.name) for each in shape.mentions)
        is_part = self._shapes.headings.ends_in_slot(mention.name)
        is_commentary = bool(shape.asides) and line.text.endswith("。") and not place.is_headed
        if (line.is_stamped or is_commentary) and self._writes_ones and not has_parts:
            return None
        if shape.bullet and self._has_counts and not has_parts and shape.bullet not in self._card_bullets:
            return mention, Belief.UNLIKELY  # `→ a note on the card above`, or `— Sam`
        is_spoken = bare(mention.sentence) != mention.name and words("trailers").within(mention.sentence)
        is_heading_words = self._shapes.headings.without_titles(mention.name) != mention.name or (
            self._writes_ones and words("deck_names").at_end(mention.name)
        )
        if (
            line is self._first_words()
            and not has_parts
            and ((is_spoken and self._has_special) or is_heading_words)
        ):
            return None
        if mention.is_stray and not is_part:
            is_lone_word = bare(mention.sentence) == mention.name == bare(line.shape.text)
            return (
                (mention, Belief.UNLIKELY) if is_lone_word and (place.is_beside or place.is_headed) else None
            )
        is_special = bool(place.is_headed and self._heading_above(line) in self._game.set_aside)
        if place.is_headed and place.is_first and self._writes_ones and not (is_special or has_parts):
            return mention, Belief.LIKELY
        if (
            (place.is_headed and place.is_first)
            or (has_parts and in_company)
            or (in_company and self._listed[mention.ref] > 1 and self._is_ever_inside(mention))
        ):
            return mention, Belief.SURE
        is_bare_list = not any(each.count for line in block for each in line.shape.mentions) and (
            place.is_headed
            or place.card_above
            or (sum(len(each.shape.mentions) for each in block) >= _RUN and not self._has_counts)
            or any(self._shapes.headings.ends_in_slot(each.shape.mentions[0].name) for each in block[:50])
        )
        # The last words of a message may be its signature, and the first its title.
        may_sign = (
            line is self._last_words
            and len(shape.mentions) == 1
            and not re.fullmatch("[ァ-ヶー]+", mention.name)
        )
        if is_list_line and (place.is_beside or is_bare_list):
            return mention, Belief.SURE
        if is_bare_list:
            if place.is_first and line is self._first_words() and len(shape.mentions) == 1:
                return mention, Belief.LIKELY
            return mention, Belief.LIKELY if may_sign else Belief.SURE
        if place.card_below and (place.card_above or place.is_headed) and not self._writes_ones:
            return mention, Belief.SURE
        if place.card_above:
            if not self._writes_ones and line.number < self._last_counted:
                return mention, Belief.SURE
            if self._omits_ones and not may_sign:
                return mention, Belief.LIKELY
            follows_sentence = self._above[line].text.endswith((".", "!", "。"))
            if may_sign and (self._writes_ones or follows_sentence) and not has_parts:
                return mention, Belief.UNLIKELY
            return replace(mention, fault="no-count"), Belief.SURE
        is_title = line is self._first_words() and not shape.is_decorated and not mention.remark
        if place.card_below or has_parts or is_title or (self._omits_ones and not may_sign):
            return mention, Belief.UNLIKELY
        return None


def find_cards(lines: Sequence[Line], shapes: ShapeReader) -> None:
    """Most lists hold only numbers and counts. Weighing their lines would cost a quarter of a large event's time."""
    if not all(map(_is_plain, lines)):
        _Layout(lines, shapes).find_cards()
        return
    for line in lines:
        line.items = [Item(line.number, mention, is_ruled=line.is_ruled) for mention in line.shape.mentions]


def _is_plain(line: Line) -> bool:
    shape = line.shape
    if shape.asides or line.role in (Role.CHATTER, Role.COUNT) or _SPOKEN_OF.search(line.text):
        return False
    return all(
        each.numbered and each.is_identified and each.count and not each.in_prose for each in shape.mentions
    )


def take_field_values(lines: Sequence[Line]) -> None:
    """A form's label on a line of its own has its answer on the next. So has a closing, as in `Best,`."""
    for label, line in pairwise(lines):
        is_open_field = label.role is Role.FIELD and not label.shape.text and not label.is_ruled
        is_closing = words("closings").fill(label.text) and not line.after_gap
        mentions = line.shape.mentions
        if (
            label.shape.is_decorated
            and words("total").fill(label.text)
            and line.role is Role.COUNT
            and line.shape.count
        ):
            label.role, line.role = Role.FIELD, Role.TOTAL
            label.shape, line.shape = (
                replace(label.shape, mentions=()),
                replace(line.shape, stated=line.shape.count.value),
            )
        elif (
            (is_open_field or is_closing)
            and line.role in (Role.CARD, Role.CHATTER, Role.COUNT)
            and not line.is_ruled
        ):
            is_list = any(
                each.is_identified or each.heading or (each.count and each.count.form is Form.MARKED)
                for each in mentions
            )
            if not is_list and not line.shape.heading:
                line.role = Role.FIELD if is_open_field else Role.CHATTER
                line.shape = replace(
                    line.shape,
                    mentions=(),
                    field=label.shape.field,
                    asides=(line.shape.text,),
                    is_decorated=False,
                )
