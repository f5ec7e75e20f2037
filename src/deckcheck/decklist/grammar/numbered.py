"""A card line that gives its card by number: the number, at most one count, and a label, a tag or a remark."""

import re
from dataclasses import replace

from deckcheck.decklist.grammar import count_forms
from deckcheck.decklist.grammar.count_forms import NUMBER
from deckcheck.decklist.grammar.finder import CardFinder, Number
from deckcheck.decklist.grammar.headings import Headings
from deckcheck.decklist.grammar.inert import Inert, figures
from deckcheck.decklist.grammar.marks import BRACKETS, PICTURES, inner, unquoted
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.lines import Heading, Mark, Mention, Unclear
from deckcheck.text import tidy

_LARGEST_BARE_COUNT = 99
_BETWEEN_WORDS = re.compile(r"[\t,:=|/]|\.{2,}|・{2,}|(?<!\w)-+|-+(?!\w)")
_QUOTES = f' {NUMBER}()「」『』《》〈〉"“”'
_FLOURISH = re.compile(rf"[{_QUOTES}.。、!・_♪☆★♡♥{PICTURES}]*")
_LABEL = re.compile(rf"\w ?: ?{NUMBER}")


class NumberedForm:
    def __init__(self, finder: CardFinder, headings: Headings, inert: Inert) -> None:
        self._finder = finder
        self._headings = headings
        self._inert = inert

    def read(self, text: str, number: Number) -> Mention | None:
        card, line = number.card, f"{text[: number.start]}{NUMBER}{text[number.end :]}"
        own_names = [name for name in map(tidy, card.names) if name in line and not name.isdigit()]
        own_name = max(own_names, key=len, default="")
        line = line.replace(own_name, " ", 1) if own_name else line
        count, rest = count_forms.beside_a_number(_without_figures(line))
        # In `Threes: C002` the label may be the count, and a remark may only speak of its card.
        if (not count and _LABEL.search(rest)) or _is_in_a_remark(line):
            return None
        mention = self._with_words(Mention(own_name, count, card), rest)
        is_bare_and_last = count and count.mark is Mark.SPACE and not count.leads
        if not mention or (is_bare_and_last and mention.copies > _LARGEST_BARE_COUNT):
            is_odd = count_forms.is_only_an_odd_count(line)
            return Mention("", None, card, unclear=Unclear.BAD_COUNT) if is_odd else None
        if mention.name == own_name and not mention.remark:
            return mention
        return replace(mention, stray=self._stray_words(mention, line, own_name))

    def _with_words(self, mention: Mention, rest: str) -> Mention | None:
        if not rest.strip(_QUOTES):
            return mention
        rest = rest.replace(NUMBER, " ")
        brackets = [inner(found) for found in BRACKETS.finditer(rest)]
        parts = [part.strip() for part in _BETWEEN_WORDS.split(BRACKETS.sub("|", rest))]
        labels, remarks, tags = [mention.name], list[str](), list[Heading]()
        for part in filter(None, [*parts, *brackets]):
            label = unquoted(part) or part
            if tag := self._headings.find(part):
                tags += [] if tag.is_minor else [tag]
                remarks += [part] if words("promo").within(part) else []
            elif part in brackets and self._inert.is_remark(part):
                remarks.append(part)
            elif any(map(str.isalnum, label)) and self._is_label(label, mention):
                labels.append(label)
            elif not (mention.count and _FLOURISH.fullmatch(label)):
                return None
        if len(tags) > 1:
            return None
        name, *others = [*filter(None, labels)] or [""]
        return replace(
            mention, name=name, heading=tags[0] if tags else None, remark=" ".join(others + remarks)
        )

    def _is_label(self, text: str, mention: Mention) -> bool:
        return self._inert.is_label(text) and bool(mention.count or not figures().match(text))

    def _stray_words(self, mention: Mention, line: str, own_name: str) -> str:
        """A name's place is straight after the number. Words elsewhere are safe if they are a known name or a rarity."""
        in_place = line.partition(NUMBER)[2].lstrip(" \t,:|/-「『《")
        name = "" if mention.name == own_name or in_place.startswith(mention.name) else mention.name
        said = [name, "" if mention.remark.startswith("※") else mention.remark]
        is_known = self._finder.shelf.named
        return " ".join(
            each
            for each in said
            if each and not is_known(each, practice=True) and words("finishes", "promo").blanked(each).strip()
        )


def _is_in_a_remark(line: str) -> bool:
    """Whether the number stands in brackets with other words, or after `※`."""
    return any(NUMBER in each and each != NUMBER for each in map(inner, BRACKETS.finditer(line)))


def _without_figures(line: str) -> str:
    """Digits alone stay. So does a figure that starts with its digits, as `3人` does, if there is no other count."""
    if not figures().search(line):
        return line
    is_counted = bool(count_forms.beside_a_number(figures().sub(" ", line)).copies)

    def blanked(figure: re.Match[str]) -> str:
        may_be_the_count = figure[0].isdigit() or (figure[0][0].isdigit() and not is_counted)
        return figure[0] if may_be_the_count else " "

    return figures().sub(blanked, line)
