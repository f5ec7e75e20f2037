"""Random effects, written from a game's own vocabulary, so that a new part is tried without being listed here."""

from importlib import import_module
from itertools import count

from scenes import made

from deckcheck.effects import keywords as kw
from deckcheck.effects.vocabulary import SIGNED, Use
from deckcheck.games import effect_of
from deckcheck.model import InputError

# What a card of each kind needs to be played, what a number looks like, and some filters.
STATS = {
    "character": lambda rng: {
        "level": rng.choice([1, 1, 2]),
        "atk": 600,
        "def": 500,
        "doki2": 100,
        "sex": "female",
    },
    "trouble": lambda rng: {},
    "gear": lambda rng: {"type": "spin", "fp": 2, "sp": 1},
    "setting": lambda rng: {"slot": rng.choice(["wheel", "motor"])},
    "action": lambda rng: {},
}
NUMBERS = {"toloveru": [1, 2, 300, 99999], "crushgear": [1, 1, 2, 99999]}
FILTERS = {
    "toloveru": ["level:1", "sex:female", "name:X1", "kind:trouble"],
    "crushgear": ["slot:wheel", "name:X1", "kind:action"],
}


class Writer:
    def __init__(self, game, rng):
        self.game, self.rng = game, rng
        self.vocabulary = import_module(f"deckcheck.games.{game}.notation").VOCABULARY

    def one_of(self, words):
        return self.rng.choice(words).english[0]

    def perhaps(self, text, chance=0.3):
        return text if self.rng.random() < chance else ""

    def filter(self, chance=0.2):
        return self.perhaps(self.rng.choice(FILTERS[self.game]), chance)

    def named(self):
        return self.one_of([*self.vocabulary.targets, kw.THAT_CARD, kw.EACH_TARGET])

    def quantity(self, measure):
        if measure.name == "fits":
            return f"{self.named()} {self.filter(1)}"
        subject = self.named() if measure.of_card else self.one_of(kw.SIDES) if measure.of_player else ""
        return f"{subject} {measure.name} {self.filter(1 if measure.is_flag else 0.2) if measure.counts is not None else ''}"

    def counted(self):
        return self.quantity(
            self.rng.choice([m for m in self.vocabulary.measures if not (m.is_flag or m.values)])
        )

    def condition(self):
        measure = self.rng.choice(self.vocabulary.measures)
        test = (
            f":{self.one_of(measure.values)}"
            if measure.values
            else self.rng.choice(["<=2", ">=1", f"<{self.counted()}"])
        )
        return f"if {self.perhaps('not', 0.2)} {self.quantity(measure)} {'' if measure.is_flag else test}"

    def step(self, verb):
        rng, takes, words = self.rng, verb.takes, [verb.name]
        number = self.perhaps("up to", 0.1) + rng.choice([" 1", " 2", " all"])
        if takes.amount:
            words.append(rng.choice("+-") * (takes.amount == SIGNED) + str(rng.choice(NUMBERS[self.game])))
        words += [
            self.one_of(takes.words)
            for _ in range(rng.randint(1, min(2, takes.most_words)) if takes.words else 0)
        ]
        if (takes.target or takes.zones or takes.filter) and rng.random() < 0.35:
            words.append(self.named())
        elif takes.target:
            words += [
                number,
                self.one_of(kw.SIDES),
                self.perhaps("other"),
                self.filter(),
                self.perhaps("lowest atk", 0.1),
            ]
        elif takes.zones:
            zones = [each for each in kw.ZONES if each.meaning in takes.zones]
            words += [number, self.perhaps(self.one_of(zones), 0.7), self.filter()]
        words += [self.filter(1)] * takes.filter
        words += [self.perhaps(self.one_of(kw.PLAYERS), 0.4)] * bool(takes.who)
        words += [self.perhaps(self.one_of(kw.CHOOSERS), 0.15)] * bool(takes.target or takes.zones)
        words += [self.perhaps(self.one_of(kw.DURATIONS))] * takes.duration
        if takes.amount:
            words.append(self.perhaps(f"per {self.counted()} {self.perhaps('half')} {self.perhaps('max 3')}"))
        return " ".join(words)

    def any_step(self, verb=None):
        verb = verb or self.rng.choice([each for each in self.vocabulary.verbs if each.use != Use.BRANCH])
        # What the step needs is often given first, or few effects would be accepted.
        first = self.rng.choice(["", "", "look 3; ", "reveal 2 opponent; ", "coin; ", "die; ", "mill 1; "])
        return first + self.perhaps("cost ", 0.3 * bool(verb.payable and not first)) + self.step(verb)

    def sequence(self, depth=2):
        parts = []
        for _ in range(self.rng.randint(1, 2)):
            form = (
                self.rng.choice(["step"] * 4 + ["if", "if", "may", "choose", "at end", "when"])
                if depth
                else "step"
            )
            inner = [self.sequence(depth - 1) for _ in range(2)] if form != "step" else []
            parts.append(self._part(form, inner))
        return "; ".join(parts)

    def _part(self, form, inner):
        if form == "step":
            return self.any_step()
        first, second = inner
        if form == "when":
            return f"({self.trigger()} {first})"
        if form == "at end":
            return f"at end ({first})"
        if form == "choose":
            return f"({self.perhaps('opponent')} choose ({first}); or {second})"
        opening = f"{self.condition()};" if form == "if" else "may"
        return f"({opening} ({first}){self.perhaps(f'; otherwise {second}')})"

    def trigger(self):
        happening = self.rng.choice(self.vocabulary.happenings)
        side = self.perhaps(f"{self.one_of(kw.SIDES)} {'' if happening.of_player else self.filter()}", 0.5)
        return f"when {side} {happening.name} {self.perhaps('once', 0.2)}:"

    def card(self, kind, name, featured=None):
        """Effects are written until one is accepted. A refusal must be an InputError."""
        timings = [*self.vocabulary.timings[kind], *["auto"] * (kind == "character")]
        for tries in count():
            if tries % 20 == 0:
                timing = self.rng.choice(timings)
                is_triggered = timing == "auto" and self.rng.random() < 0.6
            first = f"{self.any_step(featured)};" if featured and tries < 1000 else ""
            rest = "" if first and tries > 100 else self.sequence(self.rng.randint(0, 2))
            effect = f"{self.trigger() * is_triggered} {first} {rest}"
            card = made(self.game, kind, name, effect, timing=timing, **STATS[kind](self.rng))
            try:
                effect_of(card)
            except InputError:
                continue
            return card
        raise AssertionError
