"""The forms of a card line. Each function gives None unless it accounts for every character."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from deckcheck.decklist.grammar import count_forms
from deckcheck.decklist.grammar.count_forms import AT_AN_END, RUN_ON, partings
from deckcheck.decklist.grammar.finder import CardFinder
from deckcheck.decklist.grammar.headings import Headings
from deckcheck.decklist.grammar.inert import Inert
from deckcheck.decklist.grammar.marks import BRACKETS, inner, unquoted
from deckcheck.decklist.grammar.numbered import NumberedForm
from deckcheck.decklist.grammar.vocabulary import DIGITS, SIGNED, SMALLEST_TOTAL
from deckcheck.decklist.lines import Count, Mark, Mention, Unclear
from deckcheck.model import Card
from deckcheck.text import fold

_BETWEEN_CARDS = re.compile(r"\s*[、,;/|+・]\s*")
_MINUS = re.compile("[-~]|.*[ (]-$")  # folding drops signs, and `-3 ペケ` is not that card


class CardForms:
    def __init__(self, finder: CardFinder, headings: Headings, inert: Inert) -> None:
        self._finder = finder
        self._headings = headings
        self._inert = inert
        self._numbered = NumberedForm(finder, headings, inert)

    def cards(self, text: str) -> tuple[Mention, ...] | None:
        """One card, or a row of them that can be parted in one way only."""
        mention = self.card(text)
        rows = (
            set()
            if mention and "・" not in text
            else {row for each in self._cuts(text) if (row := self._row(each))}
        )
        if mention and (mention.cards or not rows):
            return (mention,)
        return rows.pop() if len(rows) == 1 else None

    def card(self, text: str) -> Mention | None:
        numbers = self._finder.numbers(text)
        numbered = self._numbered.read(text, numbers[0]) if len(numbers) == 1 else None
        if numbered and numbers[0].card.kind:
            return numbered
        if catalogued := self.catalogued(text):
            return catalogued
        is_quoted = any(unquoted(each.rest) for each in partings(text))
        return numbered if numbers and not is_quoted else self._named(text)

    def is_special(self, mention: Mention) -> bool:
        """Whether it is the trouble card or the gear card, by the catalogue, its label or its fame."""
        known = mention.cards[0].kind if mention.cards else ""
        said = mention.heading.kind if mention.heading else self._finder.famous_kind(mention.name)
        return (known or said) in self._finder.game.set_aside

    # ---- Several cards on a line

    def _cuts(self, text: str) -> Iterator[list[str]]:
        """The ways to part a row: at its separators, or else by its counts, which all stand on one side."""
        if _BETWEEN_CARDS.search(text):
            yield _BETWEEN_CARDS.split(text.rstrip("、,;"))
            return
        parts = text.split()
        ends = [at + 1 for at, part in enumerate(parts) if re.search(f"(?:^{DIGITS}|{SIGNED})$", part)]
        starts = [at for at, part in enumerate(parts) if re.match(f"{SIGNED}$|{DIGITS}(?:$|[x×枚])", part)]
        for cuts in (ends, starts):
            yield [" ".join(parts[start:end]) for start, end in pairwise(sorted({0, *cuts, len(parts)}))]
        if all(len(self._finder.numbers(part)) == 1 for part in parts):
            yield parts

    def _row(self, pieces: Sequence[str]) -> tuple[Mention, ...] | None:
        """Every card has its own count or none has, since a count among countless cards may be for them all."""
        if len(pieces) < 2:
            return None
        row: list[Mention] = []
        for piece in pieces:
            mention = self.card(piece)
            if not mention or mention.unclear:
                return None
            row.append(mention)
        sides = {each.count and each.count.leads for each in row if each.count or not self.is_special(each)}
        are_known = {bool(each.cards) for each in row}
        return tuple(row) if len(sides) < 2 and len(are_known) == 1 else None

    def group(self, text: str) -> tuple[Mention, ...] | None:
        """Countless cards that share a count. `C001~C007` is seven of them."""
        pieces = _BETWEEN_CARDS.split(re.sub(" ?~ ?", "~", text))
        if len(pieces) == 1 and self._finder.numbers(text):
            pieces = pieces[0].split()
        group = [self.card(each) for piece in pieces for each in self._spelt_out(piece)]
        countless = tuple(each for each in group if each and not each.count and not each.unclear)
        are_known = {bool(each.cards) for each in countless}
        return countless if len(countless) == len(group) and len(are_known) == 1 else None

    def _spelt_out(self, piece: str) -> list[str]:
        game = self._finder.game
        start, tilde, end = piece.partition("~")
        if not (tilde and (first := game.numbered(start)) and (last := game.numbered(end))):
            return [piece]
        prefix = first.number[: -game.digits]
        if prefix != last.number[: -game.digits] or first.number > last.number:
            return [piece]
        return [
            f"{prefix}{n}"
            for n in range(int(first.number[len(prefix) :]), int(last.number[len(prefix) :]) + 1)
        ]

    # ---- A card by its name

    def catalogued(self, text: str) -> Mention | None:
        """A catalogued name wins whatever it holds, as does a number of digits alone."""
        found: dict[tuple[int, tuple[Card, ...]], Mention] = {}
        for count, typed in partings(text, (*AT_AN_END, *RUN_ON)):
            if mention := self._in_catalogue(unquoted(typed) or typed, count):
                found.setdefault((mention.copies, mention.cards), mention)
        readings = [each for each in found.values() if not each.cards[0].practice] or list(found.values())
        if not readings:
            return None
        first = readings[0]
        # In "12 ブースト", 12 may be that card's own number.
        numbers = {card.number.lstrip("0") for card in first.named}
        may_be_its_number = (
            first.copies > 1 and str(first.copies) in numbers and text.startswith(f"{first.copies} ")
        )
        if len(readings) == 1 and not may_be_its_number:
            return first
        cards = tuple(dict.fromkeys(card for each in readings for card in each.cards))
        return replace(first, numbered=None, named=cards, unclear=Unclear.TWO_READINGS)

    def _in_catalogue(self, text: str, count: Count | None) -> Mention | None:
        if not _MINUS.match(text) and (cards := self._finder.named(text)):
            return Mention(text, count and count._replace(mark=Mark.SIGN), named=cards)
        digits, _, name = text.partition(" ")
        numbered = self._finder.shelf.numbered(digits) if digits.isdigit() else ()
        if numbered and (not name or (count and numbered[0] in self._finder.named(name))):
            return Mention(name, count, numbered[0])
        return None

    def _named(self, text: str) -> Mention | None:
        """A name with a tag or a remark, or one that no catalogue knows."""
        for bracket in BRACKETS.finditer(text):
            said, before, after = (
                inner(bracket),
                text[: bracket.start()].strip(),
                text[bracket.end() :].strip(),
            )
            tag = self._headings.find(said)
            if tag and not tag.is_minor and not unquoted(text):
                mention = self.card(f"{before} {after}".strip())
                return mention and replace(mention, heading=tag)
            # Straight after a name, brackets are part of it.
            is_apart = bracket[0].startswith("※") or re.search("[0-9枚]$", before)
            if is_apart and not after and self._inert.is_remark(said):
                mention = self.card(before)
                return mention and replace(mention, remark=said)
        readings = [
            Mention(name, count) for count, typed in partings(text) if (name := self._name(typed, count))
        ]
        counted = [each for each in readings if each.count]
        signed = [each for each in counted if each.count and each.count.mark is Mark.SIGN]
        likeliest = signed or counted or readings
        return likeliest[0] if len(likeliest) == 1 else None

    def _name(self, text: str, count: Count | None) -> str | None:
        if (quoted := unquoted(text)) and fold(quoted):
            return quoted
        if not self._finder.game.trust_headings and count and count.leads and re.fullmatch(r"[\w-]+", text):
            # Here an unknown name is never more than a doubt about its own copies.
            return None if self._inert.sign_in(re.sub("[0-9]", "", text)) else text
        may_be_a_total = count and not count.leads and count.value >= SMALLEST_TOTAL
        is_whole = self._inert.is_name(text, bool(count)) and count_forms.may_hold_its_digits(text, count)
        return text if is_whole and not may_be_a_total else None
