"""The verbs that both games have: branches, chance, and cards that change zones."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from deckcheck.effects import keywords as kw
from deckcheck.effects.filters import ANY_CARD
from deckcheck.effects.keywords import word
from deckcheck.effects.pending import Pending
from deckcheck.effects.sense import A_ROLL, A_TOSS, AN_OPEN_ATTACK
from deckcheck.effects.steps import AT_END, CHOOSE, IF, MAY, WHEN, Step
from deckcheck.effects.vocabulary import PLAIN, Takes, Trait, Use, Verb
from deckcheck.games.duel import Duel, Watch
from deckcheck.games.lineup import BLANK, DISCARDED, LOST, Pile, card_of
from deckcheck.games.reading import seat_of, seats_of
from deckcheck.games.table import SEATS, without

YES, NO = 0, 1
TAILS, HEADS = 0, 1
_PILES = (kw.HAND, kw.DECK, kw.DISCARD, kw.TOP, kw.THEM, kw.SETTINGS)


def players(game: Duel, step: Step, effect: Pending) -> Sequence[int]:
    return seats_of(step.who, effect.seat)


def change_rule(game: Duel, step: Step, effect: Pending, subject: int) -> None:
    change = game.change_by(step, effect, subject, game.expiry(step.duration))
    if change.amount:
        game.change(change, step, effect.seat)


def player_rule(english: str, japanese: str, says: str, use: Use, takes: Takes, **more: Any) -> Verb[Duel]:
    """A rule that holds for a player for a time. The game asks for it by the verb's name."""
    return Verb(
        word(english, japanese),
        says,
        replace(takes, duration=True),
        use,
        players,
        change_rule,
        standing=True,
        **more,
    )


# Branches


def _branch_that_holds(game: Duel, step: Step, effect: Pending) -> Sequence[int]:
    return (YES if game.all_hold(step.conditions, effect) else NO,)


def can_begin(game: Duel, step: Step, effect: Pending) -> bool:
    """False for a choice with nothing to choose."""
    return not step.chooses or any(each.verb.subjects(game, each, effect) for each in step.halves or [step])


def _can_start(game: Duel, step: Step, effect: Pending, branch: int) -> bool:
    """A branch is offered only if its conditions hold, its costs can be paid, and its first step can be done."""
    gate = step.gates[branch]
    return can_begin(game, gate.steps[0], effect) and game.opens(gate, effect)


def _yes_or_no(game: Duel, step: Step, effect: Pending) -> Sequence[int]:
    return (YES, NO) if _can_start(game, step, effect, YES) else (NO,)


def _alternatives(game: Duel, step: Step, effect: Pending) -> Sequence[int]:
    return [branch for branch in range(len(step.branches)) if _can_start(game, step, effect, branch)]


def _follow(game: Duel, step: Step, effect: Pending, branch: int) -> None:
    effect.rest = step.branches[branch] + effect.rest


def _follow_choice(game: Duel, step: Step, effect: Pending, branch: int) -> None:
    chooser = seat_of(step.chooser, effect.seat)
    game.note("chose", chooser, card=game.card(effect.source), among=step.verb.name, branch=branch + 1)
    _follow(game, step, effect, branch)


def _watch(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    game.watches += (Watch(step, effect.going_on_with(()), game.expiry(step.duration)),)


def _delay(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    game.later += (effect.going_on_with(step.branches[0]),)


_BRANCHES = (
    Verb(word(IF, "もし|条件"), "effect.if", Takes(), Use.BRANCH, _branch_that_holds, _follow),
    Verb(word(MAY, "任意"), "effect.may", Takes(), Use.BRANCH, _yes_or_no, _follow_choice),
    Verb(word(CHOOSE, "選択"), "effect.choose", Takes(), Use.BRANCH, _alternatives, _follow_choice),
    Verb(word(WHEN, "誘発"), "effect.when", Takes(), Use.BRANCH, players, _watch),
    Verb(
        word(AT_END, "エンドフェイズに|ターン終了時に"), "effect.at-end", Takes(), Use.BRANCH, players, _delay
    ),
)

# Chance


def _toss(game: Duel, step: Step, effect: Pending, side: int) -> None:
    game.note("coin", effect.seat, side="heads" if side == HEADS else "tails")


def _roll(game: Duel, step: Step, effect: Pending, pips: int) -> None:
    game.note("die", effect.seat, n=pips)


def _add_up(game: Duel, step: Step, effect: Pending, results: Pile) -> None:
    effect.roll = sum(results)


_CHANCE = (
    Verb(
        word("coin|toss", "コイントス|コイン"),
        "effect.do-coin",
        Takes(),
        Use.LOOK,
        lambda *_: (TAILS, HEADS),
        _toss,
        finish=_add_up,
        by_chance=True,
        gives=(A_TOSS,),
    ),
    Verb(
        word("die|dice", "サイコロ|ダイス"),
        "effect.do-die",
        Takes(),
        Use.LOOK,
        lambda *_: range(1, 7),
        _roll,
        finish=_add_up,
        by_chance=True,
        gives=(A_ROLL,),
    ),
)

# Cards that change zones


def holder(game: Duel, step: Step, effect: Pending, card: int = BLANK) -> int:
    """Whose zone the card is in."""
    if step.zone == kw.THEM:
        return effect.seen_of
    return game.faces[card].owner if step.target else seat_of(step.who, effect.seat)


def _zone(game: Duel, step: Step, effect: Pending, card: int) -> str:
    if step.zone != kw.LYING:
        return step.zone
    zones = [zone for zone in game.NAMED_ZONES if zone in step.verb.takes.zones]
    return next((zone for zone in zones if card in game.cards_in(zone, game.faces[card].owner, effect)), "")


def selected(game: Duel, step: Step, effect: Pending) -> list[int]:
    """With all their copies. They are sorted, so that a choice among them tells no order."""
    passing = game.lineup.passing[step.filter]
    if step.target:
        return [card for card in _named_cards(game, step, effect) if card in passing]
    cards = game.cards_in(step.zone, holder(game, step, effect), effect)
    if step.zone == kw.TOP and step.count:
        return [card for card in cards[: game.amount(step.count, effect)] if card in passing]
    found = list(cards) if step.filter is ANY_CARD else [card for card in cards if card in passing]
    return found if step.zone == kw.THEM and not step.chooses else sorted(found)


def _named_cards(game: Duel, step: Step, effect: Pending) -> list[int]:
    named = [card_of(each) for each in game.named(step.target, effect)]
    for card in map(card_of, effect.picked):
        named = list(without(tuple(named), card)) if card in named else named
    found: list[int] = []
    for card in named:
        zone = _zone(game, step, effect, card)
        lying = game.cards_in(zone, game.faces[card].owner, effect) if zone and card != BLANK else ()
        found += [card] * (lying.count(card) > found.count(card))
    return found


def can_give(game: Duel, step: Step, effect: Pending, earlier: Sequence[Step]) -> bool:
    """Whether enough cards or characters are left after the earlier costs. A cost of all needs at least one."""
    spare = tuple(step.verb.subjects(game, step, effect))
    for each in earlier:
        if each.zone == step.zone and (each.zone or each.verb.takes.target):
            for given in each.verb.subjects(game, each, effect)[: _price(game, each, effect)]:
                spare = without(spare, given) if given in spare else spare
    return len(spare) >= _price(game, step, effect)


def _price(game: Duel, step: Step, effect: Pending) -> int:
    if step.count is None or step.count.is_all or step.up_to:
        return 1
    return game.amount(step.count, effect)


class Taken:
    """A card on its way from one zone to another."""

    __slots__ = ("card", "owner", "viewers", "zone")

    def __init__(self, game: Duel, step: Step, effect: Pending, card: int, *, face_up: bool) -> None:
        self.card, self.zone = card, _zone(game, step, effect, card)
        self.owner = owner = holder(game, step, effect, card)
        is_public = (
            face_up or self.zone in (kw.DISCARD, kw.SETTINGS) or bool(step.target or step.filter.criteria)
        )
        self.viewers: Sequence[int] = SEATS if is_public else self._viewers(game, step, effect)
        if self.zone == kw.HAND:
            game.leave_hand(owner, card, in_sight=self.is_shown)
        elif self.zone in (kw.DECK, kw.TOP, kw.THEM):
            is_seen = owner == effect.seen_of and card in game.cards_in(kw.THEM, owner, effect)
            effect.seen -= is_seen
            game.leave_deck(owner, card)
        else:
            game.leave_open_zone(self.zone, owner, card)

    def _viewers(self, game: Duel, step: Step, effect: Pending) -> Sequence[int]:
        if self.zone == kw.DECK or (self.zone == kw.HAND and step.chooser not in (step.who, kw.CHANCE)):
            return SEATS
        if self.zone == kw.THEM:
            return SEATS if effect.revealed else (effect.seat,)
        return (self.owner,) if self.zone == kw.HAND else ()

    @property
    def is_shown(self) -> bool:
        return len(self.viewers) == len(SEATS)

    def noted(self, game: Duel, event: str, viewer: int | None = None, **more: int) -> int:
        """Tells of it, and returns what later steps may know of the card."""
        if game.log is not None:
            seat = (
                next(iter(self.viewers), self.owner) if viewer is None and not self.is_shown else self.owner
            )
            game.note(
                event,
                seat,
                not self.is_shown,
                card=game.card(self.card),
                owner=self.owner,
                zone=self.zone,
                seen_by=sorted({*self.viewers, *([] if viewer is None else [viewer])}),
                **more,
            )
        return self.card if self.is_shown else BLANK


def shuffle_if_searched(game: Duel, step: Step, effect: Pending, cards: Pile) -> None:
    if step.zone == kw.DECK:
        _shuffle_deck(game, step, effect, holder(game, step, effect, *cards[:1]))


def _shuffle_deck(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    effect.seen = 0 if seat == effect.seen_of else effect.seen
    game.shuffle(seat)


def to_hand(game: Duel, step: Step, effect: Pending, card: int) -> int:
    taken = Taken(game, step, effect, card, face_up=False)
    game.add_to_hand(taken.owner, card, shown=taken.is_shown)
    return taken.noted(game, "took", taken.owner)


def to_discard(game: Duel, step: Step, effect: Pending, card: int) -> int:
    if game.lineup.has_triggers and _zone(game, step, effect, card) == kw.SETTINGS:
        game.set_off(LOST, holder(game, step, effect, card), card)
    taken = Taken(game, step, effect, card, face_up=True)
    game.add_to_discard(taken.owner, card)
    taken.noted(game, "discarded")
    if taken.zone == kw.HAND and game.lineup.has_triggers:
        game.set_off(DISCARDED, taken.owner, card)
    return card


def _on_top(game: Duel, step: Step, effect: Pending, card: int) -> int:
    """Each goes on the one before. Cards that are still being looked at stay above them all."""
    taken = Taken(game, step, effect, card, face_up=False)
    depth = effect.seen if taken.owner == effect.seen_of else 0
    game.put_in_deck(taken.owner, card, depth, taken.viewers)
    return taken.noted(game, "put-on-top", depth=depth)


def _on_bottom(game: Duel, step: Step, effect: Pending, card: int) -> int:
    taken = Taken(game, step, effect, card, face_up=False)
    game.put_in_deck(taken.owner, card, len(game.deck[taken.owner]), taken.viewers)
    return taken.noted(game, "put-on-bottom")


def _shuffle_after(game: Duel, step: Step, effect: Pending, cards: Pile) -> None:
    _shuffle_deck(game, step, effect, holder(game, step, effect, *cards[:1]))


def card_verb(
    english: str,
    japanese: str,
    says: str,
    use: Use,
    usual_zone: str,
    act: Callable[[Any, Step, Pending, int], int | None],
    *,
    unless_from: Sequence[str] = (),
    any_kind: bool = False,
    **more: Any,
) -> Verb[Any]:
    """A verb that takes cards from any zone but those that it would put them in."""
    zones = (usual_zone, *(zone for zone in _PILES if zone != usual_zone and zone not in unless_from))
    takes = Takes(who=kw.ME, zones=zones, any_kind=any_kind)
    verb = Verb(word(english, japanese), says, takes, use, selected, act, finish=shuffle_if_searched)
    return replace(verb, **more)


def _look(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    game.look(effect, seat, game.amount(step.amount, effect), reveal=False)


def _reveal(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    game.look(effect, seat, game.amount(step.amount, effect), reveal=True)
    effect.cards = game.cards_in(kw.THEM, seat, effect)


def _show(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    game.show_hand(seat)


def _negate_attack(game: Duel, step: Step, effect: Pending, seat: int) -> None:
    if game.attack:
        game.attack = replace(game.attack, negated=True)
        game.note("negated", seat)


_IN_DECK = (kw.DECK, kw.TOP)
_CARDS = (
    card_verb(
        "discard",
        "捨てる",
        "effect.do-discard",
        Use.SPEND,
        kw.HAND,
        to_discard,
        unless_from=[kw.DISCARD],
        trait=Trait.DISCARDS,
        any_kind=True,
        payable=can_give,
    ),
    card_verb(
        "mill",
        "デッキを削る|山札を削る",
        "effect.do-mill",
        Use.LOOK,
        kw.TOP,
        to_discard,
        unless_from=_PILES,
        any_kind=True,
        payable=can_give,
    ),
    card_verb("search", "サーチ", "effect.do-search", Use.FETCH, kw.DECK, to_hand, unless_from=_PILES),
    card_verb(
        "take",
        "手札に加える",
        "effect.do-take",
        Use.FETCH,
        kw.THEM,
        to_hand,
        unless_from=[kw.HAND],
        any_kind=True,
    ),
    card_verb(
        "put on top",
        "上に置く|上に戻す|デッキの上に戻す|デッキの一番上に戻す",
        "effect.do-put-on-top",
        Use.SPEND,
        kw.THEM,
        _on_top,
        unless_from=[kw.TOP],
        any_kind=True,
        ordered=True,
        payable=can_give,
        finish=None,
    ),
    card_verb(
        "put on bottom",
        "下に置く|下に戻す|デッキの下に戻す|デッキの一番下に戻す",
        "effect.do-put-on-bottom",
        Use.SPEND,
        kw.THEM,
        _on_bottom,
        unless_from=[kw.DECK],
        any_kind=True,
        payable=can_give,
    ),
    card_verb(
        "shuffle in",
        "デッキに戻す|山札に戻す",
        "effect.do-shuffle-in",
        Use.LOOK,
        kw.DISCARD,
        _on_bottom,
        unless_from=_IN_DECK,
        any_kind=True,
        payable=can_give,
        finish=_shuffle_after,
    ),
    Verb(
        word("shuffle", "シャッフル"),
        "effect.do-shuffle",
        Takes(who=kw.ME),
        Use.LOOK,
        players,
        _shuffle_deck,
    ),
    Verb(
        word("look", "見る"),
        "effect.do-look",
        Takes(PLAIN, kw.ME),
        Use.LOOK,
        players,
        _look,
        gives=(kw.THEM,),
    ),
    Verb(
        word("reveal", "公開|めくる"),
        "effect.do-reveal",
        Takes(PLAIN, kw.ME),
        Use.LOOK,
        players,
        _reveal,
        gives=(kw.THEM, kw.CARD),
    ),
    Verb(
        word("look at hand", "手札を見る"),
        "effect.do-look-at-hand",
        Takes(who=kw.OPPONENT),
        Use.LOOK,
        players,
        _show,
    ),
)

NEGATE = Verb(
    word("negate", "攻撃無効|アタック無効|攻撃を無効|アタックを無効"),
    "effect.do-negate",
    Takes(),
    Use.GUARD,
    players,
    _negate_attack,
    needs=AN_OPEN_ATTACK,
)
SHARED_VERBS: tuple[Verb[Any], ...] = (*_BRANCHES, *_CHANCE, *_CARDS, NEGATE)
