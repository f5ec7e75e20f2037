"""Which card each mention means. What is not sure becomes a doubt, never a guess."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckcheck.decklist.finder import CardFinder
from deckcheck.decklist.lines import SPARE, Belief, Form, Heading, Item, Line, Mention
from deckcheck.decklist.proposals import card_text, restated, silenced
from deckcheck.decklist.words import words
from deckcheck.legality import bundled_games
from deckcheck.model import MAIN, NO_LIMIT, Card, Doubt, Edits, Phrase, Problem, name_id, refuse, say
from deckcheck.search import Shelves
from deckcheck.text import exact_number, fold

COUNT_LIMIT = 9999

_MOST_SUGGESTIONS = 300  # beyond this many doubts, the file is hardly a deck list
_MOST_NAMED = 8
# A line with one of these faults holds one card at most, or the copies that its digits say.
_BOUNDED_FAULTS = ("heading-or-card", "title-or-card", "digit-or-count")


class Resolver:
    """Settles the items of one list."""

    def __init__(self, lines: Sequence[Line], finder: CardFinder, shelves: Shelves) -> None:
        self._lines = {
            item: line for line in lines for item in line.items if item.belief is not Belief.UNLIKELY
        }
        self._finder = finder
        self._shelves = shelves
        self._rules = finder.rules
        self._game = finder.game
        self._doubts = 0
        self._labels: dict[str, dict[Card, None]] = {}  # the numbered cards that the list gives each name to
        for item in self._lines:
            mention = item.mention
            if mention.numbered and mention.name and not mention.fault:
                self._labels.setdefault(fold(mention.name), {})[mention.numbered] = None
        self._sure_size = sum(
            item.mention.copies
            for item in self._lines
            if not item.mention.fault and item.kind not in self._game.outside_size
        )

    def resolve(self) -> None:
        for item in self._lines:
            self._settle(item)
            if item.problem:
                self._doubts += 1

    def _settle(self, item: Item) -> None:
        mention = item.mention
        if mention.copies > COUNT_LIMIT:
            raise refuse("deck.count-limit", most=COUNT_LIMIT)
        if item.repeats:
            return
        if item.zone == SPARE:
            most = NO_LIMIT if mention.fault else mention.copies
            self._doubt(
                item,
                "outside-deck",
                say("deck.no-such-zone" if self._game.other_zones else "deck.outside-deck"),
                Doubt(item.line, 0, most),
                edits=self._without(item),
            )
        elif mention.fault == "two-readings":
            counts = [count.value for count in mention.rivals]
            phrase = say("deck.two-readings", cards=mention.named)
            self._doubt(
                item, "ambiguous-card", phrase, Doubt(item.line, min(counts), max(counts)), mention.named
            )
        elif mention.fault:
            self._unread(item)
        elif mention.copies == 0:
            return
        elif mention.numbered:
            self._numbered(item, mention.numbered)
        elif mention.named:
            self._named(item)
        elif not self._is_of_another_game(item):
            self._unknown(item)

    def _doubt(
        self,
        item: Item,
        code: str,
        phrase: Phrase,
        doubt: Doubt | None,
        candidates: Sequence[Card] = (),
        edits: Edits | None = None,
    ) -> None:
        mention = item.mention
        subject = mention.ref if mention.numbered or not mention.fault else None
        if mention.fault == "digit-or-count":
            subject = mention.sentence
        item.problem = Problem(code, "doubt", phrase, (item.line,), subject, tuple(candidates), edits)
        item.doubt = doubt and (doubt if item.zone in (MAIN, SPARE) else replace(doubt, zone=item.zone))

    def _as(self, item: Item, mention: Mention, copies: int) -> Edits | None:
        if self._doubts > _MOST_SUGGESTIONS:
            return None
        return restated(
            self._game, self._lines[item], {item: (card_text(self._game, mention, copies, item.kind),)}
        )

    def _as_card(self, item: Item, card: Card) -> Edits | None:
        return self._as(
            item,
            Mention(card.name, numbered=card if card.number else None, named=(card,)),
            item.mention.copies,
        )

    def _without(self, item: Item) -> Edits:
        line = self._lines[item]
        return silenced(self._game, line) if len(line.items) == 1 else restated(self._game, line, {item: ()})

    def _one_of(self, item: Item, cards: Sequence[Card], *, closed: bool = True) -> Doubt:
        copies, kinds = item.mention.copies, frozenset(card.kind for card in cards)
        options = tuple(cards) if closed else ()
        return Doubt(
            item.line, copies, copies, copies, item.mention.name, None if "" in kinds else kinds, options
        )

    def _unread(self, item: Item) -> None:
        mention, fault = item.mention, item.mention.fault
        most = mention.copies if fault in _BOUNDED_FAULTS else NO_LIMIT
        clean = [
            count.value for count in (*mention.rivals, mention.count) if count and count.form is not Form.ODD
        ]
        likely = clean[-1] if clean else 1
        if fault == "title-or-card" or (fault == "no-count" and self._sure_size >= self._game.least):
            likely, edits = 0, self._without(item)
        elif fault in ("too-long", "control-codes", "several-cards") or (fault == "bad-count" and not clean):
            likely, edits = 0, None
        else:
            edits = self._as(item, mention, likely)
            likely = 0 if fault == "digit-or-count" else likely
        kinds = frozenset(card.kind for card in mention.cards)
        doubt = Doubt(
            item.line, 0, most, min(likely, most), mention.ref, kinds if kinds and "" not in kinds else None
        )
        code = "unknown-card" if fault == "digit-or-count" else "unread-line"
        self._doubt(item, code, say(f"deck.{fault}"), doubt, mention.cards, edits)

    def _numbered(self, item: Item, card: Card) -> None:
        mention = item.mention
        label, others = mention.name, mention.named
        if card.catalogued:
            if others and card not in others and not self._finder.fits(label, card):
                cards = (card, *others)
                phrase = say("deck.name-mismatch", card=card, name=label, others=others[:_MOST_NAMED])
                self._doubt(
                    item, "name-mismatch", phrase, self._one_of(item, cards), cards, self._as_card(item, card)
                )
            elif not self._may_be_promo(item, card):
                item.card = card
        elif self._game.series:
            if not self._may_be_promo(item, card):
                self._count_uncatalogued(item, replace(card, name=label) if label else card)
        elif numberless := [other for other in others if other.catalogued and not other.number]:
            item.mention = replace(mention, numbered=None, named=tuple(numberless))
            self._named(item)
        elif not self._is_of_another_game(item):
            self._under_heading(item, replace(card, name=label))

    def _may_be_promo(self, item: Item, card: Card) -> bool:
        """The line says promo, and its number does not."""
        mention, game = item.mention, self._game
        said = f"{mention.name} {mention.remark}".strip()
        if (
            not said
            or game.is_promo(card)
            or (card.catalogued and not mention.remark and self._finder.fits(said, card))
        ):
            return False
        promo = (
            game.numbered(f"P{card.number}")
            if words("promo").within(words("harmless").blanked(said))
            else None
        )
        if promo:
            cards = (card, self._finder.shelf.by_id.get(promo.id, promo))
            phrase = say("deck.maybe-promo", number=card.number, promo=promo.number)
            self._doubt(
                item,
                "ambiguous-card",
                phrase,
                self._one_of(item, cards),
                cards,
                self._as_card(item, cards[1]),
            )
        return bool(promo)

    def _named(self, item: Item) -> None:
        mention, rules = item.mention, self._rules
        labelled = {} if fold(mention.name) in rules.aliases else self._labels.get(fold(mention.name), {})
        cards = tuple({card.id: card for card in (*labelled, *mention.named)}.values())
        if len(cards) > 1 and self._are_reprints(cards):
            item.card = cards[0]
        elif len(cards) > 1:
            # The user's catalogue may lack cards of this name, unless only catalogued cards may be played.
            closed = cards[0].practice or rules.strict or bool(rules.sets) or not self._game.series
            more = say("deck.and-more", n=len(cards) - _MOST_NAMED) if len(cards) > _MOST_NAMED else ""
            phrase = say("deck.ambiguous-card", name=mention.name, cards=cards[:_MOST_NAMED], more=more)
            self._doubt(item, "ambiguous-card", phrase, self._one_of(item, cards, closed=closed), cards)
        elif cards[0].catalogued:
            item.card = cards[0]
        elif cards[0].kind:
            self._count_uncatalogued(item, cards[0])
        else:
            self._under_heading(item, cards[0])

    def _are_reprints(self, cards: Sequence[Card]) -> bool:
        """Whether any of them may stand for the name, since the rules in force treat them all alike."""
        game, rules = self._game, self._rules
        if not game.reprints or rules.owned is not None:
            return False
        from deckcheck.legality.selection import fits

        standings = {
            (
                fold(c.name),
                c.kind,
                c.id in rules.banned,
                rules.limits.get(c.id, (c, None))[1],
                rules.in_pool(c),
            )
            for c in cards
        }
        return len(standings) == 1 and all(fits(game, game.reprints, card) for card in cards)

    def _count_uncatalogued(self, item: Item, card: Card) -> None:
        item.card = card
        if (self._rules.strict or self._rules.sets) and card.id not in self._rules.vouched:
            near = self._suggestions(card.name) if card.name else ()
            self._doubt(item, "unknown-card", say("deck.not-catalogued", card=card), None, near)

    def _is_of_another_game(self, item: Item) -> bool:
        """A number or name that is surely another game's."""
        mention, game, practice = item.mention, self._game, self._finder.practice
        if self._doubts > _MOST_SUGGESTIONS:
            return False
        parts = [mention.numbered.number] if mention.numbered else mention.name.split()[:8]
        is_trusted = game.trust_headings and item.section
        ids = [exact_number(part) for part in parts if any(map(str.isdigit, part))]
        holders = self._shelves.games_with(ids) if ids else set()
        for other in self._shelves.games.values():
            if other.id == game.id or not (other.id in bundled_games() or other.id in holders):
                continue
            shelf = self._shelves.shelf(other.id)
            found = [shelf.by_id[each] for each in ids if each in shelf.by_id]
            if not mention.numbered and (practice or not is_trusted):
                found += shelf.named(mention.name, practice=practice)
            formed = other.numbered(mention.ref) if mention.numbered else None
            if formed and formed.number == mention.ref and not found:
                if is_trusted and item.is_under_heading:
                    phrase = say("deck.maybe-wrong-game", number=formed.number, game=other.title)
                    self._doubt(
                        item, "unknown-card", phrase, Doubt(item.line, 0, mention.copies, mention.copies)
                    )
                    return True
                found = [formed]
            if found:
                phrase = say("deck.wrong-game", card=found[0], other=other.title, game=game.title)
                item.problem = Problem("wrong-game", "error", phrase, (item.line,), found[0].ref)
                item.doubt = Doubt(item.line, 0, mention.copies)
                return True
        return False

    def _suggestions(self, name: str) -> tuple[Card, ...]:
        if self._doubts > _MOST_SUGGESTIONS:
            return ()
        found = tuple(self._labels.get(fold(name), ())) or self._finder.suggest(name)
        return found or self._finder.suggest(re.sub(r"^\d+|\d+$", "", name))

    def _unknown(self, item: Item) -> None:
        name = item.mention.name
        if self._game.trust_headings and (item.section or name_id(name) in self._rules.kinds):
            self._under_heading(item, Card(self._game.id, name_id(name), "", name, "", catalogued=False))
        else:
            self._not_found(item, self._suggestions(name))

    def _not_found(self, item: Item, near: Sequence[Card], kinds: frozenset[str] | None = None) -> None:
        mention, game = item.mention, self._game
        name = f"{mention.numbered.number} {mention.name}".strip() if mention.numbered else mention.name
        if near:
            mend = say("deck.did-you-mean", cards=near)
        elif game.trust_headings:
            mend = say("deck.use-heading")
        elif game.series:
            kind = item.kind if any(each.kind == item.kind for each in game.series) else game.series[0].kind
            prefix = next(each.prefix for each in game.series if each.kind == kind)
            mend = say("deck.use-number", example=prefix + "6".zfill(game.digits))
        else:
            mend = say("deck.import-it")
        # A count beside a near miss is surely that many cards. Anything else may be no card at all.
        is_surely_counted = bool(
            near and mention.count and (mention.count.form is Form.MARKED or mention.count.leads)
        )
        digits = [int(each) for each in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9])", mention.name)]
        if self._lines[item].shape.is_exported:  # a program leaves no doubt about the count
            is_surely_counted, digits = True, []
        is_apart = item.kind in game.outside_size or bool(near and near[0].kind in game.outside_size)
        doubt = Doubt(
            item.line, mention.copies if is_surely_counted else 0, mention.copies + sum(digits),
            0 if is_apart else mention.copies, name, kinds,
        )  # fmt: skip
        is_clear = near and (len(near) == 1 or near[0].name != near[1].name)
        phrase = say("deck.unknown-card", name=name, mend=mend)
        self._doubt(
            item, "unknown-card", phrase, doubt, near, self._as_card(item, near[0]) if is_clear else None
        )

    def _under_heading(self, item: Item, card: Card) -> None:
        """An uncatalogued card counts as its heading says, unless it is nearly a catalogued one."""
        mention, game, rules, section = item.mention, self._game, self._rules, item.section
        known = rules.kinds.get(card.id)
        if known and (not section or not section.kind or section.may_be_slot):
            section = Heading(known)
        if not section:
            self._not_found(item, mention.named or self._suggestions(mention.name or card.number))
            return
        kinds = frozenset([section.kind] if section.kind else set(game.kinds) - set(game.outside_size))
        is_confirmed = card.id in rules.confirmed
        if not is_confirmed and card.name and (near := self._near(mention)):
            self._not_found(item, near, kinds | {each.kind for each in near})
        elif section.may_be_slot:
            doubt = Doubt(item.line, mention.copies, mention.copies, 0, card.name)
            phrase = say("deck.gear-or-slot", card=card)
            self._doubt(
                item, "ambiguous-heading", phrase, doubt, edits=self._as(item, mention, mention.copies)
            )
        else:
            self._count_uncatalogued(item, replace(card, kind=section.kind))
            if not item.problem and not is_confirmed and (rules.banned or rules.limits):
                limited = (*rules.banned.values(), *(each for each, _ in rules.limits.values()))
                named = {
                    each.name or each.id: each
                    for each in reversed(limited)
                    if self._finder.practice or not each.practice
                }
                self._doubt(
                    item, "unconfirmed-card", say("deck.unconfirmed", card=card), None, [*named.values()]
                )

    def _near(self, mention: Mention) -> tuple[Card, ...]:
        if self._doubts > _MOST_SUGGESTIONS:
            return ()
        return tuple(card for card in mention.named if card.catalogued) or self._finder.close(mention.name)
