"""The rules about zones, and those that say by filters which cards they mean."""

from collections.abc import Iterator, Sequence

from deckcheck.legality.amounts import limit_words, lines_of, mend_words
from deckcheck.legality.house import HouseRules
from deckcheck.legality.selection import fits, home_of, may_hold, stats_in
from deckcheck.model import MAIN, Card, Counted, Doubt, Game, Label, Problem, ShareRule, say, values_in
from deckcheck.text import fold


def check_filter_rules(
    rules: HouseRules, cards: Sequence[Counted], doubts: Sequence[Doubt]
) -> Iterator[Problem]:
    game = rules.game
    yield from _zone_sizes(game, cards, doubts)
    yield from _wrong_zones(game, cards)
    yield from _counts(rules, [each for each in cards if each.zone == MAIN], doubts)
    for rule in game.shares:
        yield from _unshared(game, rule, cards)
    yield from _forbidden(game, cards)


def missing_stats(rules: HouseRules, cards: Sequence[Counted]) -> Iterator[Problem]:
    """A rule is neither kept nor broken where the catalogue lacks the stat that it asks for."""
    game = rules.game
    for stat in sorted(rules.absent_stats):
        yield Problem("missing-stat", "doubt", say("deck.stat-absent", stat=game.term(stat)))
    for rule in game.shares:
        if lacking := [each for each in cards if rule.stat not in each.card.stats]:
            phrase = say("deck.stat-missing", stat=game.term(rule.stat), cards=[e.card for e in lacking[:8]])
            yield Problem("missing-stat", "doubt", phrase, lines_of(lacking))


def _span(cards: Sequence[Counted], doubts: Sequence[Doubt]) -> tuple[int, int]:
    sure = sum(each.count for each in cards)
    return sure + sum(each.least for each in doubts), sure + sum(each.most for each in doubts)


def _zone_sizes(game: Game, cards: Sequence[Counted], doubts: Sequence[Doubt]) -> Iterator[Problem]:
    for name in game.other_zones:
        zone = game.zones[name]
        # A doubt without a line, such as a change of mind, may add to any zone.
        unsure = [each for each in doubts if each.zone == name or not each.line]
        least, most = _span([each for each in cards if each.zone == name], unsure)
        if most < zone.least or least > zone.most:
            words = {"zone": game.zone_label(name), "limit": limit_words(zone.least, zone.most)}
            phrase = (
                say("deck.zone-size", n=least, mend=mend_words(least, zone.least, zone.most), **words)
                if least == most
                else say("deck.zone-size-in-doubt", **words)
            )
            yield Problem("zone-size", "error", phrase)


def _wrong_zones(game: Game, cards: Sequence[Counted]) -> Iterator[Problem]:
    for each in cards:
        if not may_hold(game, each.zone, each.card):
            home = home_of(game, each.card)
            can_move = may_hold(game, home, each.card)
            mend = say("deck.move-it", zone=game.zone_label(home)) if can_move else say("deck.replace-it")
            phrase = say("deck.wrong-zone", card=each.card, zone=game.zone_label(each.zone), mend=mend)
            yield Problem("wrong-zone", "error", phrase, each.lines, each.card.ref)


def _counts(rules: HouseRules, cards: Sequence[Counted], doubts: Sequence[Doubt]) -> Iterator[Problem]:
    game = rules.game
    for rule in game.filter_counts:
        found = [each for each in cards if fits(game, rule.where, each.card)]
        count = sum(each.count for each in found)
        most = count + sum(max(0, each.most) for each in doubts if each.zone == MAIN)
        is_known = not stats_in(game, rule.where) & rules.absent_stats
        if count > rule.most or (most < rule.least and is_known):
            limit, mend = limit_words(rule.least, rule.most), mend_words(count, rule.least, rule.most)
            phrase = say("deck.kind-count", kind=rule.label, n=count, limit=limit, mend=mend)
            yield Problem("kind-count", "error", phrase, lines_of(found))


def _values(card: Card, stat: str) -> set[str]:
    return set(map(fold, values_in(card.stats.get(stat, ""))))


def _unshared(game: Game, rule: ShareRule, cards: Sequence[Counted]) -> Iterator[Problem]:
    known = [each for each in cards if rule.stat in each.card.stats]
    leaders = [each.card for each in known if fits(game, rule.leader, each.card)]
    if not known or (rule.leader and not leaders):
        return
    if leaders:
        wanted, key = {value for card in leaders for value in _values(card, rule.stat)}, "deck.not-shared"
    else:
        # The value that most cards have is taken to be the deck's.
        values = sorted({value for each in known for value in _values(each.card, rule.stat)})
        usual = max(values, key=lambda v: sum(e.count for e in known if v in _values(e.card, rule.stat)))
        wanted, key = {usual}, "deck.not-alike"
    other = leaders[0] if leaders else next(e.card for e in known if wanted <= _values(e.card, rule.stat))
    for each in known:
        if not wanted & _values(each.card, rule.stat):
            own, others = (_shown(game, card, rule.stat) for card in (each.card, other))
            phrase = say(key, card=each.card, stat=game.label(rule.stat), own=own, other=other, others=others)
            yield Problem("card-not-allowed", "error", phrase, each.lines, each.card.ref)


def _shown(game: Game, card: Card, stat: str) -> Label:
    return game.value_label(stat, str(card.stats[stat]))


def _forbidden(game: Game, cards: Sequence[Counted]) -> Iterator[Problem]:
    for rule in game.forbids:
        causes = [each.card for each in cards if fits(game, rule.condition, each.card)]
        for each in cards if causes or not rule.condition else ():
            if each.card not in causes and fits(game, rule.cards, each.card):
                words = {"card": each.card, "what": rule.label}
                phrase = (
                    say("deck.not-with", other=causes[0], **words)
                    if causes
                    else say("deck.not-allowed", **words)
                )
                yield Problem("card-not-allowed", "error", phrase, each.lines, each.card.ref)
