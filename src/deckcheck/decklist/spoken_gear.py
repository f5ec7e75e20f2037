"""A gear card that only a sentence names."""

from collections.abc import Sequence

from deckcheck.decklist.asides import Aside, Asides, Reference
from deckcheck.decklist.lines import Belief, Heading, Item, Line, Mention, Role
from deckcheck.decklist.prose import bare, is_name, without_joining_words
from deckcheck.decklist.shapes import ShapeReader
from deckcheck.decklist.words import words
from deckcheck.text import fold
from deckcheck.text.patterns import lazy

_NAMED_AS = lazy(
    r"(^[a-z]+(?: [a-z]+)?|[A-Z][a-z]+(?: [A-Z][a-z]+)*)(?: as| for| is|'s) (?:my |the )?(?P<kind>[a-z]+)"
)


class SpokenGear:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._asides = Asides(lines, shapes)
        self._finder = shapes.finder
        self._headings = shapes.headings
        self._game = shapes.game

    def adopt(self) -> None:
        """Takes the gear card from a sentence such as 「今回は鎧輝でいきます」, if the list has none."""
        if any(map(self._asides.is_special, self._asides.items)):
            return
        found = [
            (aside, reference)
            for aside in self._asides
            for reference in aside.references
            if self._finder.famous_kind(reference.mention.name) and not reference.items
        ]
        if not found:
            found = [
                (aside, reference) for aside in self._asides for reference in self._unknown_machines(aside)
            ]
        played = [(aside, reference) for aside, reference in found if self._says_played(aside, reference)]
        names = {fold(reference.mention.name) for _, reference in found}
        if played and len(names) == 1:
            self._take(*played[0])
        elif (
            len(names) == len(played) == 2 and played[0][0] is played[1][0] and self._says_both(played[0][0])
        ):
            line = played[0][0].line
            for each in played:
                self._take(*each)
            line.asides = [text for text in line.asides if not self._finder.famous.within(text)]

    def _take(self, aside: Aside, reference: Reference) -> None:
        name, line = reference.mention.name, aside.line
        heading = Heading(self._finder.famous_kind(name) or self._game.set_aside[0])
        mention = Mention(name, named=self._finder.named(name), heading=heading)
        others = [
            each
            for each in line.items
            if each.belief is not Belief.UNLIKELY or _is_in_a_row(each, line, mention)
        ]
        line.items, line.role = [*others, Item(line.number, mention, heading)], Role.CARD

    def _says_both(self, aside: Aside) -> bool:
        counts = [token.count.value for token in aside.counts if token.count]
        is_two = counts == [2] or (not counts and words("amounts").within(aside.text))
        return is_two and bool(self._headings.kinds_in(aside.text))

    def _unknown_machines(self, aside: Aside) -> list[Reference]:
        """A name that the sentence itself calls the gear card, or says is played."""
        text, is_called_so = aside.text, set(self._headings.kinds_in(aside.text)) == set(self._game.set_aside)
        if (
            is_called_so
            and not any(self._finder.famous_kind(each.mention.name) for each in aside.references)
            and (named := _NAMED_AS.search(text))
            and self._headings.kinds_in(named["kind"])
            and is_name(named[1])
        ):
            return [Reference(*named.span(1), Mention(named[1]), ())]
        label, _, rest = text.partition(" ")
        if is_called_so and self._headings.kinds_in(label) and text.isupper() and is_name(rest):
            return [Reference(len(label) + 1, len(text), Mention(rest), ())]  # GEAR GOLD LION
        return [
            Reference(*name.span(), Mention(name[0].strip()), ())
            for name in self._asides.proper_names(text, 4)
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
        first_card = min((item.line for item in self._asides.items), default=0)
        introduces_list = (
            aside.line.number <= first_card
            and not any(self._finder.famous.within(item.mention.name) for item in self._asides.items)
            and not without_joining_words(aside.text[reference.end :])
            and not words("rivals", "opinions").within(around)
            and "?" not in aside.text
        )
        return (
            not bare(around)
            or introduces_list
            or (
                len(aside.line.items) > 2
                and aside.line.text.partition(reference.mention.name)[2].lstrip()[:1] in "+,、/|"
            )
            or is_an_answer
            or words("plays").within(around)
            or bool(self._headings.kinds_in(around))
        )


def _is_in_a_row(item: Item, line: Line, gear: Mention) -> bool:
    """A doubtful name beside counted cards stays in doubt. Any other was a piece of the sentence."""
    is_beside = any(
        each.mention.count and each.mention.sentence == item.mention.sentence for each in line.items
    )
    return is_beside and gear.name not in item.mention.name
