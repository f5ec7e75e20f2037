"""Which card each mention means. What is not sure becomes a doubt, never a guess."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckcheck.decklist.classifier import DECK, OUTSIDE
from deckcheck.decklist.counts import most_copies, readings, within_limit
from deckcheck.decklist.layout import Item, slot_kind
from deckcheck.decklist.mentions import Mention, MentionReader
from deckcheck.legality import bundled_games
from deckcheck.model import NO_LIMIT, Card, Doubt, Phrase, Problem, name_id, say
from deckcheck.search import Shelves
from deckcheck.text import exact_number, fold
from deckcheck.text.patterns import lazy

_SENTENCE = lazy(
    r"(?:です|ます|ました|でした|ません|下さい|ください|でしょう)[かねよ]?[\s!?.。~ー]*$|。|お願い|おねがい|よろしく|宜しく"
    r"|ありがとう|^以上|こんにち[はわ]|こんばん[はわ]|から送信|://|\S@\S+\.|\?$|(?:\S+ ){7}"
    r"|\b(?:please|thanks?|hello|regards|cheers|sorry|sent from|good luck|see you|i|i'm|here is|here's|this is)\b"
    r"(?<!\bmk i)(?<!\btype i)|^hi\b|(?:\S+ ){2}\S+[a-z]\.$",
    re.IGNORECASE,
)
_PROMO = lazy(r"プロモ|ぷろも|(?<![a-z])promo|(?<![\w.])pr?(?![\w.])", re.IGNORECASE)
_SEVERAL = lazy("[、,;/] ?[0-9]+[ x×枚]|[x×] ?[0-9]|[0-9]枚|. [0-9]{1,2} [^ ]{2}|:")
_NO_ANSWER = lazy(
    r"未定|不明|同上|記載|参照|[上下]記|^(?:tb[ad]|undecided|unknown|same|see .*|in (?:the )?list|\?+)$",
    re.IGNORECASE,
)
_MOST_SUGGESTIONS = 300  # beyond this many doubts, the file is hardly a deck list


def reads_as_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(re.sub(r" I$", "", text)))


class Resolver:
    """Settles the items of one list."""

    def __init__(
        self, items: Sequence[Item], reader: MentionReader, suggester: MentionReader, library: Shelves
    ) -> None:
        self.items = items
        self.reader = reader
        self.suggester = suggester
        self.library = library
        self.rules = reader.rules
        self.game = reader.shelf.game
        self.doubts = 0
        self.labels: dict[str, dict[Card, None]] = {}
        self.peers: dict[bool, list[int]] = {True: [0, 0, 0], False: [0, 0, 0]}
        has_gear = any(self._is_apart(item) and not item.maybe_slot for item in items)
        for item in items:
            if item.maybe_slot and has_gear:
                item.section, item.maybe_slot = slot_kind(self.game), False
            mention = item.mention
            if mention.numbered and mention.name and not mention.fault:
                self.labels.setdefault(fold(mention.name), {})[mention.numbered] = None
            if item.section != OUTSIDE and not mention.fault:
                tally = self.peers[self._is_apart(item)]
                tally[mention.counted] += 1
                tally[2] += mention.reading.trailing

    def _is_apart(self, item: Item) -> bool:
        cards = item.mention.cards
        kind = cards[0].kind if cards and cards[0].kind else item.section
        return kind in self.game.outside_size

    def resolve(self) -> None:
        for item in self.items:
            self._settle(item)
            self.doubts += item.problem is not None

    def _doubt(
        self, item: Item, code: str, phrase: Phrase, entry: Doubt | None, candidates: Sequence[Card] = ()
    ) -> None:
        mention = item.mention
        subject = mention.numbered.number if mention.numbered else None if mention.fault else mention.name
        item.problem = Problem(code, "doubt", phrase, (item.line,), subject, tuple(candidates))
        item.entry = entry

    def _one_of(self, item: Item, cards: Sequence[Card], *, closed: bool = True) -> Doubt:
        count, kinds = item.mention.count, frozenset(card.kind for card in cards)
        options = tuple(cards) if closed else ()
        return Doubt(
            item.line, count, count, count, item.mention.name, None if "" in kinds else kinds, options
        )

    def _settle(self, item: Item) -> None:
        mention = item.mention
        if mention.cards or not mention.reading.bare or not mention.reading.trailing:
            within_limit(mention.count)
        if item.section == OUTSIDE:
            most = NO_LIMIT if mention.fault else mention.count
            self._doubt(item, "outside-deck", say("deck.outside-deck"), Doubt(item.line, 0, most))
        elif mention.fault:
            self._unread(item)
        elif mention.rival:
            least, most = sorted(each.count_given or 1 for each in (mention.reading, mention.rival))
            phrase = say("deck.two-readings", cards=mention.named)
            self._doubt(item, "ambiguous-card", phrase, Doubt(item.line, least, most), mention.named)
        elif mention.count == 0:
            return
        elif mention.numbered:
            self._numbered(item, mention.numbered)
        elif mention.named:
            self._named(item)
        elif not self._wrong_game(item):
            self._unknown(item)

    def _unread(self, item: Item) -> None:
        mention = item.mention
        bounded = mention.fault in ("heading-or-card", "title-or-card", "control-codes")
        most = most_copies(mention.name) if bounded else NO_LIMIT
        kinds = frozenset(card.kind for card in mention.cards)
        entry = Doubt(item.line, 0, most, kinds=kinds if kinds and "" not in kinds else None)
        self._doubt(item, "unread-line", say(f"deck.{mention.fault}"), entry, mention.cards)

    def _numbered(self, item: Item, card: Card) -> None:
        mention, game = item.mention, self.game
        label, others = mention.name, mention.named
        if card.catalogued:
            if others and not self.reader.fits(label, card):
                cards = (card, *others)
                phrase = say("deck.name-mismatch", card=card, name=label, others=others[:8])
                self._doubt(item, "name-mismatch", phrase, self._one_of(item, cards), cards)
            elif not self._doubt_label(item, card):
                item.card = card
        elif game.series:
            if not self._doubt_label(item, card):
                self._count_uncatalogued(item, replace(card, name=label) if label else card)
        elif numberless := [other for other in others if other.catalogued and not other.number]:
            item.mention = replace(mention, numbered=None, named=tuple(numberless))
            self._named(item)
        elif not self._wrong_game(item):
            self._under_heading(item, replace(card, name=label))

    def _doubt_label(self, item: Item, card: Card) -> bool:
        mention, game = item.mention, self.game
        if not mention.name or (card.catalogued and self.reader.fits(mention.name, card)):
            return False
        promo = game.numbered(f"P{card.number}") if _PROMO.search(mention.name) else None
        if promo and not game.is_promo(card):
            cards = (card, self.reader.shelf.by_id.get(promo.id, promo))
            phrase = say("deck.maybe-promo", number=card.number, promo=promo.number)
            self._doubt(item, "ambiguous-card", phrase, self._one_of(item, cards), cards)
        elif not mention.counted and card.kind not in game.set_aside and reads_as_sentence(mention.name):
            entry = Doubt(item.line, 0, most_copies(mention.name), kinds=frozenset([card.kind]))
            self._doubt(item, "unread-line", say("deck.sentence"), entry, (card,))
        return item.problem is not None

    def _named(self, item: Item) -> None:
        mention = item.mention
        labelled = self.labels.get(fold(mention.name), {})
        by_alias = fold(mention.name) in self.rules.aliases
        cards = tuple({card.id: card for card in (*(() if by_alias else labelled), *mention.named)}.values())
        if len(cards) > 1:
            # The user's catalogue may lack cards of this name, unless only catalogued cards may be played.
            closed = cards[0].practice or self.rules.strict or bool(self.rules.sets) or not self.game.series
            phrase = say("deck.ambiguous-card", name=mention.name, cards=cards[:8], more=_more(cards, 8))
            self._doubt(item, "ambiguous-card", phrase, self._one_of(item, cards, closed=closed), cards)
        elif cards[0].catalogued:
            item.card = cards[0]
        elif cards[0].kind:
            self._count_uncatalogued(item, cards[0])
        else:
            self._under_heading(item, cards[0])

    def _count_uncatalogued(self, item: Item, card: Card) -> None:
        item.card = card
        if (self.rules.strict or self.rules.sets) and card.id not in self.rules.vouched:
            near = self._suggestions(card.name) if card.name else ()
            self._doubt(item, "unknown-card", say("deck.not-catalogued", card=card), None, near)

    def _wrong_game(self, item: Item) -> bool:
        """A number or name that is surely another game's."""
        mention = item.mention
        words = [mention.numbered.number] if mention.numbered else mention.name.split()[:8]
        trusted = self.game.trust_headings and item.section
        if self.doubts > _MOST_SUGGESTIONS:
            return False
        ids = [exact_number(word) for word in words if any(map(str.isdigit, word))]
        holders = self.library.games_with(ids) if ids else set()
        for other in self.library.games.values():
            if other.id == self.game.id or not (other.id in bundled_games() or other.id in holders):
                continue
            shelf = self.library.shelf(other.id)
            found = [shelf.by_id[each] for each in ids if each in shelf.by_id]
            if not mention.numbered and (self.reader.practice or not trusted):
                found += shelf.named(mention.name, practice=self.reader.practice)
            formed = mention.numbered and other.numbered(mention.numbered.number)
            if formed and mention.numbered and formed.number == mention.numbered.number and not found:
                if trusted:
                    phrase = say("deck.maybe-wrong-game", number=formed.number, game=other.title)
                    self._doubt(
                        item, "unknown-card", phrase, Doubt(item.line, 0, mention.count, mention.count)
                    )
                    return True
                found = [formed]
            if found:
                phrase = say("deck.wrong-game", card=found[0], other=other.title, game=self.game.title)
                item.problem = Problem("wrong-game", "error", phrase, (item.line,), found[0].ref)
                item.entry = Doubt(item.line, 0, mention.count)
                return True
        return False

    def _suggestions(self, name: str) -> tuple[Card, ...]:
        if self.doubts > _MOST_SUGGESTIONS:
            return ()
        found = tuple(self.labels.get(fold(name), ())) or self.suggester.suggest(name)
        others = (self.suggester.suggest(each.name) for each in readings(name)[1:])
        return found or next(filter(None, others), ())

    def _unknown(self, item: Item) -> None:
        mention = item.mention
        if self.game.trust_headings and item.section and fold(mention.name).strip("0123456789"):
            card = Card(self.game.id, name_id(mention.name), "", mention.name, "", catalogued=False)
            self._under_heading(item, card)
        else:
            self._not_found(item, self._suggestions(mention.name))

    def _not_found(self, item: Item, near: Sequence[Card], kinds: frozenset[str] | None = None) -> None:
        mention, game = item.mention, self.game
        name = f"{mention.numbered.number} {mention.name}".strip() if mention.numbered else mention.name
        most = most_copies(mention.name, mention.reading.count_given)
        if not fold(name).strip("0123456789") or (
            not near and not mention.counted and reads_as_sentence(name)
        ):
            self._doubt(item, "unread-line", say("deck.unread-line"), Doubt(item.line, 0, most))
            return
        if not self.reader.practice and any(card.practice for card in self.reader.shelf.named(name)):
            mend = say(
                "deck.only-practice",
                mend=say("deck.use-heading" if game.trust_headings else "deck.use-number"),
            )
        elif near:
            mend = say("deck.did-you-mean", cards=near)
        elif game.trust_headings or game.series:
            mend = say("deck.use-heading" if game.trust_headings else "deck.use-number")
        else:
            mend = say("deck.import-it")
        # A count beside a near miss is surely that many cards. Anything else may be no card at all.
        least = (
            mention.count
            if near and mention.counted and not mention.reading.bare & mention.reading.trailing
            else 0
        )
        apart = self._is_apart(item) or (bool(near) and near[0].kind in game.outside_size)
        entry = Doubt(item.line, least, most, 0 if apart else mention.count, name, kinds)
        self._doubt(item, "unknown-card", say("deck.unknown-card", name=name, mend=mend), entry, near)

    def _under_heading(self, item: Item, card: Card) -> None:
        """An uncatalogued card counts as its heading says, unless the line may be something else."""
        mention, game = item.mention, self.game
        if not item.section:
            self._not_found(item, mention.named or self._suggestions(mention.name or card.number))
            return
        kind = "" if item.section == DECK else item.section
        kinds = frozenset([kind] if kind else set(game.kinds) - set(game.outside_size))
        confirmed = card.id in self.rules.confirmed
        if not confirmed and card.name and (near := self._near(mention)):
            self._not_found(item, near, kinds | {each.kind for each in near})
        elif item.maybe_slot:
            entry = Doubt(item.line, mention.count, mention.count, 0, card.name)
            self._doubt(item, "ambiguous-heading", say("deck.gear-or-slot", card=card), entry)
        elif cause := self._suspicion(item, confirmed):
            most = most_copies(card.name, mention.reading.count_given)
            code = "unknown-card" if cause == "deck.digit-or-count" else "unread-line"
            self._doubt(item, code, say(cause), Doubt(item.line, 0, most, 0, card.name, kinds))
        else:
            self._count_uncatalogued(item, replace(card, kind=kind))
            if not item.problem and not confirmed and (self.rules.banned or self.rules.limits):
                limited = (*self.rules.banned.values(), *(each for each, _ in self.rules.limits.values()))
                named = {each.name or each.id: each for each in reversed(limited)}
                self._doubt(
                    item, "unconfirmed-card", say("deck.unconfirmed", card=card), None, [*named.values()]
                )

    def _near(self, mention: Mention) -> tuple[Card, ...]:
        if self.doubts > _MOST_SUGGESTIONS:
            return ()
        catalogued = tuple(card for card in mention.named if card.catalogued)
        return catalogued or self.reader.close(mention.name)

    def _suspicion(self, item: Item, confirmed: bool) -> str:
        mention = item.mention
        reading, apart = mention.reading, self._is_apart(item)
        countless, counted, trailing = self.peers[apart]
        listed = not mention.counted and re.search("[、,;/&]", mention.name)
        if (listed or _SEVERAL.search(mention.name)) and not confirmed:
            return "deck.several-cards"
        if reading.bare and reading.trailing and trailing == 1 and not mention.numbered and not confirmed:
            return "deck.digit-or-count" if mention.count > 1 else ""
        if confirmed or mention.numbered:
            return ""
        if reads_as_sentence(mention.name) or _NO_ANSWER.search(mention.name):
            return "deck.sentence"
        if mention.counted:
            return ""
        if re.search("(?<![0-9.])(?:[1-9]|1[01])$|[①-⑪]$|^[0-9]{1,2}[^0-9]", mention.name) and not apart:
            is_stat = len(readings(mention.name)) == 1 and mention.name[-1] in "0123456789"
            if not is_stat:
                return "deck.digit-or-count"
        return "deck.no-count" if counted >= max(1, countless - 1) and not item.inline else ""


def _more(cards: Sequence[Card], shown: int) -> Phrase | str:
    return say("deck.and-more", n=len(cards) - shown) if len(cards) > shown else ""
