"""Inspects all text that was set aside. It is harmless only without a further card, a count or a word of change."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from deckcheck.decklist.asides import Aside, Asides, Reference
from deckcheck.decklist.lines import Count, Form, Item, Line, Role
from deckcheck.decklist.prose import ARROW, bare, is_name, without_joining_words
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.style import RUN
from deckcheck.decklist.tokens import Token
from deckcheck.decklist.words import words
from deckcheck.model import NO_LIMIT
from deckcheck.text.patterns import lazy

_ENDS_IN_A_NAME = lazy(r"[:、, ](?:[A-Z][a-z]+ [A-Z][a-z]+|[ァ-ヶー]{4,})$|: ?[^\s:]+$")
_LABELLED = lazy(r"[^:]{1,20}?(?::| - ) *(.+)")
_NAME_AFTER_COLON = lazy(r": [A-Z][a-z]+ [A-Z][a-z]+")
_NAME_INSIDE = lazy(r"(?<=[a-z] )[A-Z][a-z]+|[ァ-ヶー]{4,}")


class Concern(Enum):
    """The values are the keys of the messages."""

    CHANGE = "change-of-mind"
    UNDECIDED = "undecided"
    FURTHER_CARD = "further-card"
    STRAY_COUNT = "stray-count"
    AFTERTHOUGHT = "afterthought"


@dataclass
class Findings:
    concerns: list[tuple[Aside, Concern]] = field(default_factory=list)
    totals: list[tuple[Line, int]] = field(default_factory=list)  # deck sizes that a sentence states
    suspects: list[tuple[Line, str]] = field(
        default_factory=list
    )  # may hold a missing card of this kind, or of any


class Inspector:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._asides = Asides(lines, shapes)
        self._finder = shapes.finder
        self._headings = shapes.headings
        self._game = shapes.game
        self._lines = lines
        items = self._asides.items
        first_card = min((item.line for item in items if not self._asides.is_special(item)), default=0)
        self._first_card = 0 if self._is_answered(first_card) else first_card
        self._last_card = max((item.line for item in items), default=0)
        self._bare_names = {item.line for item in items if not (item.mention.count or item.mention.numbered)}
        stamps = (
            line.number for line in lines if line.role is Role.ENVELOPE and line.number > self._last_card
        )
        self._later_message = next(stamps, NO_LIMIT)

    def _is_answered(self, number: int) -> bool:
        """Whether the line is of an earlier message, so that the words above it came later."""
        above = [line for line in self._lines if line.number <= number]
        return bool(above) and (
            above[-1].is_quoted or any(words("earlier").within(line.text) for line in above)
        )

    def inspect(self) -> Findings:
        findings = Findings()
        for line in self._lines:  # the gear card may have been taken for a piece of another name
            if self._game.famous and any(
                self._finder.famous.within(item.mention.name) for item in line.items
            ):
                findings.suspects += [(line, kind) for kind in self._game.famous]
        for aside in self._asides:
            concern = (
                self._beside_card(aside, aside.beside) if aside.beside else self._on_its_own(aside, findings)
            )
            if concern:
                findings.concerns.append((aside, concern))
        return findings

    def _beside_card(self, aside: Aside, item: Item) -> Concern | None:
        text = _without_stress(aside, _without(aside, [each for each in aside.references if each.items]))
        if words("undecided", "hedges").within(text) and (
            words("undecided").within(text) or aside.counts or aside.references or len(text) < 16
        ):
            return Concern.UNDECIDED
        agrees = bool(aside.counts) and all(
            token.count and token.count.value == item.mention.copies for token in aside.counts
        )
        if agrees and words("only").within(text) and not aside.references:  # "only own 2"
            return None
        is_commentary = (
            len(text.split()) > 4
            and not aside.counts
            and not aside.references
            and not words("removal", "adjustment").within(text)
        )
        if (words("change").within(text) and not is_commentary) or (
            words("removal", "adjustment").within(text) and (len(bare(text)) < 20 or aside.counts)
        ):
            return Concern.CHANGE
        is_own_name = (
            self._asides.is_special(item) and not item.mention.numbered and len(aside.references) == 1
        )  # Gaiki (鎧輝)
        is_rival = words("rivals").within(text) and not any(
            each.mention.numbered for each in aside.references
        )
        if any(not each.items for each in aside.references) and not (is_own_name or is_rival):
            return Concern.FURTHER_CARD
        others = [count.value for count in _marked(aside) if count.value != item.mention.copies]
        is_some_of_them = words("finishes").within(text) and all(
            value < item.mention.copies for value in others
        )
        is_one_of_a_row = (
            any(value == 1 for value in others)
            and not aside.references
            and len(others) == 1
            and len(text) > 8
        )
        return Concern.STRAY_COUNT if others and not is_some_of_them and not is_one_of_a_row else None

    def _on_its_own(self, aside: Aside, findings: Findings) -> Concern | None:
        line, listed = aside.line, [each for each in aside.references if each.items]
        text = _without_stress(aside, _without(aside, listed))
        is_in_or_after = line.number >= self._first_card and not self._leads_in(aside)
        is_about_things = _is_about_things(text)
        counts = [] if is_about_things else self._unexplained(aside, findings)
        kinds = [kind for kind in self._headings.kinds_in(text) if kind in self._game.set_aside]
        numbered = [each for each in aside.references if each.mention.numbered]
        is_about_size = any(
            token.count and token.count.value > 8 and token.count.form is not Form.ODD
            for token in aside.counts
        )
        is_about_else = (
            is_about_things
            or (words("conditions").within(text) and not words("choices").within(text))
            or (is_about_size and not words("change").within(text))
        )
        if (
            line.role is Role.CHATTER
            and self._first_card < line.number <= self._last_card + 1
            and not line.after_gap
            and _may_count_a_card(aside)
        ):
            findings.suspects.append((line, ""))
        if line.role is Role.CHATTER and self._follows_a_bare_name(line):
            findings.suspects.append((line, ""))  # a card may be named like a sentence: 勝負はこれからだ
        if self._game.trust_headings and self._is_labelled_among_cards(line):
            findings.suspects += [(line, kind) for kind in ("", *self._game.set_aside)]
        if self._game.trust_headings and len(line.items) > 2 and _ENDS_IN_A_NAME.search(bare(text)):
            findings.suspects.append((line, ""))  # the first card of a row may have gone with its lead-in
        if line.role is Role.FIELD and ":" in text:  # two fields on one line
            findings.suspects += [(line, kind) for kind in kinds]
        if words("maybes").within(text) and _is_scrap(aside):
            return Concern.UNDECIDED
        if self._may_name_a_special(line, text, kinds):
            findings.suspects += [(line, kind) for kind in kinds or self._game.set_aside]
        if is_about_else and not aside.references and not counts:
            return None
        if (
            listed
            and counts
            and words("finishes").within(text)
            and not words("change", "removal").within(text)
        ):
            counts = [count for count in counts if count.value > _copies(listed)]  # 「C029のうち1枚に折れ」
        if not aside.references and line.number < self._last_card and words("draws").within(text):
            counts = [count for count in counts if count.value > 2]  # 「初手に1枚は欲しい」
        is_pointed = bool(
            numbered or (counts and listed) or ((counts or aside.references) and is_in_or_after)
        )
        speaks_of_list = is_pointed or (is_in_or_after and line.role is not Role.FIELD)
        if speaks_of_list and (
            words("change").within(text) or any(ARROW.match(text, each.end) for each in listed)
        ):
            return Concern.CHANGE
        if speaks_of_list and line.role is not Role.FIELD and _is_request(text):
            return Concern.CHANGE
        if (
            numbered and line.number > self._later_message
        ):  # a player who writes again about a card wants something
            return Concern.CHANGE
        has_figure = is_in_or_after and any(
            token.count and token.count.value < 5 and token.count.form is not Form.SPELT
            for token in aside.counts
        )
        is_adjusted = words("adjustment").within(text) and not (is_about_size and len(aside.counts) == 1)
        if is_adjusted and (is_pointed or (has_figure and line.role is Role.CHATTER)):
            return Concern.CHANGE
        is_open = words("undecided").within(text) and (
            is_pointed or (is_in_or_after and (kinds or self._speaks_of_deck(text)))
        )
        is_commentary = not counts and len(bare(text)) > 10 and len(listed) == len(aside.references)
        is_hedged = words("hedges").within(text) and (
            not is_commentary or words("removal", "addition").within(text)
        )
        if (
            is_open
            or (is_pointed and (is_hedged or _offers_a_choice(aside)))
            or (is_in_or_after and _hedges_a_count(aside))
        ):
            return Concern.UNDECIDED
        if is_pointed and (
            words("removal").within(text)
            or (words("addition").within(text) and (numbered or counts or aside.counts))
        ):
            return Concern.CHANGE
        if not is_about_things and self._may_amend(aside, text):
            return Concern.AFTERTHOUGHT
        is_about_a_rival = (
            not (numbered or aside.counts or kinds or line.items)
            and len(text) > 30
            and any(map(self._asides.is_special, self._asides.items))
        )
        if len(listed) < len(aside.references) and not is_about_a_rival:
            return Concern.FURTHER_CARD
        if counts and (is_in_or_after or listed):
            return Concern.STRAY_COUNT
        names_a_part = self._headings.ends_in_slot(bare(text)) and not kinds
        is_bare_row = sum(not item.mention.count for item in line.items) > RUN  # where any word may be a card
        has_a_name = names_a_part or (_is_scrap(aside) and (is_bare_row or _NAME_INSIDE.search(text)))
        may_name_a_card = self._game.trust_headings and has_a_name
        if line.items and ((aside.counts and not is_about_size) or may_name_a_card):  # lost in the sentence
            findings.suspects.append((line, ""))
        if (
            line.role is not Role.FIELD
            and not line.is_signature
            and not (kinds and words("absent").within(text))
        ):
            is_more = (
                is_in_or_after
                and (
                    words("addition", "promo").within(text)
                    or (words("adjustment").within(text) and len(text) < 30)
                )
                and not (line.shape.is_decorated or words("nothing").at_end(text))
                and not _opens_a_row(aside)
            )
            if counts or is_more or words("change").within(text):
                findings.suspects.append((line, ""))
        return None

    def _may_name_a_special(self, line: Line, text: str, kinds: Sequence[str]) -> bool:
        """Whether the words may hold the gear or trouble card, whatever else they are about."""
        if line.role is Role.FIELD or line.is_signature or (kinds and words("absent").within(text)):
            return False
        is_named_in_title = line.role is Role.TITLE and _NAME_AFTER_COLON.search(text)
        return bool(
            kinds or (self._game.famous and (is_named_in_title or self._asides.proper_names(text, 6)))
        )

    def _may_amend(self, aside: Aside, text: str) -> bool:
        """No list of words holds every way to take a card back. So under the list, only talk of play is harmless."""
        line = aside.line
        if line.number <= self._last_card or line.is_signature:
            return False
        text = self._headings.without_titles(text)
        speaks_of_card = (
            any(map(_is_to_one_card, aside.references))
            or (self._headings.slots_in(text) and not self._headings.kinds_in(text))
            or words("pointers").within(text)
            or any(token.count and text[: token.start].lower().endswith("that ") for token in aside.counts)
        )
        is_sentence = len(bare(text)) > 4
        return bool(speaks_of_card and is_sentence and not words("play_talk", "finishes").within(text))

    def _follows_a_bare_name(self, line: Line) -> bool:
        """Whether it stands within a run of cards that have neither number nor count."""
        return line.number < self._last_card and line.number - 1 in self._bare_names

    def _is_labelled_among_cards(self, line: Line) -> bool:
        """`Gearing: 4:1 Gear` may be a card under a label of the player's own."""
        found = _LABELLED.fullmatch(line.text) if line.role is Role.CHATTER else None
        is_near = self._first_card - 2 <= line.number <= self._last_card + 1
        return bool(found and is_near and is_name(found[1]) and not words("nothing").fill(found[1]))

    def _leads_in(self, aside: Aside) -> bool:
        """Whether it is a sentence before the first card, on that card's line."""
        line = aside.line
        if line.number != self._first_card or aside.references:
            return False
        start = words("harmless").blanked(line.text).find(aside.text)
        return 0 <= start < line.text.find(line.items[0].mention.sentence)

    def _speaks_of_deck(self, text: str) -> bool:
        return bool(
            self._headings.kinds_in(text) or self._headings.slots_in(text) or words("cards").within(text)
        )

    def _unexplained(self, aside: Aside, findings: Findings) -> list[Count]:
        """The counts that the list does not bear out. One near the deck's size is a stated total instead."""
        game, unexplained = self._game, []
        inside = sum(item.mention.copies for item in self._asides.items if not self._asides.is_special(item))
        sums = {inside, sum(item.mention.copies for item in self._asides.items)}
        sums |= {
            sum(item.mention.copies for item in self._asides.items if item.kind == kind)
            for kind in self._headings.kinds_in(aside.text)
        }
        if set(self._headings.kinds_in(aside.text)) & set(game.set_aside):
            sums.add(1)
        if words("promo").within(aside.text):
            cards = [(card, item) for item in self._asides.items for card in item.mention.cards[:1]]
            sums.add(sum(item.mention.copies for card, item in cards if game.is_promo(card)))
        on_its_line = Counter[str]()
        for item in aside.line.items:
            on_its_line[item.kind] += item.mention.copies
        sums |= {count for count in on_its_line.values() if count > 8}  # 「アクションは…の計9枚」
        sums.add(sum(item.mention.copies for each in aside.references for item in each.items))
        for token in aside.counts:
            count = token.count
            assert count
            is_size = count.value > 8 and game.least - 3 <= count.value <= game.most + 3
            is_of_cards = bool(aside.references) or not token.text.endswith(("個", "本", "pcs", "pieces"))
            is_meant = (
                (count.form is Form.MARKED and is_of_cards)
                or token.text.endswith("枚")
                or (count.value < 10 and self._is_near_a_card(aside, token))
            )
            counted = self._headings.kinds_in(
                " ".join(aside.text[token.end :].split()[:1])
            )  # "two gear cards"
            is_meant = is_meant or (token.text.isascii() and bool(set(counted) & set(game.set_aside)))
            if count.form is Form.ODD:
                unexplained += [count] if is_meant else []
            elif is_size and (count.form is Form.MARKED or self._is_total_word(aside, token)):
                if count.value not in sums and not aside.line.is_quoted:
                    findings.totals.append((aside.line, count.value))
            elif (
                is_meant
                and count.value not in sums | _copies_beside(aside, token)
                and count.value <= game.most
            ):
                unexplained.append(count)
        return unexplained

    def _is_near_a_card(self, aside: Aside, token: Token) -> bool:
        if aside.line.items and bare(aside.text) == token.text:
            return True
        if any(each.start == token.end + 1 for each in aside.references) or (
            aside.references and token.text.endswith(" of")
        ):
            return token.text.lower() not in ("a", "an")
        if re.match(
            r" (?!of\b|and\b|not\b|now\b|more\b|in\b|then\b)[a-z]", aside.text[token.end :]
        ) and not any(each.start == token.end + 1 for each in aside.references):
            return False  # "4 turns"
        if aside.references:
            return token.count is not None and (token.count.form is not Form.SPELT or token.count.value > 1)
        # `2 Brace` or `ブレース2` in a sentence that the reader could not take apart.
        after, before = aside.text[token.end :], aside.text[: token.start]
        looks_like_card = (
            re.match(" [A-Z][a-z]+", after)
            or re.search("[ァ-ヶー]{3} ?$", before)
            or self._headings.slots_in(after[:25])
        )
        is_digit = token.count is not None and token.count.form is not Form.SPELT
        return bool(
            self._game.trust_headings
            and looks_like_card
            and aside.line.role is not Role.FIELD
            and is_digit
            and aside.line.number >= self._first_card
            and not aside.line.items
        )

    def _is_total_word(self, aside: Aside, token: Token) -> bool:
        return words("total").within(aside.text[max(0, token.start - 12) : token.end + 12])


def _without(aside: Aside, references: Sequence[Reference]) -> str:
    """The text with some cards' names blanked, since a name may hold any word."""
    text = aside.text
    for start, end, _, _ in references:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _without_stress(aside: Aside, text: str) -> str:
    """In 「やっぱり見た目が最高」 the first word changes nothing."""
    is_talk = not (aside.references or aside.counts) and words("play_talk").within(text)
    return words("emphases").blanked(text) if is_talk else text


def _is_to_one_card(reference: Reference) -> bool:
    """A name beside a number is a character's, of whom players like to talk."""
    return any(reference.mention.numbered or not item.mention.numbered for item in reference.items)


def _is_about_things(text: str) -> bool:
    """Sleeves or packs explain a word of change only in their own clause: 「パックで当たったので1枚追加」."""
    last_clause = text[max((span.end for span in words("consequences").spans(text)), default=0) :]
    return words("things").within(last_clause if words("change", "adjustment").within(last_clause) else text)


def _hedges_a_count(aside: Aside) -> bool:
    """ "Might be 3", with nothing after the count that it could be of."""
    return any(
        token.count
        and token.count.value < 10
        and token.count.form in (Form.BARE, Form.MARKED)
        and not aside.text[: token.start].endswith(" of ")
        and words("hedges").within(" ".join(aside.text[: token.start].split()[-3:]))
        and not aside.text[token.end :].strip()[:1].isalpha()
        for token in aside.counts
    )


def _is_request(text: str) -> bool:
    return bool(words("requests").at_start(without_joining_words(re.sub("(?i)^(?:please|pls)", "", text))))


def _is_scrap(aside: Aside) -> bool:
    """Whether it is left over from a sentence after that sentence's first card."""
    sentences = {item.mention.sentence: item.mention.name for item in reversed(aside.line.items)}
    start = aside.text.strip()[:8]
    return any(start in sentence.partition(name)[2] for sentence, name in sentences.items() if name)


def _opens_a_row(aside: Aside) -> bool:
    """As "He also has" does, before several cards."""
    return sum(item.mention.sentence.startswith(aside.text) for item in aside.line.items) > 1


def _copies(references: Sequence[Reference]) -> int:
    return max(item.mention.copies for each in references for item in each.items)


def _copies_beside(aside: Aside, count: Token) -> set[int]:
    """The listed counts of the card before a count, and in English of the one after it too."""
    before = [each for each in aside.references if each.end <= count.start][-1:]
    after = [each for each in aside.references if each.start >= count.end][:1]
    copies = [
        [item.mention.copies for item in each.items]
        for each in before + (after if aside.text.isascii() or not before else [])
    ]
    return {value for counts in copies for value in (*counts, sum(counts))}


def _may_count_a_card(aside: Aside) -> bool:
    """Whether it starts or ends with what could be a card's count."""
    ends = [token for token in aside.counts if token.start < 3 or token.end > len(aside.text) - 2]
    return any(token.count and token.count.form is not Form.SPELT and token.count.value < 5 for token in ends)


def _marked(aside: Aside) -> list[Count]:
    return [token.count for token in aside.counts if token.count and token.count.form is Form.MARKED]


def _offers_a_choice(aside: Aside) -> bool:
    """「AかB」."""
    return any(
        aside.text[each.end : each.end + 1] == "か" and aside.text[each.end + 1 : each.end + 2] != "ら"
        for each in aside.references
    )
