"""A game's rules file."""

import re
from collections.abc import Mapping
from functools import cache

from deckcheck.bundled import SEEDS
from deckcheck.legality.toml_reader import Section
from deckcheck.model import NO_LIMIT, CopyRule, CountRule, Game, Label, Series, Stat, refuse, say
from deckcheck.model.columns import COLUMNS
from deckcheck.search import hint
from deckcheck.text import fold

_KEYS = (
    "id", "name", "name_ja", "also", "kinds", "hand", "set_aside", "face_down", "trust_headings",
    "subheadings", "size", "copies", "count", "numbers", "stats", "words", "famous",
)  # fmt: skip


@cache
def bundled_games() -> dict[str, Game]:
    """The games that every catalogue holds."""
    files = (SEEDS / "games" / f"{name}.toml" for name in ("toloveru", "crushgear"))
    return {game.id: game for game in (parse_game(file.read_text(encoding="utf-8")) for file in files)}


def find_game(games: Mapping[str, Game], name: str) -> Game:
    found = games.get(name) or next((game for game in games.values() if game.is_called(name)), None)
    if not found:
        raise refuse("rules.unknown-game", name=name, hint=hint(name, typed_names(games)))
    return found


def typed_names(games: Mapping[str, Game]) -> list[Label]:
    return [game.typed_name for game in games.values()]


def parse_game(text: str) -> Game:
    top = Section.parse(text).only(*_KEYS, required=("id", "name", "kinds"))
    game_id, kinds = top.get("id", "id"), top.texts("kinds")
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,39}", game_id):
        top.fault("id", say("rules.bad-id"))
    if "kinds" in top.values and (not kinds or len(set(map(fold, kinds))) < len(kinds)):
        top.fault("kinds", say("rules.bad-kinds"))
    if not top.get("name", "x").strip():
        top.fault("name", say("rules.required"))
    size = top.section("size").only("min", "max", "except_kinds")
    least, most = size.span(1, NO_LIMIT)
    numbers = top.section("numbers").only("digits", "series")
    digits = numbers.get("digits", 3)
    if not 1 <= digits <= 9:
        numbers.fault("digits", say("rules.bad-digits"))
    stats, words = _stats(top.section("stats"), kinds), top.section("words")
    famous = top.section("famous").only(*kinds)
    game = Game(
        id=game_id,
        name=str(top.values.get("name")),
        name_ja=top.get("name_ja", ""),
        also=top.texts("also"),
        kinds=kinds,
        least=least,
        most=most,
        hand=top.count("hand", 0),
        outside_size=size.texts("except_kinds", kinds),
        set_aside=top.texts("set_aside", kinds),
        face_down=top.count("face_down", 0),
        trust_headings=top.get("trust_headings", False),
        subheadings=top.choice("subheadings", stats),
        copies=tuple(_copy_rule(section, kinds) for section in top.sections("copies")),
        counts=tuple(_count_rule(section, kinds) for section in top.sections("count")),
        series=tuple(_series(section, kinds) for section in numbers.sections("series")),
        digits=digits,
        stats=stats,
        famous={kind: famous.texts(kind) for kind in famous.values},
        words={word: words.texts(word) for word in words.values},
    )
    words.only(*kinds, *stats, *(value for stat in stats.values() for value in stat.values))
    top.finish()
    return game


def _copy_rule(section: Section, kinds: tuple[str, ...]) -> CopyRule:
    section.only("per", "max", "except_kinds", "promo", required=("max",))
    return CopyRule(
        section.choice("per", ("number", "name"), "number"),
        section.count("max", 0),
        section.texts("except_kinds", kinds),
        section.get("promo", False),
    )


def _count_rule(section: Section, kinds: tuple[str, ...]) -> CountRule:
    section.only("kind", "min", "max", required=("kind",))
    return CountRule(section.choice("kind", kinds), *section.span(0, NO_LIMIT))


def _series(section: Section, kinds: tuple[str, ...]) -> Series:
    section.only("prefix", "also", "kind", "promo", required=("prefix", "kind"))
    prefix, also = section.get("prefix", "A"), section.texts("also")
    if not all(re.fullmatch("[A-Z]{1,8}", each) for each in (prefix, *also)):
        section.fault("prefix", say("rules.bad-prefix"))
    return Series(prefix, section.choice("kind", kinds), also, section.get("promo", False))


def _stats(stats: Section, kinds: tuple[str, ...]) -> dict[str, Stat]:
    found = {}
    for name in stats.values:
        section = stats.section(name).only("type", "values", "min", "max", "kinds")
        if name in COLUMNS or not re.fullmatch(r"\w+", name):
            stats.fault(name, say("rules.bad-stat"))
        values = section.texts("values")
        found[name] = Stat(
            "choice" if values else section.choice("type", ("number", "text"), "number"),
            values,
            section.get("min", 0) if "min" in section.values else None,
            section.get("max", 0) if "max" in section.values else None,
            section.texts("kinds", kinds),
        )
    return found
