"""The questions that an event's doubts raise, and the answers as changes to the rules file."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rapidfuzz import fuzz

from deckcheck.decklist import Proposal, Report
from deckcheck.decklist.grammar.clean import placed, restated
from deckcheck.decklist.grammar.headings import slot_kind
from deckcheck.decklist.grammar.rulings import line_key
from deckcheck.decklist.lines import Count, Heading, Item, Role
from deckcheck.decklist.writing.accepting import name_as_card
from deckcheck.events.answers import Answers
from deckcheck.events.decisions import Action
from deckcheck.events.entries import Entry
from deckcheck.events.toml_text import Edit
from deckcheck.legality.house import STAMP_KEY
from deckcheck.model import Card, Phrase, Problem, say
from deckcheck.text import fold
from deckcheck.text.romaji import sound

_CLOSE = 65  # of 100


@dataclass(frozen=True, eq=False)
class Case:
    entry: Entry
    report: Report
    problem: Problem

    @property
    def line(self) -> int:
        return self.problem.lines[0]

    @property
    def is_of_whole_list(self) -> bool:
        """Words that may mean anything are asked about together, as one reading of the whole message."""
        return self.problem in self.report.unread

    @property
    def marked_lines(self) -> set[int]:
        problems = self.report.unread if self.is_of_whole_list else [self.problem]
        return {number for each in problems for number in each.lines}

    @property
    def items(self) -> list[Item]:
        return [item for line in self.report.lines if line.number == self.line for item in line.items]

    @property
    def item(self) -> Item | None:
        """The card that it is about, if its line gives just that one."""
        is_about_one = self.problem.code != "ambiguous-gear" and not self.is_of_whole_list
        return self.items[0] if len(self.items) == 1 and is_about_one else None


@dataclass(frozen=True)
class Answer:
    """For the doubt's line, what it is to mean; or a card or confirmation for the name in every list."""

    lines: Sequence[str] | None = None
    alias: Card | None = None
    confirm: Sequence["Question"] = ()  # those whose names are cards of their own
    others: Mapping[int, Sequence[str]] = field(default_factory=dict)  # further lines of the same list
    is_whole: bool = False  # it is a reading of the whole message, which was checked as it was proposed


@dataclass
class Question:
    cases: list[Case]
    name: str = ""  # set when it is about a name, wherever that stands
    parts: Sequence["Question"] = ()  # where many names are asked about at once
    near: str = ""  # the banned or limited name that its own is close to

    @property
    def subject(self) -> str:
        case = self.cases[0]
        return case.problem.card or (case.item.mention.name if case.item else "")

    @property
    def kind(self) -> str:
        """Of the card that it is about, if all the lists that say one agree."""
        kinds = {
            item.kind if not item.card else item.card.kind
            for case in self.cases
            for item in case.items
            if fold(item.mention.ref) == fold(self.subject)
        } - {""}
        return kinds.pop() if len(kinds) == 1 else ""

    @property
    def key(self) -> tuple[object, ...]:
        first = self.cases[0]
        if self.parts:
            return tuple(each.key for each in self.parts)
        return (first.problem.code, fold(self.name)) if self.name else (first.entry.label, first.line)

    def one_by_one(self) -> list["Question"]:
        return [*self.parts] or [Question([case]) for case in self.cases]

    def proposal(self) -> tuple[Phrase, Answer] | None:
        """The reading that one key takes."""
        problem = self.cases[0].problem
        if self.parts:
            near = sum(bool(each.near) for each in self.parts)
            words = say("event.rest-fine", n=near) if near else say("event.all-fine")
            return words, Answer(confirm=[each for each in self.parts if not each.near])
        if self.cases[0].is_of_whole_list:
            return next(map(_whole_reading, self.cases[0].report.proposals), None)
        if problem.edits is None:
            return None
        if self.name and problem.candidates:
            return say("event.is", card=problem.candidates[0]), self.as_card(problem.candidates[0])
        lines = " / ".join(problem.proposal or ())
        return say("event.as-proposed", lines=lines) if lines else say("event.as-nothing"), Answer(
            others=problem.edits
        )

    def choices(self) -> list[tuple[Phrase, Answer]]:
        """The proposal is one of them, unless it is just the first candidate."""
        case = self.cases[0]
        if case.is_of_whole_list and case.problem.code != "ambiguous-gear":
            return list(map(_whole_reading, case.report.proposals))
        choices, proposal = [] if self.parts else list(self._own_choices()), self.proposal()
        is_among_them = choices and case.problem.code != "outside-deck"
        return choices if is_among_them or not proposal else [*choices, proposal]

    def _own_choices(self) -> Iterator[tuple[Phrase, Answer]]:
        case = self.cases[0]
        problem, item, game = case.problem, case.item, case.report.game
        apart = f"{game.label(game.outside_size[0]).en} card" if game.outside_size else ""
        if problem.code == "ambiguous-gear":
            yield from (
                (say("event.is-gear", card=card), _as_gear(case, card)) for card in problem.candidates
            )
            return
        counted = f"{item.mention.copies}x {item.mention.name}" if item else ""
        if problem.code == "outside-deck":
            text = case.report.shown[case.line]
            yield say("event.into-deck"), Answer(["[Deck]", item_text(case) or text, "[Sideboard]"])
        elif problem.code == "ambiguous-heading" and item:
            yield (
                say("event.is-gear", card=item.mention.name),
                Answer([f"[{apart}]", counted, f"[{slot_kind(game)}]"]),
            )
            yield say("event.is-part"), Answer([f"[{slot_kind(game)}]", counted])
        elif (
            problem.phrase.key in ("deck.unconfirmed", "deck.maybe-banned", "deck.not-catalogued")
            and problem.card
        ):
            yield say("event.is-fine", name=problem.card), Answer(confirm=[self])
        elif item and not item.mention.unclear and game.trust_headings and not item.mention.cards:
            lines = None if self.name else [counted]
            yield say("event.is-card", name=item.mention.name), Answer(lines, confirm=[self])
        if self.name or (item and not item.mention.unclear):
            for card in problem.candidates[:12]:
                yield say("event.is", card=card), self.as_card(card)

    def as_card(self, card: Card) -> Answer:
        mention = (item := self.cases[0].item) and item.mention
        return Answer(alias=card) if self.name and not (mention and mention.numbered) else Answer([card.ref])


def item_text(case: Case) -> str:
    return next(
        (line.shape.text for line in case.report.lines if line.number == case.line and line.items), ""
    )


def _whole_reading(proposal: Proposal) -> tuple[Phrase, Answer]:
    game = proposal.report.game
    cards = [
        say("deck.in-zone", card=f"{each.count} {each.card.ref}", zone=game.label(each.card.kind))
        if each.card.kind in game.outside_size
        else f"{each.count} {each.card.ref}"
        for each in proposal.cards
    ]
    return say("event.as-proposed", lines=cards), Answer(others=proposal.edits, is_whole=True)


def _as_gear(case: Case, card: Card) -> Answer:
    lines = case.report.lines
    item = next(item for line in lines for item in line.items if item.card and item.card.id == card.id)
    game, mention = case.report.game, placed(item)
    gear = replace(mention, count=Count(1), heading=Heading(game.outside_size[0]))
    rest = [replace(mention, count=Count(mention.copies - 1))] if mention.copies > 1 else []
    line = next(line for line in lines if item in line.items)
    others: dict[int, Sequence[str]] = {
        line.number: ["[Deck]"]
        for line in lines
        if line.role is Role.HEADING and line.section and line.section.kind in case.report.game.outside_size
    }
    return Answer(others={**others, **restated(game, line, {item: [gear, *rest]})})


def questions(entries: Sequence[Entry], asked: Container[tuple[object, ...]]) -> list[Question]:
    """One for each distinct unknown name and each other doubtful line. Names that only need confirming are one."""
    found: dict[tuple[object, ...], Question] = {}
    for entry in entries:
        is_open = not (entry.status or entry.decided(Action.DROP) or entry.decided(Action.VERDICT))
        # The doubts about single cards wait, since the reading of the whole may change them.
        for problem in entry.report.unread[:1] or entry.report.problems if entry.report and is_open else ():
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
    left = [each for each in found.values() if each.key not in asked]
    names = [each for each in left if each.cases[0].problem.phrase.key == "deck.unconfirmed"]
    if len(names) < 2:
        return left
    others = [each for each in left if each.cases[0].problem.phrase.key != "deck.unconfirmed"]
    # Answers about lines may bring in more names, so the names wait for them.
    return others or [
        Question([each.cases[0] for each in names], parts=sorted(names, key=_closeness, reverse=True))
    ]


def _closeness(question: Question) -> float:
    """How like a banned or limited name the question's is. A close one is noted in the question."""
    name, scores = fold(question.name), {"": 0.0}
    for other in (each for card in question.cases[0].problem.candidates for each in card.names):
        is_within = name in fold(other) or fold(other) in name
        sounds = fuzz.ratio(sound(name), sound(other)) if sound(name) else 0
        scores[other] = max(fuzz.ratio(name, fold(other)), sounds - 15, 90 * is_within)
    best = max(scores, key=scores.__getitem__)
    question.near = best if scores[best] >= _CLOSE else ""
    return scores[best]


def edits_for(answers: Answers, question: Question, answer: Answer, *, for_good: bool = True) -> list[Edit]:
    """Without `for_good`, a card for a name is ruled for the question's lists and becomes no alias."""
    edits = []
    if answer.alias and for_good:
        edits.append(
            Edit(("aliases", question.name), answers.learnt("aliases").get(question.name), answer.alias.ref)
        )
    confirmed = set(answers.learnt("confirmed"))
    if new := tuple(dict.fromkeys(each.subject for each in answer.confirm if each.subject not in confirmed)):
        edits.append(Edit(("confirmed",), None, new))
    for each in answer.confirm if question.cases[0].report.game.trust_headings else ():
        if each.kind and each.subject not in answers.learnt("kinds"):
            edits.append(Edit(("kinds", each.subject), None, each.kind))
    card = None if for_good else answer.alias
    wanted: dict[str, dict[str, object]] = {}
    for case in question.cases:
        meanings = {
            **answer.others,
            **(name_as_card(case.report, case.line, question.name, card) if card else {}),
            **({} if answer.lines is None else {case.line: answer.lines}),
        }
        label = case.entry.label
        for line, lines in meanings.items():
            table = wanted.setdefault(label, _standing(answers.rulings(label), case))
            table[_key_for(case.report, line)] = (
                "ignore" if not lines else lines[0] if len(lines) == 1 else list(lines)
            )
    for label, table in wanted.items():
        old, name = answers.saved_rulings(label), answers.name_of(label)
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
