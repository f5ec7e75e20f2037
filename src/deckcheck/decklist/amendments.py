"""Doubts about the message as a whole: a change of mind, a second list, a card that is given again.

Each proposes the list that results, and none is ever applied unasked.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from deckcheck.decklist.asides import Aside, Reference
from deckcheck.decklist.inspection import Concern
from deckcheck.decklist.lines import Belief, Form, Item, Line, Mention, Role
from deckcheck.decklist.proposals import card_text, restated, silenced, without_comments
from deckcheck.decklist.prose import is_name, speaks_of_change
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.words import words
from deckcheck.model import Edits, Problem, say
from deckcheck.text import fold
from deckcheck.text.patterns import lazy

_CODES = dict.fromkeys((Concern.FURTHER_CARD, Concern.STRAY_COUNT, Concern.AFTERTHOUGHT), "unread-line")
_MOST_CONCERNS = 100
_SIGNS = ("+", "-", "*", "→", "⇒", "↑")  # before a card that came before, these mark a correction
# A name that only a sentence gives: a run of katakana and kanji, or of capitalized words.
_NEW_NAME = lazy(r"[ァ-ヶー㐀-鿿]{2,}(?=[をにへ]|[0-9×])|(?<=[a-z0-9] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_CLAUSE_END = lazy(r"[、。,.;!?]| and | but ")


@dataclass
class Amendments:
    problems: list[Problem] = field(default_factory=list)
    unsettled: set[Item] = field(default_factory=set)  # those whose copies may be fewer
    gain: int = 0  # the cards that the proposals would add to the deck's size


def _is_kept(aside: Aside, reference: Reference) -> bool:
    """「Aはそのまま」, "keep A"."""
    return bool(
        words("keeps").at_start(aside.text[reference.end :])
        or words("keeps").at_end(aside.text[: reference.start].rstrip())
    )


class Amender:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._lines = lines
        self._game = shapes.game
        self._finder = shapes.finder
        self._line_of = {
            item: line for line in lines for item in line.items if item.belief is not Belief.UNLIKELY
        }
        self._copies: dict[Item, int] = {}  # as proposed
        self._new: dict[Item, list[tuple[Mention, int]]] = {}  # by the item that they are to follow
        self._raised: list[tuple[Line, str, str]] = []  # a line, and its problem's code and message
        self._found = Amendments()

    def amend(self, concerns: Sequence[tuple[Aside, Concern]]) -> Amendments:
        if not self._drop_older_list():
            if not self._has_true_total():
                self._take_later_counts()
            self._compare_special_cards()
        for line in self._lines:
            if line.struck and not line.is_ruled and re.search(r"\d", line.struck):
                self._raise(line, "change-of-mind", [])
        for aside, concern in concerns[:_MOST_CONCERNS]:
            cards = [item for each in aside.references for item in each.items] + (
                [aside.beside] if aside.beside else []
            )
            own = (
                [item for item in aside.line.items if item in self._line_of]
                if aside.beside or concern is Concern.CHANGE
                else []
            )
            self._found.unsettled.update(own)
            is_about_size = bool(aside.counts) and all(
                token.count and token.count.value > 8 for token in aside.counts
            )
            is_only_more = concern is Concern.FURTHER_CARD or (
                concern is not Concern.CHANGE and is_about_size
            )
            self._raise(
                aside.line,
                concern.value,
                cards if cards or is_only_more else list(self._line_of),
                _CODES.get(concern),
            )
            if concern is not Concern.UNDECIDED or not aside.beside:
                self._propose(aside, concern)
        if self._raised:
            self._found.problems = [self._problem()]
        return self._found

    def _raise(self, line: Line, key: str, unsettled: Sequence[Item], code: str | None = None) -> None:
        self._found.unsettled.update(unsettled)
        if all(line is not other for other, _, _ in self._raised[-3:]):
            self._raised.append((line, code or key, key))

    def _is_apart(self, item: Item) -> bool:
        return item.kind in self._game.set_aside

    def _in_deck(self, item: Item) -> int:
        return 0 if item.zone in self._game.other_zones else item.mention.copies

    def _drop_older_list(self) -> bool:
        """A new list above a quoted one, or two whole lists in a row, of which the later is proposed."""
        items = [item for item in self._line_of if item.mention.copies and not item.is_ruled]
        quoted = [item for item in items if self._line_of[item].is_quoted]
        older: list[Item] = []
        if len(quoted) > 1 and not all(
            self._line_of[item].is_quoted or self._is_apart(item) for item in items
        ):
            older = quoted
        elif sum(map(self._in_deck, items)) >= 2 * self._game.least - 2 > 2:
            older = self._first_of_two(items)
        if older:
            self._copies |= dict.fromkeys(older, 0)
            self._raise(self._line_of[older[0]], "two-lists", list(self._line_of))
        return bool(older)

    def _first_of_two(self, items: Sequence[Item]) -> list[Item]:
        """The items before a break in the message, if they and those after it are each about a deck."""
        game, total, so_far = self._game, sum(map(self._in_deck, items)), 0
        apart = [at for at, item in enumerate(items) if self._is_apart(item)]
        passages = self._passages()
        for at, item in enumerate(items[:-1]):
            so_far += self._in_deck(item)
            is_break = passages[item] != passages[items[at + 1]]
            has_one_each = bool(apart) and apart[0] <= at < apart[-1]
            is_at_special = self._is_apart(item) or (
                self._is_apart(items[at + 1]) and at + 1 < len(items) - 1
            )
            is_break = is_break or (item.line != items[at + 1].line and is_at_special and has_one_each)
            if (
                is_break
                and min(so_far, total - so_far) >= game.least - 2
                and (has_one_each or total > game.most + 4)
            ):
                return list(items[: at + 1])
        return []

    def _passages(self) -> dict[Item, int]:
        """A number for each item, which rises wherever a gap or other text parts the cards."""
        passages: dict[Item, int] = {}
        number = 0
        for line in self._lines:
            if line.after_gap or line.role not in (Role.CARD, Role.COUNT, Role.COMMENT):
                number += 1
            passages |= dict.fromkeys(line.items, number)
        return passages

    def _has_true_total(self) -> bool:
        """A total under the last card shows that all the lines above it are meant."""
        last = max((item.line for item in self._line_of), default=0)
        size = sum(self._in_deck(item) for item in self._line_of if item.kind not in self._game.outside_size)
        return any(
            line.role is Role.TOTAL and line.number > last and line.shape.stated == size
            for line in self._lines
        )

    def _take_later_counts(self) -> None:
        """Repeated lines add up within one list. A card that comes again after it may be a correction."""
        first: dict[tuple[str, str], Item] = {}
        repeats = []
        for item in self._line_of:
            if item.card and not self._is_apart(item):
                earlier = first.setdefault((item.card.id, item.zone), item)
                repeats += [(earlier, item)] if earlier is not item else []
            elif item.doubt and item.mention.numbered and not item.is_ruled:  # `*3 C001, not 4`
                corrected = first.get((item.mention.numbered.id, item.zone))
                if corrected and corrected.line < item.line and speaks_of_change(item.mention.sentence):
                    self._raise(self._line_of[item], "given-again", [corrected, item], "two-lists")
        if not repeats:
            return
        passages, headed = self._passages(), self._headed_lines()
        new_cards = Counter(passages[item] for item in first.values())
        for earlier, item in repeats:
            earlier_line, line = self._line_of[earlier], self._line_of[item]
            if item.is_ruled or earlier.is_ruled or not item.mention.count or line.shape.is_row:
                continue
            goes_on = passages[item] == passages[earlier] or line in headed or new_cards[passages[item]] > 1
            is_signed = line.shape.bullet in _SIGNS and line.shape.bullet != earlier_line.shape.bullet
            is_spoken = (
                line is not earlier_line
                and bool(line.asides or line.text.endswith("。"))
                and len(line.items) == 1
            )
            if not goes_on or is_signed or is_spoken or line.is_quoted != earlier_line.is_quoted:
                self._copies |= {earlier: item.mention.copies, item: 0}
                self._raise(line, "given-again", [earlier, item], "two-lists")
                if len(self._raised) > _MOST_CONCERNS:
                    return

    def _headed_lines(self) -> set[Line]:
        """The lines in an unbroken run of cards under a heading."""
        headed, is_under_heading = set(), False
        for line in self._lines:
            if line.role in (Role.HEADING, Role.COUNT):
                is_under_heading = True
            elif line.role is Role.CHATTER or line.after_gap:
                is_under_heading = False
            if is_under_heading:
                headed.add(line)
        return headed

    def _compare_special_cards(self) -> None:
        """One trouble card in the list and another in the form's box, or given again further down."""
        apart = [item for item in self._line_of if item.card and self._is_apart(item) and not item.is_ruled]
        if len({item.card.id for item in apart if item.card}) != 2:
            return
        first, last = apart[0], apart[-1]
        boxed = next((item for item in apart if self._line_of[item].is_own_box), None)
        is_answer = (
            bool(self._line_of[last].shape.heading and last.mention.heading) and first.line != last.line
        )
        is_parted = any(
            first.line < item.line < last.line for item in self._line_of if not self._is_apart(item)
        )
        is_headed = all(item.section and item.section.kind == item.kind for item in (first, last))
        is_answer = is_answer or (is_parted and is_headed and first.section is not last.section)
        are_all_tagged = all(item.mention.heading for item in self._line_of) and all(
            len(line.items) == 1 for line in self._line_of.values()
        )
        are_listed_together = are_all_tagged or (bool(first.mention.heading) and last.line == first.line + 1)
        if boxed or (is_answer and not are_listed_together):
            kept = boxed or last
            self._copies |= {
                item: 0 for item in apart if item.card and kept.card and item.card.id != kept.card.id
            }
            self._raise(self._line_of[kept], "disagreement", apart)

    def _propose(self, aside: Aside, concern: Concern) -> None:
        if "?" in aside.text or words("keeps_all").within(aside.text):
            return
        references = [each for each in self._with_new_names(aside, concern) if not _is_kept(aside, each)]
        if aside.beside and not references:
            references = [Reference(0, 0, aside.beside.mention, [aside.beside])]
        elif not references and aside.counts and concern is Concern.CHANGE:  # "actually make that 2"
            above = [
                item for item in self._line_of if item.line <= aside.line.number and not self._is_apart(item)
            ]
            references = [Reference(0, 0, item.mention, [item]) for item in above[-1:]]
        if concern is Concern.UNDECIDED:
            has_special = any(map(self._is_apart, self._line_of))
            references = [each for each in references[:1] if not each.items and not has_special]
        distinct = list({each.mention.ref: each for each in reversed(references)}.values())[::-1]
        readings = [(each, *self._read_around(aside, each, references)) for each in distinct]
        if any(token.count and token.count.each for token in aside.counts):  # 「AとBを1枚ずつ減らします」
            readings = [(each, *readings[-1][1:]) for each in distinct]
        is_swap = (
            len(readings) == 2 and concern is Concern.CHANGE and not any(is_out for _, is_out, _ in readings)
        )
        taken = 0
        for at, (reference, is_out, count) in sorted(enumerate(readings), key=lambda each: not each[1][1]):
            item = reference.items[-1] if reference.items else None
            now = self._copies.get(item, item.mention.copies) if item else 0
            if is_out or (
                is_swap and at == 0 and item and not (count and readings[1][2] and readings[1][0].items)
            ):
                taken = min(now, count or now)
                self._set(reference, now - taken)
            elif (item and count and not taken and not words("addition").within(aside.text)) or (
                item and count and len(aside.counts) > 1 and len(readings) == 1
            ):
                self._set(reference, count)
            elif not item or taken or words("addition").within(aside.text):
                self._set(reference, now + (count or taken or 1))

    def _with_new_names(self, aside: Aside, concern: Concern) -> list[Reference]:
        references = list(aside.references)
        if self._game.trust_headings and concern in (Concern.CHANGE, Concern.STRAY_COUNT):
            for found in _NEW_NAME.finditer(aside.text):
                is_taken = any(each.start < found.end() and found.start() < each.end for each in references)
                is_word = words("change", "adjustment", "cards").within(found[0]) or (
                    re.search("[0-9]$", aside.text[: found.start()]) and not found[0].isascii()
                )
                if (
                    not is_taken
                    and not is_word
                    and is_name(found[0])
                    and fold(found[0]) not in self._game.kind_words
                ):
                    references.append(Reference(*found.span(), Mention(found[0]), ()))
        return sorted(references, key=lambda each: each.start)

    def _read_around(
        self, aside: Aside, reference: Reference, references: Sequence[Reference]
    ) -> tuple[bool, int]:
        """Whether the card is to go, and the count beside it or 0. Japanese says so after a card, English before."""
        text = aside.text
        start = max(
            [0, *(each.end for each in references if each.end <= reference.start and each is not reference)]
        )
        end = min(
            [
                len(text),
                *(each.start for each in references if each.start >= reference.end and each is not reference),
            ]
        )
        before = (
            _CLAUSE_END.split(text[start : reference.start])[-1]
            if len(references) > 1
            else text[: reference.start]
        )
        after = (
            _CLAUSE_END.split(text[reference.end : end])[0] if len(references) > 1 else text[reference.end :]
        )
        counts = [
            token
            for token in aside.counts
            if token.count and reference.start - len(before) <= token.start < reference.end + len(after)
            if token.start >= reference.end or (before.isascii() and token.end + 4 >= reference.start)
        ]
        denied = [
            token
            for token in counts
            if re.search("not $", text[: token.start]) or re.match("じゃな|ではな", text[token.end :])
        ]
        meant = [token.count for token in counts if token not in denied and token.count]
        is_signed = bool(meant) and meant[0].form is Form.ODD and counts[0].text.startswith("-")
        says_only = bool(meant) and words("only").within(text)
        cue = before if text.isascii() and (len(references) > 1 or words("removal").within(before)) else after
        is_out = is_signed or (words("removal").within(cue) and not denied and not says_only)
        return is_out, meant[-1].value if meant else 0

    def _set(self, reference: Reference, copies: int) -> None:
        if reference.items:
            self._copies[reference.items[-1]] = copies
            return
        if not copies:
            return
        mention = reference.mention
        kind = mention.numbered.kind if mention.numbered else self._finder.famous_kind(mention.name)
        alike = [item for item in self._line_of if self._is_apart(item) == (kind in self._game.set_aside)]
        if kind in self._game.set_aside:
            self._copies |= dict.fromkeys(alike, 0)
            self._found.unsettled.update(alike)
        changed = [item for item in alike if item in self._copies]
        if follows := (changed or alike or list(self._line_of))[-1:]:
            self._new.setdefault(follows[0], []).append((mention, copies))

    def _edits(self) -> Edits:
        """The lines whose cards change."""
        game, edits = self._game, dict[int, tuple[str, ...]]()
        # A card that a change takes out is shown with 0 copies, but those of an older list just go.
        shows_zeros = all(code != "two-lists" for _, code, _ in self._raised)
        touched = [item for item in self._line_of if item in self._copies or item in self._new]
        for line, items in groupby(touched, self._line_of.__getitem__):
            changed = {}
            for item in items:
                copies = self._copies.get(item, item.mention.copies)
                texts = [card_text(game, item.mention, copies, item.kind)] if copies or shows_zeros else []
                texts += [
                    card_text(game, new, count, self._finder.famous_kind(new.name))
                    for new, count in self._new.get(item, ())
                ]
                changed[item] = tuple(texts)
                if item.kind not in game.outside_size:
                    self._found.gain += (
                        copies - item.mention.copies + sum(count for _, count in self._new.get(item, ()))
                    )
            new = restated(game, line, changed)
            edits |= new if new[line.number] else {line.number: ()}
        return edits

    def _problem(self) -> Problem:
        """One problem holds all the changes, since two may touch the same line."""
        edits = dict(self._edits())
        first, code, key = self._raised[0]
        for line, _, _ in self._raised:
            if line.number not in edits:
                edits |= silenced(self._game, line)
        if any(texts and not texts[0].startswith("# ") for texts in edits.values()):
            edits = dict(without_comments(edits))
        numbers = tuple(sorted(edits))
        return Problem(
            code,
            "doubt",
            say(f"deck.{key}"),
            numbers,
            edits={n: edits[n] for n in numbers},
            cause_line=first.number,
        )
