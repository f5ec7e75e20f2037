"""Inspects all text that was set aside. It is harmless only without a further card, a count or a word of change."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckcheck.decklist.lines import Belief, Count, Form, Heading, Item, Line, Mention, Role
from deckcheck.decklist.prose import bare, is_name, speaks_of_change, without_joining_words
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.tokens import Token, counts_in
from deckcheck.decklist.words import Words, words
from deckcheck.text import fold
from deckcheck.text.patterns import lazy

_CAPITALIZED = lazy(r" [A-Z][a-z]+(?: [A-Z][a-z]+)+")
_NAMED_AS = lazy(
    r"(^[a-z]+(?: [a-z]+)?|[A-Z][a-z]+(?: [A-Z][a-z]+)*)(?: as| for| is|'s) (?:my |the )?(?P<kind>[a-z]+)"
)
_ARROW = lazy(r"\s*(?:[→⇒➡]|[-=]+>)")
_MOST_NAMES = 200
_MOST_ASIDES = 2000


class Concern(Enum):
    """The values are the keys of the messages."""

    CHANGE = "change-of-mind"
    UNDECIDED = "undecided"
    FURTHER_CARD = "further-card"
    STRAY_COUNT = "stray-count"


class Reference(NamedTuple):
    """A card that an aside speaks of."""

    start: int
    end: int
    mention: Mention
    items: Sequence[Item]  # where the list has it


@dataclass(frozen=True)
class Aside:
    line: Line
    text: str  # with the phrases blanked that only look like a change
    references: Sequence[Reference]
    counts: Sequence[Token]
    beside: Item | None = None  # the card whose remark it is


@dataclass
class Findings:
    concerns: list[tuple[Aside, Concern]] = field(default_factory=list)
    totals: list[tuple[Line, int]] = field(default_factory=list)  # deck sizes that a sentence states
    suspects: list[tuple[Line, str]] = field(
        default_factory=list
    )  # may hold a missing card of this kind, or of any


@lru_cache(maxsize=50_000)
def _is_plain_label(text: str) -> bool:
    """The common case of a name beside a number, which needs no closer look."""
    return not counts_in(text) and not speaks_of_change(text)


class Inspector:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._lines = lines
        self._finder = shapes.finder
        self._headings = shapes.headings
        self._game = shapes.game
        self._items = [item for line in lines for item in line.items if item.belief is not Belief.UNLIKELY]
        self._first_card = min((item.line for item in self._items if not self._is_apart(item)), default=0)
        self._last_card = max((item.line for item in self._items), default=0)
        if self._is_answered(self._first_card):
            self._first_card = 0

    def _is_answered(self, number: int) -> bool:
        """Whether the line is of an earlier message, so that the words above it came later."""
        above = [line for line in self._lines if line.number <= number]
        return bool(above) and (
            above[-1].is_quoted or any(words("earlier").within(line.text) for line in above)
        )

    def _is_apart(self, item: Item) -> bool:
        return item.kind in self._game.set_aside

    def adopt_famous(self) -> None:
        """Takes the gear card from a sentence such as 「今回は鎧輝でいきます」, if the list has none."""
        if not self._game.famous or any(map(self._is_apart, self._items)):
            return
        found = [
            (aside, reference)
            for aside in self._asides()
            for reference in aside.references
            if self._finder.famous_kind(reference.mention.name) and not reference.items
        ]
        if not found:
            found = [
                (aside, reference) for aside in self._asides() for reference in self._unknown_machines(aside)
            ]
        played = [(aside, reference) for aside, reference in found if self._says_played(aside, reference)]
        if played and len({fold(reference.mention.name) for _, reference in found}) == 1:
            aside, reference = played[0]
            heading = Heading(self._finder.famous_kind(reference.mention.name) or self._game.set_aside[0])
            mention = Mention(
                reference.mention.name, named=self._finder.named(reference.mention.name), heading=heading
            )
            item = Item(aside.line.number, mention, heading)
            aside.line.items = [each for each in aside.line.items if each.belief is not Belief.UNLIKELY] + [
                item
            ]
            aside.line.role = Role.CARD
            self._items.append(item)
            del self._names

    def _unknown_machines(self, aside: Aside) -> list[Reference]:
        """A name that the sentence itself calls the gear card, or says is played."""
        text, is_called_so = aside.text, set(self._headings.kinds_in(aside.text)) == set(self._game.set_aside)
        if (
            is_called_so
            and not aside.references
            and (named := _NAMED_AS.search(text))
            and self._headings.kinds_in(named["kind"])
            and is_name(named[1])
        ):
            return [Reference(*named.span(1), Mention(named[1]), ())]
        return [
            Reference(*name.span(), Mention(name[0].strip()), ())
            for name in self._proper_names(text, 4)
            if not aside.references
            and not aside.beside
            and "?" not in text
            and not self._headings.ends_in_slot(name[0])
            if is_called_so
            or words("plays_after").at_start(text[name.end() :])
            or words("plays_before").at_end(text[: name.start()].strip(" 「"))
        ]

    def _says_played(self, aside: Aside, reference: Reference) -> bool:
        around = aside.text[: reference.start] + " " + aside.text[reference.end :]
        if words("change", "undecided", "removal", "hedges").within(around):
            return False
        is_an_answer = (
            not without_joining_words(aside.text[reference.end :].partition("\t")[0])
            and aside.text[: reference.start].rstrip(" ")[-1:] in ":\t"
        )
        return (
            not bare(around)
            or is_an_answer
            or words("plays").within(around)
            or bool(self._headings.kinds_in(around))
        )

    def inspect(self) -> Findings:
        findings = Findings()
        for aside in self._asides():
            concern = (
                self._beside_card(aside, aside.beside) if aside.beside else self._on_its_own(aside, findings)
            )
            if concern:
                findings.concerns.append((aside, concern))
        return findings

    def _asides(self) -> Iterator[Aside]:
        seen: set[str] = set()
        for line in self._lines:
            if line.is_ruled or (line.is_quoted and not line.items):
                continue
            texts: list[tuple[str, Item | None]] = [(text, None) for text in line.asides if text.strip()]
            texts += [(text, item) for item in line.items if (text := self._remark(item))]
            for text, item in texts:
                if item or (text not in seen and len(seen) < _MOST_ASIDES):
                    seen.add(text)
                    yield self.aside(line, text, item)

    def _remark(self, item: Item) -> str:
        mention = item.mention
        if item.belief is Belief.UNLIKELY or mention.fault:
            return ""
        is_label = mention.numbered and mention.name and mention.numbered not in mention.named
        if is_label and not _is_plain_label(mention.name):
            return f"{mention.name} {mention.remark}"
        if not mention.cards and mention.name.endswith(")"):
            return f"{mention.name.rpartition('(')[2]} {mention.remark}"
        return mention.remark

    def aside(self, line: Line, text: str, beside: Item | None = None) -> Aside:
        text = words("harmless").blanked(text)
        numbers = self._finder.numbers(text) if not self._game.trust_headings or self._has_numbers else []
        references = [
            Reference(start, end, Mention("", numbered=card), self._by_id.get(card.id, ()))
            for start, end, card in numbers
        ]
        by_name, names = self._names
        for start, end in names.spans(text):
            if not any(each.start < end and start < each.end for each in references) and len(references) < 50:
                name = text[start:end]
                references.append(Reference(start, end, Mention(name), by_name.get(fold(name), ())))
        references.sort(key=lambda each: each.start)
        counts = [
            token
            for token in counts_in(text, numbers)
            if not any(each.start <= token.start < each.end for each in references)
        ]
        return Aside(line, text, references, counts, beside)

    @cached_property
    def _has_numbers(self) -> bool:
        return any(item.mention.numbered for item in self._items)

    @cached_property
    def _by_id(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {}
        for item in self._items:
            for card in item.mention.cards[:1]:
                found.setdefault(card.id, []).append(item)
        return found

    @cached_property
    def _names(self) -> tuple[dict[str, list[Item]], Words]:
        """The items by each folded name, and all the names that an aside may speak of."""
        found: dict[str, list[Item]] = {}
        spellings = set()
        for item in self._items[:_MOST_NAMES]:
            name = item.mention.name.partition("(")[0].strip()
            if item.mention.numbered and not _is_plain_label(name):
                continue  # `OUT` in `OUT C031`
            forms = {name, name.removesuffix("s"), f"{name}s"} if name.isascii() else {name}
            for form in forms if len(name) > 1 or (not name.isascii() and name) else ():
                found.setdefault(fold(form), []).append(item)
                spellings.add(form)
        return found, Words(spellings) | self._finder.famous

    def _beside_card(self, aside: Aside, item: Item) -> Concern | None:
        text = _without(aside, [each for each in aside.references if each.items])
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
            self._is_apart(item) and not item.mention.numbered and len(aside.references) == 1
        )  # Gaiki (鎧輝)
        if any(not each.items for each in aside.references) and not is_own_name:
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
        text = _without(aside, listed)
        is_in_or_after = line.number >= self._first_card and not self._leads_in(aside)
        counts = [] if words("things").within(text) else self._unexplained(aside, findings)
        kinds = [kind for kind in self._headings.kinds_in(text) if kind in self._game.set_aside]
        numbered = [each for each in aside.references if each.mention.numbered]
        is_about_size = any(
            token.count and token.count.value > 8 and token.count.form is not Form.ODD
            for token in aside.counts
        )
        is_about_else = words("things", "conditions").within(text) or (
            is_about_size and not words("change").within(text)
        )
        if (
            line.role is Role.CHATTER
            and self._first_card < line.number <= self._last_card + 1
            and not line.after_gap
            and _may_count_a_card(aside)
        ):
            findings.suspects.append((line, ""))
        if line.role is Role.FIELD and ":" in text:  # two fields on one line
            findings.suspects += [(line, kind) for kind in kinds]
        if is_about_else and not aside.references and not counts:
            return None
        if (
            listed
            and counts
            and words("finishes").within(text)
            and not words("change", "removal").within(text)
        ):
            counts = [count for count in counts if count.value > _copies(listed)]  # 「C029のうち1枚に折れ」
        is_pointed = bool(
            numbered or (counts and listed) or ((counts or aside.references) and is_in_or_after)
        )
        speaks_of_list = is_pointed or (is_in_or_after and line.role is not Role.FIELD)
        if speaks_of_list and (
            words("change").within(text) or any(_ARROW.match(text, each.end) for each in listed)
        ):
            return Concern.CHANGE
        has_figure = is_in_or_after and any(
            token.count and token.count.value < 5 and token.count.form is not Form.SPELT
            for token in aside.counts
        )
        if (is_pointed or (has_figure and line.role is Role.CHATTER)) and words("adjustment").within(text):
            return Concern.CHANGE
        is_open = words("undecided").within(text) and (
            is_pointed or (is_in_or_after and (kinds or self._speaks_of_deck(text)))
        )
        is_commentary = not counts and len(bare(text)) > 10 and len(listed) == len(aside.references)
        is_hedged = words("hedges").within(text) and (
            not is_commentary or words("removal", "addition").within(text)
        )
        if is_open or (is_pointed and (is_hedged or _offers_a_choice(aside))):
            return Concern.UNDECIDED
        if is_pointed and (
            words("removal").within(text)
            or (words("addition").within(text) and (numbered or counts or aside.counts))
        ):
            return Concern.CHANGE
        is_about_a_rival = (
            not (numbered or aside.counts or kinds or line.items)
            and len(text) > 30
            and any(map(self._is_apart, self._items))
        )
        if len(listed) < len(aside.references) and not is_about_a_rival:
            return Concern.FURTHER_CARD
        if counts and (is_in_or_after or listed):
            return Concern.STRAY_COUNT
        if line.items and aside.counts and not is_about_size:  # a card may have been lost in the sentence
            findings.suspects.append((line, ""))
        if (
            line.role is not Role.FIELD
            and not line.is_signature
            and not (kinds and words("absent").within(text))
        ):
            kinds += (
                self._game.set_aside
                if self._game.famous and self._proper_names(text, 6) and not line.is_signature
                else ()
            )
            findings.suspects += [(line, kind) for kind in dict.fromkeys(kinds)]
            is_more = (
                is_in_or_after
                and (
                    words("addition", "promo").within(text)
                    or (words("adjustment").within(text) and len(text) < 30)
                )
                and not line.shape.is_decorated
            )
            if counts or is_more or words("change").within(text):
                findings.suspects.append((line, ""))
        return None

    def _leads_in(self, aside: Aside) -> bool:
        """Whether it is a sentence before the first card, on that card's line."""
        line = aside.line
        if line.number != self._first_card or aside.references:
            return False
        start = words("harmless").blanked(line.text).find(aside.text)
        return 0 <= start < line.text.find(line.items[0].mention.sentence)

    def _proper_names(self, text: str, shortest: int) -> list[re.Match[str]]:
        """What may be the name of a machine that no list knows: a long run of katakana, or capitalized words."""
        text = self._headings.without_titles(text)
        runs = re.finditer(rf"[ァ-ヶ][ァ-ヶー・]{{{shortest - 1},}}[A-Z0-9改]*", text)
        found = [
            run
            for run in runs
            if is_name(run[0])
            and not self._headings.find(run[0])
            and not words("things", "field_other").within(run[0])
        ]
        for start in [span.end for span in words("plays_before", "topics").spans(text)] + [
            each.end() for each in re.finditer("'s", text)
        ]:
            if not words("introductions").at_end(text[:start]):
                found += filter(None, [_CAPITALIZED.match(text, start)])
        return found

    def _speaks_of_deck(self, text: str) -> bool:
        return bool(
            self._headings.kinds_in(text) or self._headings.slots_in(text) or words("cards").within(text)
        )

    def _unexplained(self, aside: Aside, findings: Findings) -> list[Count]:
        """The counts that the list does not bear out. One near the deck's size is a stated total instead."""
        game, unexplained = self._game, []
        inside = sum(item.mention.copies for item in self._items if not self._is_apart(item))
        sums = {inside, sum(item.mention.copies for item in self._items)}
        sums |= {
            sum(item.mention.copies for item in self._items if item.kind == kind)
            for kind in self._headings.kinds_in(aside.text)
        }
        if set(self._headings.kinds_in(aside.text)) & set(game.set_aside):
            sums.add(1)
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
