"""How one player writes a list: what most of its lines share."""

from collections import Counter
from collections.abc import Sequence

from deckcheck.decklist.lines import Form, Line, Mention, Role
from deckcheck.decklist.shapes import ShapeReader

RUN = 3  # this many counted cards in a sentence are a list, whatever stands around them

_MOST_NAMES = 200
_MOST_COPIES = 60


def is_bare(line: Line) -> bool:
    """Whether it gives only names, without counts."""
    return line.role is Role.CARD and not any(each.count or each.in_prose for each in line.shape.mentions)


def is_capitalized(name: str) -> bool:
    """At both ends, as "Hold the Line" is."""
    first, *others = name.partition("(")[0].split() or [""]
    return not first.islower() and not (others and others[-1].islower())


class Style:
    def __init__(self, lines: Sequence[Line], shapes: ShapeReader) -> None:
        self._game = shapes.game
        self._headings = shapes.headings
        self._is_special = shapes.sentences.is_special
        placed = [(line, mention) for line in lines for mention in line.shape.mentions]
        mentions = [mention for line, mention in placed if line.role is Role.CARD]
        plain = [mention for mention in mentions if not mention.in_prose]
        counted = [mention for mention in plain if mention.count and not self._is_special(mention)]

        styles = Counter(mention.count.style for mention in plain if mention.count)
        self.count_style = max(styles, key=styles.__getitem__, default=None)
        self.cards_in_style = max(styles.values(), default=0)
        self.counted_cards = len(counted)
        self.has_counts = len(counted) > 1
        # Whether a single copy is written with its 1, or is known to go without.
        self.writes_ones = any(
            each.count and each.count.value == 1 and not each.count.each for each in counted
        )
        latin = [each.name for each in mentions if each.count and each.name.isascii() and each.name]
        self.capitalizes = sum(map(is_capitalized, latin)) >= max(RUN, 0.6 * len(latin))
        bare_names = (line.shape.mentions[0].name for line in lines if is_bare(line))
        self.omits_ones = not self.writes_ones and any(map(self._headings.ends_in_slot, bare_names))
        self.card_bullets = {
            line.shape.bullet for line, each in placed if each.count and each.count.form is not Form.GLUED
        }

        # Where every card can be told by its number or name, other words are hardly cards.
        self.is_told = not self._game.trust_headings and any(each.is_identified for each in mentions)
        # Counted only where several cards have a label on their own line.
        labelled = sum(bool(each.heading) for each in counted)
        self.unlabelled_cards = len(counted) - labelled if labelled > 2 else 0
        self.first_told = min((line.number for line, each in placed if each.is_identified), default=0)
        self.last_counted = max(
            (line.number for line, each in placed if each.count and not each.in_prose), default=0
        )

        specials = [each for line, each in placed if self._is_special(each) and not line.is_quoted]
        headings = [line.shape.heading for line in lines if line.role is Role.HEADING and line.shape.heading]
        is_named = any(not each.in_prose or shapes.finder.famous_kind(each.name) for each in specials)
        self.has_special = is_named or any(heading.kind in self._game.set_aside for heading in headings)
        self.has_told_special = any(each.is_identified and self._is_special(each) for each in plain)

        self.listed = Counter(mention.ref for mention in plain)
        self.first_lines = {
            each.ref: line.number for line in reversed(lines[:_MOST_NAMES]) for each in line.shape.mentions
        }
        # A speaker's name repeats as a card's does, but always stands after a gap.
        self.inside = {each.ref for line, each in placed if not line.after_gap}
        quoted = [line.shape.mentions[0] for line in lines if line.is_quoted and line.shape.mentions]
        self.quoted_cards = sum(not mention.in_prose for mention in quoted)

    def fits(self, mention: Mention) -> bool:
        """Whether its count is written as most are."""
        is_alike = bool(mention.count and mention.count.style == self.count_style) and self.cards_in_style > 1
        return is_alike and mention.copies <= min(self._game.most, _MOST_COPIES)

    def is_total(self, mention: Mention) -> bool:
        """Whether its count is rather the size of a deck."""
        return mention.copies >= self._game.least - 2 > 4

    def is_run(self, mentions: Sequence[Mention]) -> bool:
        """Whether they are enough cards in a row to be a list."""
        counted = sum(bool(mention.count) and not self.is_total(mention) for mention in mentions)
        if sum(mention.is_identified for mention in mentions) >= self._game.least - 2 > RUN:
            return True
        if len(mentions) > 4 and sum(self._headings.ends_in_slot(each.name) for each in mentions) > 1:
            return True
        return counted >= RUN or (counted == RUN - 1 and any(map(self._is_special, mentions)))
