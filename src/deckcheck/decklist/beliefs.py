"""How far each mention is believed to be a card of the deck, given its place and the list's style."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckcheck.decklist.headings import DECK
from deckcheck.decklist.lines import Belief, Form, Item, Line, Mention, Role
from deckcheck.decklist.prose import SPOKEN_OF, bare, speaks_of_change
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.style import RUN, Style, is_capitalized
from deckcheck.decklist.words import Words, words
from deckcheck.text.patterns import lazy

_MOST_LIKELY_COPIES = 4
_FULL_NAME = lazy(r"[一-鿿々]{1,3} (?:[一-鿿々]{1,3}|[ぁ-ゖ]{2,4})")
_CASUAL = lazy(r"[ぁ-ゖ~] [^\0-\x7f]|[~\U0001f300-\U0001faff]$")  # several words, a drawl or an emoji
_PROPER_NAME = lazy(r"[^ぁ-ゖ\0-\x7f]{2}.*|[ぁ-ゖー]{5,}|(?:the )?[A-Z].*|[a-z]+ [a-z]+")


@dataclass(frozen=True)
class Place:
    """Where a line stands among the cards of its block."""

    is_headed: bool  # the block follows a heading
    is_first: bool
    card_above: bool
    card_below: bool
    block: Sequence[Line]

    @property
    def is_beside(self) -> bool:
        return self.card_above or self.card_below


def _is_unlike_its_row(line: Line, mention: Mention) -> bool:
    """A single copy in lower case, among capitalized names, may be a piece of the sentence."""
    if (
        mention.is_identified
        or mention.copies != 1
        or not any(word.islower() for word in mention.name.split()[-1:])
    ):
        return False
    return sum(each.name.istitle() for each in line.shape.mentions) > 2


def _is_in_lower_case(line: Line, mention: Mention) -> bool:
    """As "No brakes" is, on a line whose counted cards are all capitalized."""
    names = [each.name for each in line.shape.mentions if each.count]
    has_small_word = any(word.islower() for word in mention.name.split()[1:])
    return (
        has_small_word
        and len(names) > 1
        and all(name[:1].isupper() and name.split()[-1].istitle() for name in names)
    )


def _are_numbered(lines: Sequence[Line]) -> bool:
    """All but the gear card's."""
    return sum(line.shape.ordinal is not None for line in lines) >= max(len(lines) - 2, RUN + 1)


class Beliefs:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader, style: Style) -> None:
        self._style = style
        self._shapes = shapes
        self._finder = shapes.finder
        self._game = shapes.game
        self._is_special = shapes.sentences.is_special
        self._above = dict(zip(lines, [*lines[:1], *lines], strict=False))  # the first line has itself
        own_words = (line for line in lines if line.role not in (Role.COMMENT, Role.ENVELOPE, Role.FIELD))
        self._first_words = next(own_words, None)
        self._last_words = next((line for line in reversed(lines) if line.role is not Role.ENVELOPE), None)

    def item(self, line: Line, mention: Mention, belief: Belief) -> Item:
        """Where single copies are written as such, a name that has no count is never sure."""
        is_vouched = (
            mention.count or mention.fault or mention.heading or mention.is_identified or line.is_ruled
        )
        if (
            belief is Belief.SURE
            and self._style.writes_ones
            and not is_vouched
            and not self._is_special(mention)
        ):
            is_special = self._heading_above(line) in self._game.set_aside
            belief = (
                belief if is_special or self._shapes.headings.ends_in_slot(mention.name) else Belief.LIKELY
            )
        is_spelt = bool(mention.count and mention.count.form is Form.SPELT)
        if is_spelt and mention.in_prose and mention.name.islower() and _is_unlike_its_row(line, mention):
            belief = belief if line.is_ruled else Belief.UNLIKELY  # "I only own one of anything"
        is_odd = (
            _is_unlike_its_row(line, mention)
            or self._lacks_its_label(mention)
            or self._is_said(line, mention)
        )
        if belief is Belief.SURE and not line.is_ruled and is_odd:
            belief = Belief.LIKELY
        return Item(line.number, mention, belief=belief, is_ruled=line.is_ruled)

    def _is_said(self, line: Line, mention: Mention) -> bool:
        """A name in a sentence may be no card if it alone lacks a count or capitals: 「ほかは英語版です」."""
        if mention.is_identified or self._is_special(mention):
            return False
        if mention.count:
            return mention.in_prose and self._style.capitalizes and not is_capitalized(mention.name)
        if self._shapes.headings.ends_in_slot(mention.name):
            return False
        row = line.shape.mentions
        if sum(bool(each.count) for each in row) >= RUN:
            return bool(line.shape.asides) or any(each.remark for each in row)
        is_spoken = words("trailers").at_end(bare(mention.sentence)) or words("topics").within(
            mention.sentence
        )
        return self._style.counted_cards > RUN and bool(is_spoken)

    def _lacks_its_label(self, mention: Mention) -> bool:
        """Where each line of a form says what its cards are, one that does not may answer another question."""
        is_vouched = mention.heading or mention.is_identified or self._is_special(mention)
        return self._style.unlabelled_cards == 1 and not is_vouched

    def judge(
        self,
        line: Line,
        mention: Mention,
        sentence: Sequence[Mention],
        place: Place,
        is_anchor: bool,
        is_run: bool,
    ) -> tuple[Mention, Belief] | None:
        """How far a mention is believed to be a card of the deck. None if it is only words."""
        if line.is_ruled or line.shape.is_row or mention.fault in ("too-long", "control-codes"):
            return mention, Belief.SURE
        if self._is_second_thought(line, mention) or self._is_sign_off(line, mention):
            return None
        if self._is_players_name(line, mention) or self._is_under_a_row(line, mention):
            return mention, Belief.UNLIKELY
        found = self._by_place(line, mention, sentence, place, is_anchor, is_run)
        return (mention, Belief.UNLIKELY) if found and self._is_piece_of_sentence(line, mention) else found

    def _by_place(
        self,
        line: Line,
        mention: Mention,
        sentence: Sequence[Mention],
        place: Place,
        is_anchor: bool,
        is_run: bool,
    ) -> tuple[Mention, Belief] | None:
        is_headline = (
            line is self._first_words and self._shapes.headings.without_titles(line.text) != line.text
        )
        is_unknown = self._shapes.sentences.needs_count(mention) and not mention.is_identified
        if is_headline and is_unknown and len(line.shape.mentions) == 1:
            return None
        if mention.in_prose:
            belief = self._in_prose(line, mention, sentence, place, is_run)
            return (mention, belief) if belief else None
        if self._style.is_total(mention) and not mention.is_identified and self._style.counted_cards > RUN:
            return None
        if mention.is_identified:
            return self._doubt_title(line, mention), Belief.SURE
        if (
            line.is_quoted
            and not (self._finder.famous_kind(mention.name) and not self._style.has_special)
            and self._style.quoted_cards < RUN <= self._style.counted_cards - self._style.quoted_cards
            and self._style.listed[mention.ref] < 2
        ):
            return None  # the organizer's own words
        if line.is_signature and not (mention.count and mention.count.form is Form.MARKED):
            return None
        is_deck_name = (
            mention.heading == DECK
            and not mention.count
            and len(line.shape.mentions) == 1
            and self._style.has_counts
        )
        if is_deck_name and line is self._first_words and not self._finder.famous_kind(mention.name):
            return replace(mention, heading=None), Belief.UNLIKELY
        if self._style.is_told:
            return self._unknown_among_told(line, mention, place)
        if self._finder.famous_kind(mention.name) or (mention.heading and not mention.is_stray):
            return mention, Belief.SURE
        if mention.count:
            return self._counted(line, mention, place, is_anchor)
        if any(each.count for each in line.shape.mentions):
            return self._countless_in_row(line, mention, sentence) if is_anchor else None
        return self._bare(line, mention, place)

    def _is_sign_off(self, line: Line, mention: Mention) -> bool:
        """`Yours, Sam`, or a Japanese family name and given name, as the last words."""
        if line is not self._last_words or mention.count or mention.is_identified or mention.heading:
            return False
        if words("endings_alone").fill(bare(line.text)):
            return True
        if "://" in line.text:
            return True
        is_unlike_a_card = words("trailers").at_end(bare(line.text)) or _CASUAL.search(line.text)
        if is_unlike_a_card and self._style.counted_cards > RUN and self._is_only_words(line):
            return True
        closing, comma, _ = line.text.partition(",")
        is_name = bool(_FULL_NAME.fullmatch(line.text)) and not self._shapes.headings.ends_in_slot(line.text)
        return is_name or bool(comma and words("closings").fill(closing))

    def _is_only_words(self, line: Line) -> bool:
        """Whether it has one mention, no bullet, and nothing of a part or a gear card."""
        (mention, *others), headings = line.shape.mentions, self._shapes.headings
        is_card = self._is_special(mention) or headings.slots_in(line.text)
        return not (others or is_card or line.shape.bullet or words("leaders").at_start(line.text))

    def _is_piece_of_sentence(self, line: Line, mention: Mention) -> bool:
        """As `since` is in "up since 4", among capitalized names, or the verb in 「2枚入れとるけえ」."""
        if (
            mention.is_identified
            or self._is_special(mention)
            or self._shapes.headings.ends_in_slot(mention.name)
        ):
            return False
        if not mention.count:
            return f"枚{mention.name}" in mention.sentence and bool(re.search("[ぁ-ゖ]$", mention.name))
        has_words = bool(line.shape.asides or mention.remark) and mention.count.form is not Form.MARKED
        is_lower = mention.name.isascii() and not is_capitalized(mention.name)
        if is_lower and mention.name.split()[0].istitle() and mention.count.leads:
            return False  # a card, with the next words run into its name
        return has_words and is_lower and self._style.capitalizes and not self._style.is_told

    def _is_under_a_row(self, line: Line, mention: Mention) -> bool:
        """Where the cards stand in a row, a last line with one name is rather a signature."""
        has_own_count = bool(mention.count and not mention.count.each)
        is_card = has_own_count or mention.is_identified or mention.heading or self._is_special(mention)
        is_alone = line is self._last_words and len(line.shape.mentions) == 1 and not self._style.is_told
        is_under_row = len(self._above[line].shape.mentions) > RUN and not mention.in_prose
        return is_alone and is_under_row and not (is_card or self._shapes.headings.ends_in_slot(mention.name))

    def _is_players_name(self, line: Line, mention: Mention) -> bool:
        """A row of counted cards may start with the player's name, and then the gear card."""
        first, *others = line.shape.mentions
        if mention is not first or not any(each.count for each in others) or not self._is_special(others[0]):
            return False
        is_card = mention.count or mention.is_identified or self._is_special(mention)
        return not is_card and not self._shapes.headings.ends_in_slot(mention.name)

    def _is_second_thought(self, line: Line, mention: Mention) -> bool:
        """Whether the words speak of a card that an earlier line gave: `OUT Drill 1`, `A→B`, 「Aを2枚に」."""
        sentence, is_run = mention.sentence or line.shape.text, self._style.is_run(line.shape.mentions)
        has_change = not mention.numbered and speaks_of_change(sentence)
        if not has_change and (is_run or not SPOKEN_OF.search(sentence)):
            return False
        earlier = Words(ref for ref, number in self._style.first_lines.items() if number < line.number)
        if any(SPOKEN_OF.match(sentence, end) for _, end in earlier.spans(sentence)):
            return self._style.has_counts
        is_counted = bool(mention.count and mention.count.form is not Form.SPELT) or is_run
        names_one = earlier.within(mention.name if is_counted else sentence)
        return has_change and names_one and speaks_of_change(earlier.blanked(sentence))

    def _in_prose(
        self, line: Line, mention: Mention, sentence: Sequence[Mention], place: Place, is_run: bool
    ) -> Belief | None:
        count = mention.count
        is_plainly_named = mention.is_identified or bool(count and count.leads and mention.name.istitle())
        is_sure_count = bool(count and (count.form is Form.MARKED or is_plainly_named))
        if self._style.is_told and not mention.is_identified:
            return (
                Belief.SURE
                if is_sure_count and self._style.is_run(sentence) and not self._style.is_total(mention)
                else None
            )
        if self._style.is_total(mention) and not mention.is_identified:
            return None
        is_spoken_special = (
            self._is_special(mention)
            and not mention.is_identified
            and not self._finder.famous_kind(mention.name)
        )
        if is_spoken_special and (self._style.has_special or not _PROPER_NAME.fullmatch(mention.name)):
            return None
        if self._style.is_run(sentence):
            if mention.is_stray and not self._shapes.headings.ends_in_slot(mention.name):
                return Belief.UNLIKELY
            has_parts = any(self._shapes.headings.ends_in_slot(each.name) for each in sentence)
            return Belief.SURE if is_sure_count or has_parts or mention.is_identified else Belief.LIKELY
        said = words("harmless").blanked(mention.sentence)
        is_still_listing = is_run and self._style.first_lines.get(mention.ref, line.number) == line.number
        if words("change", "undecided", "removal", "hedges").within(said) or (
            words("adjustment").within(said) and not (is_still_listing and words("addition").within(said))
        ):
            return None
        is_new = self._style.listed[mention.ref] == 0
        has_company = sum(bool(each.count) for each in sentence) > 1
        if self._is_special(mention):
            if any(self._is_special(each) and each.copies > 1 for each in sentence):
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
        if count and self._style.fits(mention) and place.card_above and place.card_below:
            return Belief.SURE
        is_among_cards = (
            is_run
            or place.is_beside
            or bool(mention.heading)
            or (has_company and self._style.counted_cards < RUN)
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

    def _doubt_title(self, line: Line, mention: Mention) -> Mention:
        """A title such as "T2 rush" holds what would be a card on any other line."""
        card = mention.numbered
        if not card or mention.count or not mention.name or mention.heading or line is not self._first_words:
            return mention
        is_sloppy = not card.catalogued and card.number[-self._game.digits :] not in line.text
        return (
            replace(mention, fault="title-or-card")
            if is_sloppy or words("deck_names").at_end(mention.name)
            else mention
        )

    def _unknown_among_told(
        self, line: Line, mention: Mention, place: Place
    ) -> tuple[Mention, Belief] | None:
        """A name that is no card's, in a list whose cards are known by number or name."""
        count = mention.count
        is_near = (
            place.is_beside
            or (place.is_headed and place.is_first)
            or any(each.is_identified for each in line.shape.mentions)
        )
        is_beside_cards = is_near
        is_near = is_near or (not line.shape.asides and line.number > self._style.first_told)
        if (
            count
            and is_near
            and not self._style.is_total(mention)
            and (count.form is Form.MARKED or self._style.fits(mention) or count.leads)
        ):
            return mention, Belief.SURE
        if count and count.form is Form.BARE and count.value <= _MOST_LIKELY_COPIES and is_beside_cards:
            return mention, Belief.SURE
        is_labelled = bool(mention.heading and mention.heading.kind) and not (
            self._is_special(mention) and self._style.has_told_special
        )
        if is_labelled or (is_near and self._finder.close(mention.name)):
            return mention, Belief.SURE
        is_sole_card = (
            place.is_headed and len(place.block) == 1 and self._heading_above(line) in self._game.set_aside
        )
        is_between = place.card_above and place.card_below and not self._style.has_counts
        if is_sole_card or is_between:
            return mention, Belief.SURE
        is_only_a_name = (
            bare(line.shape.text) == mention.name and not line.shape.is_decorated and not line.is_stamped
        )
        return (mention, Belief.UNLIKELY) if is_only_a_name and is_beside_cards else None

    def _is_apart_from_list(self, line: Line, has_parts: bool) -> bool:
        """Whether the list begins further down, with its gear card."""
        first_card = next(
            (each for each in self._above if each.number > line.number and each.shape.mentions), line
        )
        return not has_parts and any(
            each.heading and self._is_special(each) for each in first_card.shape.mentions
        )

    def _heading_above(self, line: Line) -> str:
        heading = self._above[line].shape.heading
        return heading.kind if heading else ""

    def _counted(
        self, line: Line, mention: Mention, place: Place, is_anchor: bool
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
            or (is_anchor and (self._style.fits(mention) or len(line.shape.mentions) > 1))
        ):
            if mention.fault and count.form is not Form.MARKED and not (place.is_beside or place.is_headed):
                return None
            return mention, Belief.LIKELY if is_alone and not is_part else Belief.SURE
        if (
            not (place.is_beside or place.is_headed or is_part or self._style.fits(mention))
            or mention.copies > self._game.most
        ):
            return mention, Belief.UNLIKELY
        is_same_side = (
            bool(self._style.count_style and count.leads == self._style.count_style[1])
            or self._style.cards_in_style < 2
        )
        if (mention.copies == 1 and count.form is not Form.GLUED) or (
            count.form is not Form.GLUED
            and (count.leads or (is_same_side and self._style.cards_in_style > 1))
        ):
            return mention, Belief.SURE if is_part or (
                place.card_above and place.card_below
            ) else Belief.LIKELY
        if self._style.fits(mention):
            return mention, Belief.LIKELY
        is_unlike = line.shape.bullet not in self._style.card_bullets
        is_remark = (is_unlike or line.text.endswith(("。", "!")) or line.shape.asides) and not is_part
        if is_remark and self._style.count_style == (True, False) and self._style.cards_in_style > 2:
            return mention, Belief.UNLIKELY  # 「目標ベスト4！」 under lines that all end in ×N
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
        is_apart = mention.name.islower() or not any(each.count or each.heading for each in sentence)
        if is_apart and _is_in_lower_case(line, mention):
            return mention, Belief.UNLIKELY
        is_address = len(sentence) < RUN and not any(
            each.count or each.heading or self._is_special(each) for each in sentence
        )
        if is_address and not mention.is_stray:  # "Howdy, Sam here."
            return mention, Belief.UNLIKELY
        if not mention.is_stray:
            return mention, Belief.SURE if mention.heading or mention is not sentence[0] else Belief.LIKELY
        if len(line.shape.mentions) == 2 and len(sentence) == 2 and not mention.heading:
            return replace(mention, fault="several-cards"), Belief.SURE
        if len(sentence) == 1:
            is_inside = line.shape.mentions[0] is not mention is not line.shape.mentions[-1]
            return (
                (mention, Belief.UNLIKELY)
                if is_inside or (not self._style.writes_ones and bare(mention.sentence) == mention.name)
                else None
            )
        return mention, Belief.UNLIKELY if self._style.writes_ones else Belief.LIKELY

    def _bare(self, line: Line, mention: Mention, place: Place) -> tuple[Mention, Belief] | None:
        """A name without a count, on a line that has none."""
        block, shape = place.block, line.shape
        others = [each for each in block[:50] if each is not line]
        is_list_line = (shape.ordinal is not None and len(block) > 1) or bool(
            shape.bullet and others and all(each.shape.bullet == shape.bullet for each in others[-2:])
        )
        if shape.ordinal is None and line in (self._first_words, self._last_words) and _are_numbered(others):
            return mention, Belief.UNLIKELY
        in_company = place.is_beside or place.is_headed or len(block) > 1 or len(shape.mentions) > 1
        has_parts = any(self._shapes.headings.ends_in_slot(each.name) for each in shape.mentions)
        is_part = self._shapes.headings.ends_in_slot(mention.name)
        is_commentary = bool(shape.asides) and line.text.endswith("。") and not place.is_headed
        if (line.is_stamped or is_commentary) and self._style.writes_ones and not has_parts:
            return None
        if (
            shape.bullet
            and self._style.has_counts
            and not has_parts
            and shape.bullet not in self._style.card_bullets
        ):
            return mention, Belief.UNLIKELY  # `→ a note on the card above`, or `— Sam`
        if (
            line is self._first_words
            and self._style.counted_cards >= RUN
            and self._is_apart_from_list(line, has_parts)
        ):
            return None
        if line is self._last_words and not has_parts and words("greetings", "cheers").within(line.text):
            return None
        is_spoken = bare(mention.sentence) != mention.name and words("trailers").within(mention.sentence)
        is_heading_words = self._shapes.headings.without_titles(mention.name) != mention.name or (
            self._style.writes_ones and words("deck_names").at_end(mention.name)
        )
        if (
            line is self._first_words
            and not has_parts
            and ((is_spoken and self._style.has_special) or is_heading_words)
        ):
            return None
        if mention.is_stray and not is_part:
            is_lone_word = bare(mention.sentence) == mention.name == bare(line.shape.text)
            return (
                (mention, Belief.UNLIKELY) if is_lone_word and (place.is_beside or place.is_headed) else None
            )
        is_special = bool(place.is_headed and self._heading_above(line) in self._game.set_aside)
        if place.is_headed and place.is_first and self._style.writes_ones and not (is_special or has_parts):
            return mention, Belief.LIKELY
        if (
            (place.is_headed and place.is_first)
            or (has_parts and in_company)
            or (in_company and self._style.listed[mention.ref] > 1 and mention.ref in self._style.inside)
        ):
            return mention, Belief.SURE
        is_bare_list = not any(each.count for line in block for each in line.shape.mentions) and (
            place.is_headed
            or place.card_above
            or (sum(len(each.shape.mentions) for each in block) >= RUN and not self._style.has_counts)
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
            if place.is_first and line is self._first_words and len(shape.mentions) == 1:
                return mention, Belief.LIKELY
            return mention, Belief.LIKELY if may_sign else Belief.SURE
        if place.card_below and (place.card_above or place.is_headed) and not self._style.writes_ones:
            return mention, Belief.SURE
        if place.card_above:
            if not self._style.writes_ones and line.number < self._style.last_counted:
                return mention, Belief.SURE
            if self._style.omits_ones and not may_sign:
                return mention, Belief.LIKELY
            follows_sentence = self._above[line].text.endswith((".", "!", "。"))
            if may_sign and (self._style.writes_ones or follows_sentence) and not has_parts:
                return mention, Belief.UNLIKELY
            return replace(mention, fault="no-count"), Belief.SURE
        is_title = line is self._first_words and not shape.is_decorated and not mention.remark
        if place.card_below or has_parts or is_title or (self._style.omits_ones and not may_sign):
            return mention, Belief.UNLIKELY
        return None
