"""Adding a list up, and the doubts that only the sum can raise."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcheck.decklist.amendments import Amendments
from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.inspection import Findings
from deckcheck.decklist.lines import SPARE, Belief, Form, Item, Line, Mention, Role
from deckcheck.decklist.proposals import card_text, restated, silenced
from deckcheck.decklist.report import unchecked_words
from deckcheck.decklist.style import RUN
from deckcheck.decklist.tokens import counts_in
from deckcheck.decklist.words import words
from deckcheck.legality import check
from deckcheck.model import MAIN, NO_LIMIT, Card, Counted, Doubt, Edits, Problem, say
from deckcheck.text import fold

_MOST_WEIGHED = (
    100  # no real list has more stated counts or uncertain lines, and each costs a pass over the list
)
_USUAL_COPIES = 3
_NO_KIND: frozenset[str] = frozenset()  # of a doubt about the deck's size alone


class _Uncertain(NamedTuple):
    """A line that is a doubt only if the verdict hangs on it."""

    line: Line
    doubts: list[Doubt]
    key: str
    item: Item | None = None


class Tally:
    def __init__(
        self, lines: Sequence[Line], finder: CardFinder, findings: Findings, amendments: Amendments
    ) -> None:
        self._lines = lines
        self._finder = finder
        self._rules = finder.rules
        self._game = finder.rules.game
        self._findings = findings
        self._amendments = amendments
        self._items = [item for line in lines for item in line.items]
        self._problems = [item.problem for item in self._items if item.problem]
        self._problems += [*self._listed_twice(), *amendments.problems]
        self.cards = self._counted(self._items)
        self._doubts = [item.doubt for item in self._items if item.doubt]
        outside = set(self._game.outside_size)
        self.size = amendments.gain + sum(
            each.count for each in self.cards if each.card.kind not in outside and each.zone == MAIN
        )
        self.size += sum(
            doubt.likely
            for doubt in self._doubts
            if doubt.zone == MAIN and not (doubt.kinds and doubt.kinds <= outside)
        )
        self._settled = self.cards
        if amendments.problems:
            self._unsettle(amendments.unsettled)

    def _unsettle(self, items: set[Item]) -> None:
        """A change may take away any copies of the cards that it concerns, and bring in any others."""
        self._settled = self._counted([item for item in self._items if item not in items])
        self._doubts = [item.doubt for item in self._items if item.doubt and item not in items]
        self._doubts.append(Doubt(0, 0, NO_LIMIT))

    def judge(self) -> list[Problem]:
        self._problems += self._which_is_apart()
        self._problems += [*self._hinging_lines(), *self._maybe_banned()]
        if self._game.has_filter_rules:
            from deckcheck.legality.filter_rules import missing_stats

            self._problems += missing_stats(self._rules, self.cards)
        self._problems += [*self._stated_counts(), *self._far_from_a_deck(), *self._warnings()]
        problems = self._errors() + self._problems
        return sorted(problems, key=lambda problem: ("error", "doubt", "warning").index(problem.severity))

    def _errors(self, *more: Doubt) -> list[Problem]:
        return check(self._rules, self._settled, [*self._doubts, *more])

    def _listed_twice(self) -> Iterator[Problem]:
        """`Gear: X` and one more X elsewhere are the same card."""
        alike: dict[str, list[Item]] = {}
        for item in self._items:
            if item.card and (item.card.kind in self._game.set_aside or not item.card.catalogued):
                alike.setdefault(item.card.id, []).append(item)
        for items in alike.values():
            named = next(
                (item for item in items if item.mention.heading and item.kind in self._game.set_aside), None
            )
            if (
                not named
                or not named.card
                or len(items) < 2
                or any(item.mention.copies > 1 for item in items)
            ):
                continue
            in_body = [item for item in items if not item.mention.heading]
            if len(in_body) < 2 and len({item.line for item in items}) == len(items):
                for item in items:
                    if item is not named:
                        item.card, item.repeats = None, True
                lines = tuple(item.line for item in items)
                yield Problem(
                    "listed-twice",
                    "warning",
                    say("deck.listed-twice", card=named.card),
                    lines,
                    named.card.ref,
                )

    def _counted(self, items: Sequence[Item]) -> list[Counted]:
        groups: dict[tuple[str, bool, str], list[tuple[Item, Card]]] = {}
        for item in items:
            if item.card:
                key = item.card.id, item.card.kind in self._game.outside_size, item.zone
                groups.setdefault(key, []).append((item, item.card))
        cards = []
        for (_, _, zone), group in groups.items():
            card = group[0][1]
            if not card.catalogued and len(group) > 1:
                name = next((each.name for _, each in group if each.name), "")
                card = replace(card, name=name, kind=next((each.kind for _, each in group if each.kind), ""))
            lines = tuple(dict.fromkeys(item.line for item, _ in group))
            cards.append(Counted(card, sum(item.mention.copies for item, _ in group), lines, zone))
        return sorted(cards, key=lambda each: (self._game.zone_order(each.zone), self._game.order(each.card)))

    def _count(self, kinds: Sequence[str]) -> int:
        return sum(each.count for each in self.cards if each.card.kind in kinds and each.zone == MAIN)

    def _lacking_kind(self) -> str:
        return next((kind for kind in self._game.set_aside if not self._count([kind])), "")

    def _uncertain_lines(self) -> Iterator[_Uncertain]:
        for line, below in zip(self._lines, [*self._lines[1:], None], strict=True):
            for item in line.items:
                copies, zone = item.mention.copies, MAIN if item.zone == SPARE else item.zone
                if item.belief is Belief.UNLIKELY:
                    key = "title-in-doubt" if line.role is Role.TITLE else "maybe-card"
                    yield _Uncertain(line, [Doubt(line.number, 0, copies, zone=zone)], key, item)
                elif item.belief is Belief.LIKELY and item.card:
                    more = 2 if item.mention.is_stray else 0  # the count beside it may be its own too
                    yield _Uncertain(
                        line,
                        [Doubt(line.number, -copies, more, kinds=_NO_KIND, zone=zone)],
                        "maybe-no-card",
                        item,
                    )
            heading = line.shape.heading
            if (
                line.role is Role.HEADING
                and heading
                and heading.is_slot
                and not line.shape.is_decorated
                and not (below and below.items)
            ):
                yield _Uncertain(
                    line, [Doubt(line.number, 0, line.shape.stated or 1, kinds=_NO_KIND)], "heading-or-card"
                )
        yield from self._lost_counts()
        yield from self._spoken_rivals()
        for line, kind in self._findings.suspects:
            if kind and self._count([kind]):
                continue
            doubt = (
                Doubt(line.number, 0, 1, kinds=frozenset([kind])) if kind else Doubt(line.number, 0, NO_LIMIT)
            )
            yield _Uncertain(line, [doubt], "maybe-card")

    def _lost_counts(self) -> Iterator[_Uncertain]:
        """A card without a count is one copy. But words may stand for its count, or it alone may lack one."""
        special = self._game.set_aside
        plural = [
            (line, item)
            for line in self._lines
            for item in line.items
            if item.card and item.kind not in special and not self._game.is_promo(item.card)
        ]
        countless = [(line, item) for line, item in plural if not item.mention.count]
        writes_ones = any(item.mention.count and item.mention.copies == 1 for item in self._items)
        for line, item in countless if len(plural) - len(countless) >= RUN else ():
            is_far_short = self.size < self._game.least - 1
            is_odd = item.mention.remark or (len(countless) == 1 and (writes_ones or is_far_short))
            if is_odd and not item.is_ruled:
                most = _USUAL_COPIES if self._game.series else self._game.most
                more = Doubt(line.number, 0, most - 1, kinds=_NO_KIND, zone=item.zone)
                yield _Uncertain(line, [more], "bad-count", item)

    def _spoken_rivals(self) -> Iterator[_Uncertain]:
        """Two trouble cards with words around them may be a choice between the two."""
        spoken = [
            (line, item)
            for line in self._lines
            for item in line.items
            if item.card and item.kind in self._game.set_aside and _is_only_spoken_of(item.mention)
        ]
        for line, item in spoken:
            if self._count([item.kind]) > 1 and (item.mention.remark or line.asides):
                yield _Uncertain(line, [Doubt(line.number, -1, 0, kinds=frozenset([item.kind]))], "undecided")

    def _hinging_lines(self) -> Iterator[Problem]:
        """No verdict is given while the other reading of an uncertain line would change it."""
        uncertain = list(self._uncertain_lines())[:_MOST_WEIGHED]
        if not uncertain:
            return
        if self._errors():
            hinging = [each for each in uncertain if not self._errors(*each.doubts)]
            if not hinging and not self._errors(*(doubt for each in uncertain for doubt in each.doubts)):
                hinging = uncertain
        else:
            hinging = [each for each in uncertain if self._completes_the_deck(each.item)]
        self._doubts += [doubt for each in hinging for doubt in each.doubts]
        by_line = {each.line.number: each for each in reversed(hinging)}
        for at, (number, each) in enumerate(sorted(by_line.items())):
            edits = self._mending(each) if at == 0 else None
            yield Problem("unread-line", "doubt", say(f"deck.{each.key}"), (number,), edits=edits)

    def _completes_the_deck(self, item: Item | None) -> bool:
        """Whether it may be no card, and the deck would be short without it."""
        if not (item and item.card and item.belief is Belief.LIKELY) or item.mention.is_identified:
            return False
        mention = item.mention
        if mention.count and mention.count.form in (Form.MARKED, Form.GLUED):
            return False  # words are seldom followed by such a count
        is_lone_name = mention.sentence == mention.name and item is not self._items[0]
        if is_lone_name or mention.sentence == f"{mention.copies} {mention.name}":
            return False  # the two ways in which a tidy list gives a card
        return item.zone == MAIN and self.size - mention.copies < self._game.least <= self.size

    def _mending(self, uncertain: _Uncertain) -> Edits:
        """The reading under which the deck is legal, where the line names a card that can be counted."""
        game, line, item = self._game, uncertain.line, uncertain.item
        if item and item.belief is Belief.LIKELY and self.size > game.most:
            return restated(game, line, {item: (f"# {item.mention.ref}",)})
        if item and item.belief is Belief.LIKELY and self._completes_the_deck(item):
            return restated(game, line, {})
        if item and item.belief is Belief.UNLIKELY and game.trust_headings:
            return restated(
                game,
                line,
                {item: (card_text(game, item.mention, item.mention.copies, self._lacking_kind()),)},
            )
        return silenced(game, line)

    def _which_is_apart(self) -> Iterator[Problem]:
        """Twelve cards of which none, or all, are said to be the gear."""
        game = self._game
        unlisted = [each for each in self.cards if not each.card.catalogued]
        apart, kinds = self._count(game.outside_size), frozenset(game.outside_size)
        if not kinds or not unlisted:
            return
        counted = [item for item in self._items if item.card]
        # A first card that differs from all the others may be the gear, however many they are.
        is_led = (
            not counted[0].mention.count
            and not counted[0].is_under_heading
            and all(item.mention.count for item in counted[1:])
        )
        is_unsaid = not apart and not any(item.section and item.section.kind in kinds for item in self._items)
        if is_unsaid and (self.size == game.most + 1 or (is_led and len(counted) > 2)):
            self._doubts += [Doubt(0, -1, 1 if is_led else 0, kinds=_NO_KIND), Doubt(0, 0, 1, kinds=kinds)]
        elif self.size + apart == game.most + 1 and apart > 2:
            self._doubts += [Doubt(0, 0, game.most, kinds=_NO_KIND), Doubt(0, -game.most, 0, kinds=kinds)]
        else:
            return
        singles = [item for item in counted if item.mention.copies == 1]
        likeliest = next(
            (item for item in singles if self._finder.famous_kind(item.mention.name)),
            singles[0] if singles else None,
        )
        edits = None
        if likeliest and not apart:
            line = next(line for line in self._lines if likeliest in line.items)
            edits = restated(
                game, line, {likeliest: (card_text(game, likeliest.mention, 1, game.outside_size[0]),)}
            )
        phrase = say("deck.which-gear", kind=game.label(game.outside_size[0]))
        yield Problem(
            "ambiguous-gear",
            "doubt",
            phrase,
            _all_lines(unlisted),
            None,
            tuple(each.card for each in unlisted),
            edits,
        )

    def _far_from_a_deck(self) -> Iterator[Problem]:
        """A message that was not tidy, and came out far from any deck, was more likely misread than miscounted."""
        game = self._game
        missing = max(0, game.least - self.size)
        surplus = max(0, self.size - game.most) if game.trust_headings else 0
        odd_special = any(self._count([kind]) != 1 for kind in game.set_aside) and game.trust_headings
        is_spoken = any(item.card and item.mention.in_prose for item in self._items)
        is_far = missing + surplus + odd_special > 1 and any(
            each.code in ("deck-size", "kind-count") for each in self._errors()
        )
        is_far = is_far or any(self._count([kind]) > _USUAL_COPIES for kind in game.set_aside)
        if not is_far and not (is_spoken and len(self._errors()) > 1):
            return
        untidy = [line for line in self._lines if not line.is_ruled and self._may_be_misread(line)]
        if untidy:
            self._settled, self._doubts = [], [Doubt(0, 0, NO_LIMIT)]
            yield Problem(
                "unread-line", "doubt", say("deck.far-from-a-deck"), tuple(line.number for line in untidy)
            )

    def _may_be_misread(self, line: Line) -> bool:
        if line.role is Role.CARD:
            has_words = any(item.mention.name and not item.mention.count for item in line.items)
            is_loose = (len(line.items) > 1 and (self._game.trust_headings or has_words)) or any(
                item.mention.in_prose for item in line.items
            )
            return (
                is_loose
                or any(item.belief is not Belief.SURE for item in line.items)
                or bool(line.asides)
                or (
                    self._game.trust_headings
                    and any(
                        item.card and not item.card.catalogued and not item.is_under_heading
                        for item in line.items
                    )
                )
            )
        if line.role is Role.COMMENT:  # Markdown's headings start with # too
            return line.text.startswith("##") and bool(
                counts_in(line.text) or self._finder.numbers(line.text)
            )
        is_courtesy = words("greetings").within(line.text) and not re.search("[0-9]", line.text)
        return line.role is Role.CHATTER and not is_courtesy and not line.is_signature

    def _maybe_banned(self) -> Iterator[Problem]:
        """A ban by name that found no card of the user's may still mean a card in this list."""
        for name in self._rules.unsure:
            for each in self.cards:
                card = each.card
                is_open = (
                    card.number
                    and (card.practice or not card.catalogued)
                    and card.id not in self._rules.confirmed
                )
                if is_open and _is_alike(name, card):
                    yield Problem(
                        "unconfirmed-card",
                        "doubt",
                        say("deck.maybe-banned", card=card, name=name),
                        each.lines,
                        card.ref,
                    )

    def _stated_counts(self) -> Iterator[Problem]:
        if self._amendments.problems:
            return
        stating = [
            (at, line, line.shape.stated)
            for at, line in enumerate(self._lines)
            if line.role in (Role.TOTAL, Role.HEADING)
        ]
        stating += [(-1, line, stated) for line, stated in self._findings.totals]
        for at, line, stated in [each for each in stating if each[2] is not None][:_MOST_WEIGHED]:
            assert stated is not None
            spans = self._what_it_may_count(at, line)
            if not any(least <= stated <= most for least, most in spans):
                yield self._wrong_count(line, stated, spans)

    def _what_it_may_count(self, at: int, line: Line) -> list[tuple[int, int]]:
        """The least and most cards for each thing that a stated count may be of, the likeliest first."""
        lines, heading = self._lines, line.shape.heading if at >= 0 else None
        inside = [
            item for item in self._items if not item.card or item.card.kind not in self._game.outside_size
        ]
        whole = [_span([item for item in inside if item.zone == MAIN]), _span(self._items)]
        if not heading:
            has_subtotals = at >= 0 and (
                any(later.items for later in lines[at + 1 :])
                or sum(each.role is Role.TOTAL for each in lines) > 1
            )
            return [*whole, _span(_run(lines[:at][::-1], stop_at_minor=True))] if has_subtotals else whole
        own = _run(lines[at + 1 :], stop_at_minor=heading.is_slot or heading.is_minor)
        kinds_of_card = (len(own), len(own))  # "Characters: 7" may count lines
        if heading.is_minor:  # nothing shows where its group ends
            return [_span(own), (0, _span(own)[1])]
        if heading.is_slot:
            return [_span(own), kinds_of_card]
        if heading.zone in self._game.other_zones:
            return [_span([item for item in self._items if item.zone == heading.zone]), kinds_of_card]
        if not heading.kind:
            others = [item for item in self._items if item.kind not in self._game.set_aside]
            return [*whole, _span(own), _span(others), kinds_of_card]
        of_kind = [item for item in own if item.kind == heading.kind or not item.card]
        return [
            _span(own),
            _span(of_kind),
            (self._count([heading.kind]),) * 2,
            kinds_of_card,
            (len(of_kind),) * 2,
        ]

    def _wrong_count(self, line: Line, stated: int, spans: list[tuple[int, int]]) -> Problem:
        """A warning, or a doubt where believing the stated count would change the verdict."""
        game, heading = self._game, line.shape.heading if line.role is Role.HEADING else None
        found = min(spans[0], key=lambda count: abs(count - stated))
        inside = frozenset(game.kinds) - frozenset(game.outside_size)
        if (
            heading
            and heading.kind
            and not heading.is_slot
            and not (heading.may_be_slot and heading.among_parts)
        ):
            beliefs = [(stated - found, frozenset([heading.kind]))]
        else:
            gaps = {stated - found} if heading and heading.kind else {stated - found, stated - spans[1][1]}
            beliefs = [(gap, inside if gap > 0 else _NO_KIND) for gap in sorted(gaps)]
            beliefs += [
                (1, frozenset([kind]))
                for kind in game.set_aside
                if 1 in gaps and kind == self._lacking_kind()
            ]
        zone = heading.zone if heading and heading.zone in game.zones else MAIN
        if zone != MAIN:
            beliefs = [(stated - found, _NO_KIND)]
        is_illegal = bool(self._errors())
        # A sentence or a long row may have been misread.
        is_spoken = not heading and (
            any(item.card and item.mention.in_prose for item in self._items)
            or any(len(each.items) > 3 and each.asides for each in self._lines)
        )
        values = {
            "stated": stated,
            "found": found if spans[0][0] == spans[0][1] else say("deck.another-number"),
        }
        for gap, kinds in beliefs:
            if (
                is_spoken
                or bool(self._errors(Doubt(line.number, gap, gap, kinds=kinds, zone=zone))) != is_illegal
            ):
                self._doubts.append(Doubt(0, min(gap, 0), max(gap, 0), kinds=kinds, zone=zone))
                edits = {line.number: (re.sub(rf"(?<![0-9]){stated}(?![0-9])", str(found), line.text),)}
                phrase = say("deck.stated-doubt", **values)
                return Problem(
                    "stated-total",
                    "doubt",
                    phrase,
                    (line.number,),
                    edits=edits if str(stated) in line.text else silenced(game, line),
                )
        return Problem("stated-total", "warning", say("deck.stated", **values), (line.number,))

    def _warnings(self) -> Iterator[Problem]:
        unlisted = [each for each in self.cards if not each.card.catalogued]
        if unlisted and not self._rules.strict and not self._rules.sets:
            how = "deck.uncatalogued-by-number" if self._game.series else "deck.uncatalogued-by-heading"
            yield Problem("uncatalogued", "warning", say(how, n=len(unlisted)), _all_lines(unlisted))
        if practice := [each for each in self.cards if each.card.practice]:
            yield Problem("practice-cards", "warning", say("deck.practice-cards"), _all_lines(practice))
        if self._game.unchecked:
            yield Problem("unchecked-rules", "warning", unchecked_words(self._game))


def _is_only_spoken_of(mention: Mention) -> bool:
    if not mention.in_prose:
        return False
    sentence = mention.sentence
    return not (counts_in(re.sub("[0-9]{3}", "", sentence)) or words("amounts").within(sentence))


def _all_lines(cards: Sequence[Counted]) -> tuple[int, ...]:
    return tuple(sorted({line for each in cards for line in each.lines}))


def _is_alike(name: str, card: Card) -> bool:
    from deckcheck.search.ranking import is_slip

    return any(fold(name) in fold(other) or is_slip(name, other) for other in card.names)


def _run(lines: Sequence[Line], stop_at_minor: bool) -> list[Item]:
    """The items up to the next heading or total."""
    items: list[Item] = []
    for line in lines:
        heading = line.shape.heading if line.role is Role.HEADING else None
        is_minor = bool(heading and (heading.is_slot or heading.is_minor))
        if line.role is Role.TOTAL or (heading and (stop_at_minor or not is_minor)):
            break
        items += [item for item in line.items if item.belief is not Belief.UNLIKELY]
    return items


def _span(items: Sequence[Item]) -> tuple[int, int]:
    sure = sum(item.mention.copies for item in items if item.card)
    doubts = [item.doubt for item in items if item.doubt and item.zone != SPARE]
    return sure + sum(doubt.least for doubt in doubts), sure + sum(doubt.most for doubt in doubts)
