"""Adding a list up, and the doubts that only the sum can raise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckcheck.decklist.classifier import DECK, LEVEL, OUTSIDE, SLOT, Role
from deckcheck.decklist.layout import Item, Line
from deckcheck.legality import HouseRules, check
from deckcheck.model import Card, Counted, Doubt, Problem, say
from deckcheck.text import fold

_MOST_STATED = 100  # no real list states more counts, and each costs a pass over the list


class Tally:
    def __init__(self, lines: Sequence[Line], rules: HouseRules) -> None:
        self.lines = lines
        self.rules = rules
        self.game = rules.game
        self.items = [item for line in lines for item in line.items]
        self.problems = [item.problem for item in self.items if item.problem]
        self.problems += self._listed_twice()
        self.cards = self._cards()
        self.doubts = [item.entry for item in self.items if item.entry]
        outside = set(self.game.outside_size)
        self.size = sum(each.count for each in self.cards if each.card.kind not in outside) + sum(
            entry.likely for entry in self.doubts if not (entry.kinds and entry.kinds <= outside)
        )

    def judge(self) -> list[Problem]:
        self.problems += [*self._maybe_cards(), *self._which_is_apart(), *self._maybe_banned()]
        self.problems += [*self._stated_counts(), *self._warnings()]
        problems = check(self.rules, self.cards, self.doubts) + self.problems
        return sorted(problems, key=lambda problem: ("error", "doubt", "warning").index(problem.severity))

    def _listed_twice(self) -> Iterator[Problem]:
        """`Gear: X` and one more X in the body are the same card."""
        body: dict[str, list[Item]] = {}
        for item in self.items:
            if item.card and not item.inline:
                body.setdefault(item.card.id, []).append(item)
        for named in self.items:
            card = named.card
            if card and named.inline and card.kind in self.game.set_aside and named.mention.count == 1:
                again = body.pop(card.id, [])
                if sum(item.mention.count for item in again) == 1:
                    again[0].card, again[0].repeats = None, True
                    lines = tuple(sorted({named.line, again[0].line}))
                    yield Problem(
                        "listed-twice", "warning", say("deck.listed-twice", card=card), lines, card.ref
                    )

    def _cards(self) -> list[Counted]:
        groups: dict[tuple[str, bool], list[Item]] = {}
        for item in self.items:
            if item.card:
                groups.setdefault((item.card.id, item.card.kind in self.game.outside_size), []).append(item)
        cards = []
        for items in groups.values():
            seen = [item.card for item in items if item.card]
            card = seen[0]
            if not card.catalogued and len(seen) > 1:
                name, kind = (
                    next(filter(None, (getattr(c, key) for c in seen)), "") for key in ("name", "kind")
                )
                card = replace(card, name=name, kind=kind)
            lines = tuple(dict.fromkeys(item.line for item in items))
            cards.append(Counted(card, sum(item.mention.count for item in items), lines))
        return sorted(cards, key=lambda each: self.game.order(each.card))

    def _count(self, kinds: Sequence[str]) -> int:
        return sum(each.count for each in self.cards if each.card.kind in kinds)

    def _lacks(self, kinds: Sequence[str]) -> bool:
        return any(
            self._count([rule.kind]) + sum(e.least for e in self.doubts if e.kinds == frozenset([rule.kind]))
            < rule.least
            for rule in self.game.counts
            if rule.kind in kinds
        )

    def _maybe_cards(self) -> Iterator[Problem]:
        """A title, or a slot word with nothing under it, may be the card that the deck lacks."""
        short = self.size == self.game.least - 1
        for line, after in zip(self.lines, [*self.lines[1:], None], strict=True):
            empty_slot = (
                line.shape.word == SLOT and line.shape.whole.isalpha() and not (after and after.items)
            )
            if (line.role is Role.TITLE and (short or self._lacks(self.game.set_aside))) or (
                empty_slot and short
            ):
                self.doubts.append(Doubt(line.number, 0, 1))
                cause = "deck.heading-or-card" if empty_slot else "deck.title-in-doubt"
                yield Problem("unread-line", "doubt", say(cause), (line.number,))

    def _which_is_apart(self) -> Iterator[Problem]:
        """Twelve cards of which none, or all, are said to be the gear."""
        game = self.game
        unlisted = [each for each in self.cards if not each.card.catalogued]
        apart = self._count(game.outside_size)
        if not game.outside_size or not unlisted or self.size + apart != game.most + 1:
            return
        kinds = frozenset(game.outside_size)
        if not apart and not any(item.maybe_slot or item.section in kinds for item in self.items):
            self.doubts += [Doubt(0, -1, 0, kinds=frozenset()), Doubt(0, 0, 1, kinds=kinds)]
        elif not self.size and sum(each.count for each in unlisted) >= game.most:
            self.doubts += [Doubt(0, 0, game.most, kinds=frozenset()), Doubt(0, -game.most, 0, kinds=kinds)]
        else:
            return
        lines = tuple(sorted(line for each in unlisted for line in each.lines))
        phrase = say("deck.which-gear", n=game.most + 1, kind=game.label(game.outside_size[0]))
        yield Problem("ambiguous-gear", "doubt", phrase, lines, None, tuple(each.card for each in unlisted))

    def _maybe_banned(self) -> Iterator[Problem]:
        """A ban by name that found no card of the user's may still mean a card in this list."""
        rules = self.rules
        for name in rules.unsure:
            for each in self.cards:
                card = each.card
                if card.id in rules.confirmed or not (card.number and (card.practice or not card.catalogued)):
                    continue
                if _alike(name, card):
                    phrase = say("deck.maybe-banned", card=card, name=name)
                    yield Problem("unconfirmed-card", "doubt", phrase, each.lines, card.ref)

    def _stated_counts(self) -> Iterator[Problem]:
        lines = self.lines
        stating = [(at, line, n) for at, line in enumerate(lines) if (n := line.shape.stated) is not None]
        for at, line, stated in stating[:_MOST_STATED]:
            word = line.shape.word
            total = line.role is Role.TOTAL
            own = (
                _run(lines[at - 1 :: -1] if at else [], True)
                if total
                else _run(lines[at + 1 :], word == SLOT)
            )
            counts = [_span(own)]
            if total or word == DECK:
                inside = [i for i in self.items if not i.card or i.card.kind not in self.game.outside_size]
                more_follow = any(later.items or later.role is Role.TOTAL for later in lines[at + 1 :])
                subtotals = sum(each.role is Role.TOTAL for each in lines) > 1
                counts = [_span(inside), _span(self.items), *(counts if more_follow or subtotals else [])]
            elif word != SLOT:
                counts.append((self._count([word]),) * 2)
            if not any(least <= stated <= most for least, most in counts):
                yield self._wrong_count(line, stated, min(counts[0], key=lambda n: abs(n - stated)), counts)

    def _wrong_count(self, line: Line, stated: int, found: int, counts: list[tuple[int, int]]) -> Problem:
        """A warning, or a doubt where believing the stated count would change the verdict."""
        game, word = self.game, line.shape.word
        inside = frozenset(game.kinds) - frozenset(game.outside_size)
        if word in game.kinds and not (line.shape.also_slot and line.section != word):
            beliefs = [(stated - found, frozenset([word]))]
        else:
            gaps = {stated - found, *(stated - most for _, most in counts[1:2] if word != SLOT)}
            beliefs = [(gap, inside if gap > 0 else frozenset()) for gap in sorted(gaps)]
            beliefs += [(1, frozenset(game.outside_size))] * (1 in gaps and bool(game.outside_size))
        illegal = bool(check(self.rules, self.cards, self.doubts))
        for gap, kinds in beliefs:
            if (
                bool(check(self.rules, self.cards, [*self.doubts, Doubt(0, gap, gap, kinds=kinds)]))
                != illegal
            ):
                self.doubts.append(Doubt(0, min(gap, 0), max(gap, 0), kinds=kinds))
                phrase = say("deck.stated-doubt", stated=stated, found=found)
                return Problem("stated-total", "doubt", phrase, (line.number,))
        return Problem(
            "stated-total", "warning", say("deck.stated", stated=stated, found=found), (line.number,)
        )

    def _warnings(self) -> Iterator[Problem]:
        unlisted = [each for each in self.cards if not each.card.catalogued]
        if unlisted and not self.rules.strict and not self.rules.sets:
            how = "deck.uncatalogued-by-number" if self.game.series else "deck.uncatalogued-by-heading"
            yield Problem("uncatalogued", "warning", say(how, n=len(unlisted)), _all_lines(unlisted))
        if practice := [each for each in self.cards if each.card.practice]:
            yield Problem("practice-cards", "warning", say("deck.practice-cards"), _all_lines(practice))


def _all_lines(cards: Sequence[Counted]) -> tuple[int, ...]:
    return tuple(sorted({line for each in cards for line in each.lines}))


def _alike(name: str, card: Card) -> bool:
    from deckcheck.search.ranking import is_slip

    return any(fold(name) in fold(other) or is_slip(name, other) for other in card.names)


def _run(lines: Sequence[Line], stop_at_subheading: bool) -> list[Item]:
    """The items up to the next heading or total."""
    items: list[Item] = []
    for line in lines:
        sub = line.shape.word in (SLOT, LEVEL)
        if line.role is Role.TOTAL or (line.role is Role.HEADING and (stop_at_subheading or not sub)):
            break
        items += line.items
    return items


def _span(items: Sequence[Item]) -> tuple[int, int]:
    sure = sum(item.mention.count for item in items if item.card)
    entries = [item.entry for item in items if item.entry and item.section != OUTSIDE]
    return sure + sum(entry.least for entry in entries), sure + sum(entry.most for entry in entries)
