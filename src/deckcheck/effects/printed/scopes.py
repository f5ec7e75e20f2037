"""How far each condition, trigger and choice reaches.

It covers its own sentence, and those that are joined to it by a word such as その後. A later sentence is covered too only
where it makes no sense outside, as one that speaks of "that character" does not.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product, takewhile

from deckcheck.effects.printed.parts import Kind, Part
from deckcheck.effects.sameness import is_a_repeat, reads_as_a_cost
from deckcheck.effects.vocabulary import Trait
from deckcheck.model import refuse

_DEEPEST, _MOST_TRIES = 3, 250
_LINKS = (Kind.THEN, Kind.ALSO, Kind.IF_SO, Kind.OTHERWISE, Kind.IF_NOT_SO, Kind.OR, Kind.CLOSE, Kind.STOP)


@dataclass
class _Scope:
    kind: Kind  # OPEN for a bracket and for the whole effect
    opening: str = ""
    branches: list[list["Part | _Scope"]] = field(default_factory=lambda: [[]])

    @property
    def body(self) -> list["Part | _Scope"]:
        return self.branches[-1]


def notations(parts: Sequence[Part], *, standing: bool) -> Iterator[str]:
    """The ways to write the parts as one effect, the likeliest first."""
    free = [at for at in range(1, len(parts)) if _starts_afresh(parts, at)]
    seen = set()
    for depths in islice(product(range(_DEEPEST), repeat=len(free)), _MOST_TRIES):
        whole = _Tree(parts, dict(zip(free, depths, strict=True)), standing=standing).whole
        for infers_costs in (True, False):
            text = _Writer(infers_costs).sequence(whole.body, is_opening=not standing, is_outermost=True)
            if text not in seen:
                seen.add(text)
                yield text


def _starts_afresh(parts: Sequence[Part], at: int) -> bool:
    is_first = parts[at - 1].kind in (Kind.STOP, Kind.CLOSE)
    return is_first and parts[at].kind not in _LINKS


def _goes_with_a_trigger(rest: Sequence[Part], *, standing: bool) -> bool:
    """Of a sentence after a trigger's: it says "also" or "instead" of that, or means the end phase of that turn."""
    opening = [
        part.kind for part in takewhile(lambda part: not part.step and part.kind is not Kind.STOP, rest)
    ]
    return Kind.ALSO in opening or Kind.INSTEAD in opening or (standing and rest[0] == Part(Kind.AT_END))


class _Tree:
    def __init__(self, parts: Sequence[Part], depths: dict[int, int], *, standing: bool) -> None:
        """`depths` says, by the place of a sentence's first part, how many scopes stay open for it."""
        self.whole = _Scope(Kind.OPEN)
        self._open = [self.whole]
        for at, part in enumerate(parts):
            if at in depths:
                outermost = self._bracket + 1
                is_triggered = [scope.kind for scope in self._open[outermost:]][:1] == [Kind.WHEN]
                least = is_triggered and _goes_with_a_trigger(
                    parts[at:], standing=standing and not self._bracket
                )
                del self._open[outermost + max(depths[at], least) :]
            self._take(part)
        if self._bracket:
            raise refuse("effect.brackets")
        if conditions := [f"if {part.text}" for part in parts if part.kind is Kind.ONLY_IF]:
            self.whole.branches = [[_Scope(Kind.IF, "; ".join(conditions), self.whole.branches)]]

    @property
    def _bracket(self) -> int:
        return max(at for at, scope in enumerate(self._open) if scope.kind is Kind.OPEN)

    def _begin(self, kind: Kind, opening: str = "") -> None:
        scope = _Scope(kind, opening)
        self._open[-1].body.append(scope)
        self._open.append(scope)

    def _take(self, part: Part) -> None:
        inner = self._open[-1]
        match part.kind:
            case Kind.DEED | Kind.COST:
                self._require_no_bare_repeat(part)
                inner.body.append(part)
            case Kind.OPEN | Kind.AT_END:
                self._begin(part.kind)
            case Kind.IF:
                self._begin(Kind.IF, f"if {part.text}")
            case Kind.AND:
                inner.opening += f"; if {part.text}"
            case Kind.WHEN:
                self._begin(Kind.WHEN, f"when {part.text}:")
            case Kind.MAY | Kind.CHOOSE:
                self._begin(part.kind, f"{part.text} {part.kind.value}".strip())
            case Kind.CLOSE:
                if not self._bracket:
                    raise refuse("effect.brackets")
                del self._open[self._bracket :]
            case Kind.OTHERWISE:
                self._next_branch(Kind.IF, most=2, stray="effect.stray-otherwise")
            case Kind.IF_NOT_SO:
                self._next_branch(Kind.MAY, most=2, stray="effect.stray-otherwise")
            case Kind.OR:
                self._next_branch(Kind.CHOOSE, most=99, stray="effect.stray-or")
            case Kind.THEN:  # what comes after something that one may do is done in any case
                del self._open[len(self._open) - (inner.kind is Kind.MAY) :]
                self._open[-1].body.append(part)
            case Kind.ALSO | Kind.IF_SO:
                inner.body.append(part)
            case Kind.INSTEAD:
                self._replace_the_last(inner, part)

    def _next_branch(self, kind: Kind, most: int, stray: str) -> None:
        while not (self._open[-1].kind is kind and len(self._open[-1].branches) < most):
            if self._open.pop().kind is Kind.OPEN:
                raise refuse(stray)
        self._open[-1].branches.append([])

    @property
    def _deed_before(self) -> Part | None:
        """That before a condition that has only just begun."""
        inner = self._open[-1]
        around = self._open[-2].body if inner.kind is Kind.IF and inner.branches == [[]] else []
        return around[-2] if len(around) > 1 and isinstance(around[-2], Part) else None

    def _require_no_bare_repeat(self, part: Part) -> None:
        """`+2. If so, +4.` may mean 4 or 6."""
        before = self._deed_before
        if before and before.step and part.step and is_a_repeat(before.step, part.step):
            raise refuse("effect.more-or-instead")

    def _replace_the_last(self, inner: _Scope, part: Part) -> None:
        if not ((before := self._deed_before) and before.step):
            raise refuse("effect.instead-of-what")
        del self._open[-2].body[-2]
        inner.branches = [[before], [part]]  # the writer turns them round


@dataclass
class _Writer:
    infers_costs: bool

    def sequence(self, body: Sequence[Part | _Scope], *, is_opening: bool, is_outermost: bool = False) -> str:
        """`is_opening` says that what is given up first is the price of the rest."""
        written, was_a_cost = [], False
        for at, each in enumerate(body):
            rest = body[at + 1 :]
            if isinstance(each, _Scope):
                text = self._scope(each, is_opening=is_opening and len(body) == 1)
                written.append(text if is_outermost and not rest else f"({text})")
                is_opening = was_a_cost = False
            elif each.step:
                is_opening = was_a_cost = self._is_a_cost(
                    each, rest, is_opening=is_opening, is_first=not written
                )
                written.append(f"cost {each.text}" if was_a_cost else each.text)
            elif each.kind is Kind.IF_SO and not was_a_cost and _may_fail(body[:at]):
                return "; ".join([*written, f"(if done; {self.sequence(rest, is_opening=False)})"])
        return "; ".join(written)

    def _is_a_cost(
        self, deed: Part, rest: Sequence[Part | _Scope], *, is_opening: bool, is_first: bool
    ) -> bool:
        assert deed.step
        if deed.kind is Kind.COST or deed.step.verb.trait is Trait.PAYS_LIFE:
            return True
        if not (self.infers_costs and rest and reads_as_a_cost(deed.step)) or rest[0].kind is Kind.THEN:
            return False
        return is_opening or (is_first and rest[0].kind is Kind.IF_SO)

    def _scope(self, scope: _Scope, *, is_opening: bool) -> str:
        branches = scope.branches
        if branches[-1] and branches[-1][0].kind is Kind.INSTEAD:
            branches = branches[::-1]
        first_opens = scope.kind is Kind.MAY or (
            is_opening and scope.kind in (Kind.IF, Kind.OPEN) and len(branches) == 1
        )
        first, *others = (
            self.sequence(branch, is_opening=first_opens and not at) for at, branch in enumerate(branches)
        )
        if scope.kind is Kind.AT_END:
            return f"at end ({first})"
        opening = scope.opening + ";" * (scope.kind is Kind.IF)
        between = "; or " if scope.kind is Kind.CHOOSE else "; otherwise "
        return between.join([f"{opening} {first}".strip(), *others])


def _may_fail(before: Sequence[Part | _Scope]) -> bool:
    """Whether the last deed takes cards or characters, of which there may be none."""
    step = before[-1].step if before and isinstance(before[-1], Part) else None
    return bool(step and (step.zone or step.verb.takes.target))
