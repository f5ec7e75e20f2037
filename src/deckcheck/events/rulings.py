"""The questions that an event's doubts raise, and the answers as changes to the rules file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from deckcheck.decklist import Report
from deckcheck.decklist.headings import Headings
from deckcheck.decklist.lines import Belief, Item, Role
from deckcheck.decklist.proposals import restated, without_comments
from deckcheck.decklist.ruled import line_key
from deckcheck.events.entries import Entry
from deckcheck.events.rules_edits import Edit, RulesText
from deckcheck.legality.house import STAMP_KEY
from deckcheck.model import Card, Phrase, Problem, say
from deckcheck.text import fold


@dataclass(frozen=True)
class Case:
    entry: Entry
    report: Report
    problem: Problem

    @property
    def line(self) -> int:
        return self.problem.cause_line or self.problem.lines[0]

    @property
    def item(self) -> Item | None:
        """The card that it is about, if its line gives just that one."""
        items = [item for line in self.report.lines if line.number == self.line for item in line.items]
        is_about_one = self.problem.code != "ambiguous-gear" and not self.problem.cause_line
        return items[0] if len(items) == 1 and is_about_one else None


@dataclass(frozen=True)
class Answer:
    """For the doubt's line, what it is to mean; or a card or confirmation for the name in every list."""

    lines: Sequence[str] | None = None
    alias: Card | None = None
    confirm: str = ""
    others: Mapping[int, Sequence[str]] = field(default_factory=dict)  # further lines of the same list


@dataclass
class Question:
    cases: list[Case]
    name: str = ""  # set when it is about a name, wherever that stands

    @property
    def key(self) -> tuple[object, ...]:
        first = self.cases[0]
        return (first.problem.code, fold(self.name)) if self.name else (first.entry.label, first.line)

    def one_by_one(self) -> list["Question"]:
        return [Question([case]) for case in self.cases]

    def choices(self) -> list[tuple[Phrase, Answer]]:
        """The proposal is one of them, unless it is just the first candidate."""
        choices, problem = list(self._own_choices()), self.cases[0].problem
        if problem.edits is None or (choices and problem.code != "outside-deck"):
            return choices
        meanings = without_comments(problem.edits)
        lines = " / ".join(text for texts in meanings.values() for text in texts)
        nothing = "event.as-later-list" if problem.code == "two-lists" else "event.as-nothing"
        return [
            *choices,
            (say("event.as-proposed", lines=lines) if lines else say(nothing), Answer(others=meanings)),
        ]

    def _own_choices(self) -> Iterator[tuple[Phrase, Answer]]:
        case = self.cases[0]
        problem, item, game = case.problem, case.item, case.report.game
        apart = f"{game.label(game.outside_size[0]).en} card" if game.outside_size else ""
        if problem.code == "ambiguous-gear":
            yield from (
                (say("event.is-gear", card=card), _as_gear(case, card, apart)) for card in problem.candidates
            )
            return
        slot_kind = Headings(game).slot_kind
        counted = f"{item.mention.copies}x {item.mention.name}" if item else ""
        if problem.code == "outside-deck":
            text = case.report.shown[case.line]
            yield say("event.into-deck"), Answer(["[Deck]", item_text(case) or text, "[Sideboard]"])
        elif problem.code == "ambiguous-heading" and item:
            yield (
                say("event.is-gear", card=item.mention.name),
                Answer([f"[{apart}]", counted, f"[{slot_kind}]"]),
            )
            yield say("event.is-part"), Answer([f"[{slot_kind}]", counted])
        elif (
            problem.phrase.key in ("deck.unconfirmed", "deck.maybe-banned", "deck.not-catalogued")
            and problem.card
        ):
            yield say("event.is-fine", name=problem.card), Answer(confirm=problem.card)
        elif (
            item
            and not item.mention.fault
            and game.trust_headings
            and item.section
            and item.belief is Belief.SURE
            and not item.mention.cards
        ):
            lines = None if self.name else [counted]
            yield say("event.is-card", name=item.mention.name), Answer(lines, confirm=item.mention.name)
        if self.name or (item and not item.mention.fault and not item.mention.rivals):
            for card in problem.candidates[:12]:
                yield say("event.is", card=card), self.as_card(card)

    def as_card(self, card: Card) -> Answer:
        mention = (item := self.cases[0].item) and item.mention
        return Answer(alias=card) if self.name and not (mention and mention.numbered) else Answer([card.ref])


def item_text(case: Case) -> str:
    return next(
        (line.shape.text for line in case.report.lines if line.number == case.line and line.items), ""
    )


def _as_gear(case: Case, card: Card, apart: str) -> Answer:
    lines = case.report.lines
    item = next(item for line in lines for item in line.items if item.card and item.card.id == card.id)
    rest = [f"{item.mention.copies - 1}x {card.ref}"] * (item.mention.copies > 1)
    line = next(line for line in lines if item in line.items)
    others: dict[int, Sequence[str]] = {
        line.number: ["[Deck]"]
        for line in lines
        if line.role is Role.HEADING and line.section and line.section.kind in case.report.game.outside_size
    }
    return Answer(
        others={**others, **restated(case.report.game, line, {item: (f"{apart}: {card.ref}", *rest)})}
    )


def questions(entries: Sequence[Entry]) -> list[Question]:
    """One for each distinct unknown name, and one for each other doubtful line."""
    found: dict[tuple[object, ...], Question] = {}
    for entry in entries:
        for problem in entry.report.problems if entry.report and not entry.status else ():
            if problem.severity == "doubt" and problem.lines and entry.report:
                by_name = (
                    problem.phrase.key in ("deck.unknown-card", "deck.not-catalogued")
                    or problem.code == "unconfirmed-card"
                )
                question = Question(
                    [Case(entry, entry.report, problem)], (problem.card or "") if by_name else ""
                )
                if found.setdefault(question.key, question) is not question and question.name:
                    found[question.key].cases += question.cases
    return list(found.values())


def edits_for(rules: RulesText, question: Question, answer: Answer) -> list[Edit]:
    edits = []
    if answer.alias:
        old = rules.values.get("aliases", {}).get(question.name)
        edits.append(Edit(("aliases", question.name), old, answer.alias.ref))
    if answer.confirm and answer.confirm not in rules.values.get("confirmed", ()):
        edits.append(Edit(("confirmed",), None, (answer.confirm,)))
    wanted: dict[str, dict[str, object]] = {}
    rulings = rules.values.get("rulings", {})
    for case in question.cases:
        meanings = {**answer.others, **({} if answer.lines is None else {case.line: answer.lines})}
        name = rules.name_of(case.entry.label)
        for line, lines in meanings.items():
            table = wanted.setdefault(name, _standing(rulings.get(name, {}), case))
            table[_key_for(case.report, line)] = (
                "ignore" if not lines else lines[0] if len(lines) == 1 else list(lines)
            )
    for name, table in wanted.items():
        old = rulings.get(name, {})
        changed = [key for key in {**table, **old} if old.get(key) != table.get(key)]
        edits += [Edit(("rulings", name, key), old.get(key), table.get(key)) for key in changed]
    return edits


def _standing(table: Mapping[str, object], case: Case) -> dict[str, object]:
    """Rulings that have lapsed go, or the new stamp would revive them."""
    is_lapsed = any(flag.code == "ruling-lapsed" for flag in case.entry.flags)
    kept = {} if is_lapsed and table.get(STAMP_KEY) != case.report.stamp else table
    return {**kept, STAMP_KEY: case.report.stamp}


def _key_for(report: Report, line: int) -> str:
    """The line's own text, which a person can recognize, unless another line could be taken for it."""
    text = report.shown[line].strip()
    alike = [
        n
        for n, other in report.shown.items()
        if line_key(text) in line_key(other) or fold(text) in fold(other)
    ]
    return (
        text
        if alike == [line] and text.isprintable() and len(text) < 80 and text != STAMP_KEY
        else f"line {line}"
    )
