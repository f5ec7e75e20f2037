"""Rules such as `[カードを|]{count}引く`, and every way in which they match a text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deckcheck.effects.printed.spelling import BETWEEN_DIGITS, STOP, folded, is_name

_PIECE = re.compile(r"\{(?:(\w+)=)?(\w+)\}|([\[|\]])|([^{\[|\]]+)")
_NUMBER = re.compile(f"{BETWEEN_DIGITS}?([0-9]{{1,6}})(?![0-9])")
_MOST_WAYS = 200  # of one rule at one place; no sentence of a card comes near it


class Slot(NamedTuple):
    name: str
    symbol: str


class Either(NamedTuple):
    choices: Sequence[Sequence["Element"]]


Element = str | Slot | Either
Filled = tuple[tuple[str, str], ...]  # each slot's name and meaning


class Rule(NamedTuple):
    elements: Sequence[Element]
    meaning: str  # `{name}` is that slot's meaning, and `{_}` is that of all the others

    @classmethod
    def of(cls, template: str, meaning: str, after_particles: Slot | None = None) -> "Rule":
        """No slot's meaning is ever dropped: those that the meaning does not place follow it."""
        pieces = _PIECE.finditer(template + "]")
        (elements,) = _either(pieces, after_particles).choices
        return cls(elements, meaning if "{_}" in meaning else meaning + " {_}")

    def meant(self, filled: Filled) -> str:
        values: dict[str, str] = defaultdict(str)
        for name, meaning in filled:
            key = name if f"{{{name}}}" in self.meaning else "_"
            values[key] = f"{values[key]} {meaning}".strip()
        return " ".join(self.meaning.format_map(values).split())


def _either(pieces: Iterator[re.Match[str]], after_particles: Slot | None) -> Either:
    """Up to the closing bracket."""
    choices: list[list[Element]] = [[]]
    for piece in pieces:
        name, symbol, mark, words = piece.groups()
        if mark == "]":
            break
        if mark == "|":
            choices.append([])
        elif mark:
            choices[-1].append(_either(pieces, after_particles))
        elif symbol:
            choices[-1].append(Slot(name or symbol, symbol))
        elif words.endswith("?"):  # its last character may be left out
            text = folded(words[:-1]).text
            choices[-1] += [text[:-1], Either([[text[-1]], []])]
        else:
            for part in filter(None, re.split("(?<=[をはが])", folded(words).text.rstrip(STOP))):
                choices[-1] += [part, after_particles] if after_particles and part[-1] in "をはが" else [part]
    return Either(choices)


class Matcher:
    """For one folded sentence."""

    def __init__(self, rules: Mapping[str, Sequence[Rule]], text: str) -> None:
        self._rules = rules
        self._text = text
        self._known: dict[tuple[str, int], list[tuple[int, str]]] = {}
        self.furthest = 0  # up to where some rule could follow the text

    def whole(self, symbol: str) -> list[str]:
        return [meaning for end, meaning in self._ways(symbol, 0) if end == len(self._text)]

    def _ways(self, symbol: str, at: int) -> list[tuple[int, str]]:
        """Each end and meaning, in the order of the rules."""
        if (symbol, at) not in self._known:
            self._known[symbol, at] = list(dict.fromkeys(self._tried(symbol, at)))
        return self._known[symbol, at]

    def _tried(self, symbol: str, at: int) -> Iterator[tuple[int, str]]:
        if symbol == "digits":
            if found := _NUMBER.match(self._text, at):
                yield found.end(), found[1]
        elif symbol == "quoted":
            if at < len(self._text) and is_name(self._text[at]):
                yield at + 1, self._text[at]
        else:
            for rule in self._rules.get(symbol, ()):
                for end, filled in self._after(rule.elements, [(at, ())]):
                    yield end, rule.meant(filled)

    def _after(self, elements: Sequence[Element], ways: list[tuple[int, Filled]]) -> list[tuple[int, Filled]]:
        for element in elements:
            if isinstance(element, str):
                ways = [
                    (at + len(element), filled) for at, filled in ways if self._text.startswith(element, at)
                ]
            elif isinstance(element, Slot):
                ways = [
                    (end, (*filled, (element.name, meaning)) if meaning else filled)
                    for at, filled in ways
                    for end, meaning in self._ways(element.symbol, at)
                ]
            else:
                ways = [way for choice in element.choices for way in self._after(choice, ways)]
            if not ways:
                break
            ways = list(dict.fromkeys(ways))
            if len(ways) > _MOST_WAYS:
                raise OverflowError
            self.furthest = max(self.furthest, *(at for at, _ in ways))
        return ways
