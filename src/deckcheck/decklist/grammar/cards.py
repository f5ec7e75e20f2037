"""The forms of a card line. Each function gives None unless it accounts for every character."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from deckcheck.decklist.grammar import count_forms
from deckcheck.decklist.grammar.count_forms import AT_AN_END, NUMBER, RUN_ON, partings
from deckcheck.decklist.grammar.finder import CardFinder, Number
from deckcheck.decklist.grammar.headings import Headings
from deckcheck.decklist.grammar.inert import Inert, figures
from deckcheck.decklist.grammar.vocabulary import DIGITS, SIGNED, SMALLEST_TOTAL, words
from deckcheck.decklist.lines import Count, Heading, Mark, Mention, Unclear
from deckcheck.model import Card
from deckcheck.text import fold, tidy
from deckcheck.text.patterns import lazy

_LARGEST_BARE_COUNT = 99
_BRACKETS = lazy(r"\(([^()]*)\)|\[([^\[\]]*)\]|【([^【】]*)】|<([^<>]*)>|(※.*)")
_QUOTED = lazy(r'「([^「]+)」|『([^『』]+)』|《([^《》]+)》|〈([^〈〉]+)〉|["“]([^"“”]+)["”]')
_BETWEEN_WORDS = lazy(r"[\t,:=|/]|\.{2,}|・{2,}|(?<!\w)-+|-+(?!\w)")
_BETWEEN_CARDS = lazy(r"\s*[、,;/|+・]\s*")
_MINUS = lazy("[-~]|.*[ (]-$")  # folding drops signs, and `-3 ペケ` is not that card


def _inner(found: re.Match[str]) -> str:
    return found[found.lastindex or 0].strip()


def _unquoted(name: str) -> str | None:
    found = _QUOTED.fullmatch(name)
    return _inner(found) if found else None


class CardForms:
    def __init__(self, finder: CardFinder, headings: Headings, inert: Inert) -> None:
        self._finder = finder
        self._headings = headings
        self._inert = inert

    def cards(self, text: str) -> tuple[Mention, ...] | None:
        """One card, or a row of them that can be parted in one way only."""
        if mention := self.card(text):
            return (mention,)
        rows = {row for pieces in self._cuts(text) if (row := self._row(pieces))}
        return rows.pop() if len(rows) == 1 else None

    def card(self, text: str) -> Mention | None:
        numbers = self._finder.numbers(text)
        numbered = self._numbered(text, numbers[0]) if len(numbers) == 1 else None
        if numbered and numbers[0].card.kind:
            return numbered
        if catalogued := self.catalogued(text):
            return catalogued
        is_quoted = any(_unquoted(each.rest) for each in partings(text))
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
        return countless if len(countless) == len(group) else None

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

    # ---- A card by its number

    def _numbered(self, text: str, number: Number) -> Mention | None:
        """A number, at most one count, and words that are a label, a tag or a remark."""
        card, line = number.card, f"{text[: number.start]}{NUMBER}{text[number.end :]}"
        own_names = [name for name in map(tidy, card.names) if name in line and not name.isdigit()]
        own_name = max(own_names, key=len, default="")
        rest = line.replace(own_name, " ", 1) if own_name else line
        rest = figures().sub(lambda figure: figure[0] if figure[0].isdigit() else " ", rest)
        count, rest = count_forms.beside_a_number(rest)
        mention = self._with_words(Mention(own_name, count, card), rest.replace(NUMBER, " "))
        is_too_large = (
            count and count.mark is Mark.SPACE and not count.leads and count.value > _LARGEST_BARE_COUNT
        )
        if not mention or is_too_large:
            is_odd = count_forms.is_only_an_odd_count(line)
            return Mention("", None, card, unclear=Unclear.BAD_COUNT) if is_odd else None
        # In `Threes: C002`, the unknown label may be the count.
        is_labelled = not count and mention.name != own_name and re.search(f": ?{NUMBER}", line)
        return None if is_labelled else mention

    def _with_words(self, mention: Mention, rest: str) -> Mention | None:
        if not rest.strip(" ()"):
            return mention
        brackets = [_inner(found) for found in _BRACKETS.finditer(rest)]
        parts = [part.strip() for part in _BETWEEN_WORDS.split(_BRACKETS.sub("|", rest))]
        labels, remarks, tags = [mention.name], list[str](), list[Heading]()
        for part in filter(None, [*parts, *brackets]):
            tag, label = self._headings.find(part), _unquoted(part) or part
            if tag and not tag.is_minor:
                tags.append(tag)
            elif words("promo").within(part) if tag else part in brackets and self._is_remark(part):
                remarks.append(part)
            elif not tag and not self._inert.is_label(label):
                return None
            elif not tag and any(map(str.isalnum, label)):
                labels.append(label)
        if len(tags) > 1:
            return None
        name, *others = [*filter(None, labels)] or [""]
        return replace(
            mention, name=name, heading=tags[0] if tags else None, remark=" ".join(others + remarks)
        )

    def _is_remark(self, text: str) -> bool:
        return not self._inert.sign_in(text) and "?" not in text

    # ---- A card by its name

    def catalogued(self, text: str) -> Mention | None:
        """A catalogued name wins whatever it holds, as does a number of digits alone."""
        found: dict[tuple[int, tuple[Card, ...]], Mention] = {}
        for count, typed in partings(text, (*AT_AN_END, *RUN_ON)):
            if mention := self._in_catalogue(_unquoted(typed) or typed, count):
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
        for bracket in _BRACKETS.finditer(text):
            inner, before, after = (
                _inner(bracket),
                text[: bracket.start()].strip(),
                text[bracket.end() :].strip(),
            )
            tag = self._headings.find(inner)
            if tag and not tag.is_minor and not _unquoted(text):
                mention = self.card(f"{before} {after}".strip())
                return mention and replace(mention, heading=tag)
            # Straight after a name, brackets are part of it.
            is_apart = bracket[0].startswith("※") or re.search("[0-9枚]$", before)
            if is_apart and not after and self._is_remark(inner):
                mention = self.card(before)
                return mention and replace(mention, remark=inner)
        readings = [
            Mention(name, count) for count, typed in partings(text) if (name := self._name(typed, count))
        ]
        counted = [each for each in readings if each.count]
        signed = [each for each in counted if each.count and each.count.mark is Mark.SIGN]
        likeliest = signed or counted or readings
        return likeliest[0] if len(likeliest) == 1 else None

    def _name(self, text: str, count: Count | None) -> str | None:
        if (quoted := _unquoted(text)) and fold(quoted):
            return quoted
        if not self._finder.game.trust_headings and count and count.leads and re.fullmatch(r"[\w-]+", text):
            # Here an unknown name is never more than a doubt about its own copies.
            return None if self._inert.sign_in(re.sub("[0-9]", "", text)) else text
        may_be_a_total = count and not count.leads and count.value >= SMALLEST_TOTAL
        is_whole = self._inert.is_name(text) and count_forms.may_hold_its_digits(text, count)
        return text if is_whole and not may_be_a_total else None
