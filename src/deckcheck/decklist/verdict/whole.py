"""The last conditions of a verdict, which only the whole deck can meet. Each doubt here leaves every rule open."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from deckcheck.decklist.grammar.shapes import ShapeReader
from deckcheck.decklist.grammar.styles import odd_cards
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.lines import SPARE, Item, Line, Role
from deckcheck.model import MAIN, Counted, Problem, say
from deckcheck.text import fold

_MOST_TOTALS = 100  # no real list has more, and each costs a pass over the list


def _doubt(code: str, key: str, lines: Sequence[int], **values: object) -> Problem:
    return Problem(code, "doubt", say(f"deck.{key}", **values), tuple(dict.fromkeys(lines)))


def _copies(items: Sequence[Item]) -> int:
    return sum(item.mention.copies for item in items if not item.repeats and item.zone != SPARE)


def _is_unlike(line: Line, item: Item, above: Line, earlier: Item) -> bool:
    """Whether a card's later line differs from its first by a minus or a star, or by its words."""
    names = [fold(each.mention.name) for each in (item, earlier) if each.card and not each.card.catalogued]
    is_renamed = len(names) == 2 and names[0] not in names[1] and names[1] not in names[0]
    is_marked = line.shape.bullet in ("-", "*") and line.shape.bullet != above.shape.bullet
    is_only_spoken_of = (
        earlier.mention.count and not item.mention.count and item.mention.numbered and item.mention.name
    )
    return (
        is_renamed
        or is_marked
        or bool(is_only_spoken_of)
        or item.mention.stray not in ("", earlier.mention.stray)
    )


class WholeDeck:
    def __init__(
        self, lines: Sequence[Line], cards: Sequence[Counted], size: int, shapes: ShapeReader
    ) -> None:
        self._lines = lines
        self._cards = cards
        self._size = size
        self._shapes = shapes
        self._game = shapes.finder.game
        self._items = [item for line in lines for item in line.items]
        self._specials = [
            item for item in self._items if item.kind in self._game.set_aside and item.zone == MAIN
        ]
        self._ruled = {item for line in lines if line.is_ruled for item in line.items}

    def doubts(self) -> list[Problem]:
        found = [*self._given_again(), *self._rival_specials(), *self._unsaid_gear()]
        return found or [
            *self._wrong_totals(),
            *self._may_be_the_lacking_card(),
            *self._may_lack_their_counts(),
            *self._may_be_no_cards(),
        ]

    def _given_again(self) -> Iterator[Problem]:
        """Like lines of one paragraph add up. A card that is given further down, or otherwise, may be corrected."""
        first: dict[tuple[str, str], tuple[int, Line, Item]] = {}
        again, paragraph = [], 0
        for line in self._lines:
            paragraph += line.after_gap or line.role is Role.HEADING
            for item in () if line.is_ruled or line.shape.is_exported else line.items:
                if not item.card:
                    continue
                place, above, earlier = first.setdefault((item.card.id, item.zone), (paragraph, line, item))
                is_apart = (place, above.post) != (paragraph, line.post)
                is_counted = item.mention.count or earlier.mention.count
                is_unlike = line.shape is not above.shape and _is_unlike(line, item, above, earlier)
                if (is_apart and is_counted) or is_unlike:
                    again.append(line.number)
        if again:
            yield _doubt("two-lists", "two-lists" if len(again) > 2 else "given-again", again)

    def _rival_specials(self) -> Iterator[Problem]:
        """Two special cards are both in the deck only if one paragraph gives them, and gives them in the same way."""
        specials = {item for item in self._specials if item.card}
        if len(specials) < 2 or specials <= self._ruled:
            return
        places = [at for at, line in enumerate(self._lines) if specials.intersection(line.items)]
        given, run = [self._lines[at] for at in places], self._lines[places[0] : places[-1] + 1]
        is_one_paragraph = all(
            line.role in (Role.CARD, Role.COMMENT) and not line.after_gap for line in run[1:]
        )
        ways = {(bool(item.mention.heading), bool(item.mention.count)) for item in specials}
        # Two bare names on one line may be a choice, and one that stands apart a title.
        are_bare = not any(item.mention.count or item.mention.numbered for item in specials)
        is_choice_or_title = are_bare and (len(given) == 1 or len(given) < len(run))
        if not is_one_paragraph or len(ways) > 1 or is_choice_or_title:
            yield _doubt("disagreement", "disagreement", [line.number for line in given])

    def _unsaid_gear(self) -> Iterator[Problem]:
        """No heading tells the gear card although one of the cards may be it, or a heading makes most of them gears."""
        game, shapes = self._game, self._shapes
        unlisted = [item for item in self._items if item.card and not item.card.catalogued]
        if not game.outside_size or not unlisted:
            return
        unheaded = {
            line.number for line in self._lines if not (line.section or line.shape.heading or line.is_ruled)
        }
        ordinary = [item for item in unlisted if item.kind not in game.set_aside]
        has_a_single_at_an_end = any(
            i.mention.copies == 1 and i.line in unheaded for i in ordinary[:1] + ordinary[-1:]
        )
        may_be_among = not self._specials and (self._size == game.most + 1 or has_a_single_at_an_end)
        is_misfiled = any(shapes.finder.famous_kind(i.mention.name) for i in ordinary if i not in self._ruled)
        further = [item for item in self._specials[1:] if not shapes.forms.is_special(item.mention)]
        is_too_many = len(self._specials) > 2 or any(item.mention.copies > 1 for item in further)
        if may_be_among or is_misfiled or (is_too_many and not self._ruled.issuperset(self._specials)):
            phrase = say("deck.which-gear", kind=game.label(game.outside_size[0]))
            cards = tuple(each.card for each in self._cards if not each.card.catalogued)
            yield Problem(
                "ambiguous-gear", "doubt", phrase, tuple(sorted({i.line for i in unlisted})), None, cards
            )

    def _wrong_totals(self) -> Iterator[Problem]:
        if any(item.mention.unclear for item in self._items):
            return
        stating = [(at, line) for at, line in enumerate(self._lines) if line.shape.stated]
        for at, line in stating[:_MOST_TOTALS]:
            sums = self._sums_for(at, line)
            if wrong := [stated for stated in line.shape.stated if stated not in sums]:
                yield _doubt("stated-total", "stated", [line.number], stated=wrong[0], found=sums[0])
        if stating[_MOST_TOTALS:]:
            yield _doubt("unread-line", "no-form", [stating[_MOST_TOTALS][1].number])

    def _sums_for(self, at: int, line: Line) -> list[int]:
        """What a stated number may be the count of, the likeliest first."""
        game, heading = self._game, line.shape.heading
        deck = [item for item in self._items if item.zone == MAIN]
        by_kind = {kind: _copies([item for item in deck if item.kind == kind]) for kind in game.kinds}
        wholes = [
            _copies([item for item in deck if item.kind not in game.outside_size]),
            _copies(self._items),
            _copies([item for item in deck if item.kind not in game.set_aside]),
        ]
        if not heading:
            above, below = self._lines[:at], self._lines[at + 1 :]
            has_other_totals = any(each.role is Role.TOTAL for each in (*above, *below))
            may_be_subtotal = has_other_totals or any(each.items for each in below)
            subtotals = [_copies(_run(above[::-1], is_minor=True))] if may_be_subtotal else []
            return [
                *wholes,
                *subtotals,
                *(by_kind.values() if self._shapes.inert.names_a_kind(line.text) else ()),
            ]
        if heading.zone == SPARE:
            return list(line.shape.stated)
        if heading.zone != MAIN:
            return [_copies([item for item in self._items if item.zone == heading.zone])]
        own = _run(self._lines[at + 1 :], is_minor=heading.is_slot or heading.is_minor)
        if heading.is_slot or heading.is_minor:
            return [_copies(own)]
        if heading.kind:
            return [
                _copies([item for item in own if item.kind == heading.kind]),
                _copies(own),
                by_kind[heading.kind],
            ]
        return [_copies(own), *wholes]

    def _may_be_the_lacking_card(self) -> Iterator[Problem]:
        """While the deck lacks one card, words may be its name. While it lacks more, words that are no sentence may."""
        game = self._game
        lacks_special = bool(game.set_aside) and not self._specials
        lacks_one = lacks_special or self._size == game.least - 1
        if lacks_one or (game.trust_headings and self._size < game.least):
            said = [
                line
                for line in self._lines
                if not line.is_ruled and self._may_name_a_card(line, lacks_special)
            ]
            if not lacks_one:
                said = [
                    each
                    for each in said
                    if each.role is Role.CHATTER and not words("prose").within(each.text)
                ]
            if said:
                yield _doubt("unread-line", "maybe-card", [line.number for line in said])

    def _may_name_a_card(self, line: Line, lacks_special: bool) -> bool:
        text, are_words = line.shape.text, line.role in (Role.CHATTER, Role.TITLE)
        if not self._game.trust_headings:
            return are_words and self._shapes.inert.is_name(text)
        may_be_named_after_it = lacks_special and line.shape.field in ("name", "subject")
        if are_words or line.shape.field == "note" or may_be_named_after_it:
            return bool(re.search(r"[^\W\d]{2}", words("greetings", "nothing", "endings").blanked(text)))
        return False

    def _may_be_no_cards(self) -> Iterator[Problem]:
        """Where only names tell what a card is, a deck may be too large by lines that are none."""
        game = self._game
        odd = odd_cards(self._lines, game) if game.trust_headings and self._size > game.most else []
        if odd and self._size - _copies(odd) <= game.most:
            yield _doubt("unread-line", "maybe-no-card", [item.line for item in odd])

    def _may_lack_their_counts(self) -> Iterator[Problem]:
        """In a short deck whose other cards have counts, a card without one may be several."""
        game = self._game
        if self._size >= game.least:
            return
        plural = [
            i for i in self._items if i.card and i.kind not in game.set_aside and not game.is_promo(i.card)
        ]
        countless = [item.line for item in plural if not item.mention.count and item not in self._ruled]
        writes_ones = any(item.mention.count and item.mention.copies == 1 for item in self._items)
        if countless and len(plural) > 2 * len(countless) and (writes_ones or self._size < game.least - 1):
            yield _doubt("unread-line", "bad-count", countless)


def _run(lines: Sequence[Line], *, is_minor: bool) -> list[Item]:
    """The items up to the next total, or the next heading of this rank or a higher one."""

    def goes_on(line: Line) -> bool:
        heading = line.shape.heading if line.role is Role.HEADING else None
        is_lower = heading and (heading.is_slot or heading.is_minor) and not is_minor
        return line.role is not Role.TOTAL and bool(not heading or is_lower)

    return [item for line in takewhile(goes_on, lines) for item in line.items]
