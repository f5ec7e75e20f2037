"""`event --resolve`: the organizer settles each doubt, and each answer is saved at once."""

import re
from collections.abc import Callable
from pathlib import Path

from deckcheck.cli.console import Console
from deckcheck.events.entries import Results
from deckcheck.events.rulings import Answer, Question, answered, questions
from deckcheck.files import DECK_LIMIT, decode, read_bytes, saved_like, write_file
from deckcheck.model import InputError, Phrase, say
from deckcheck.search.uncatalogued import uncatalogued_card
from deckcheck.text import shorten, tidy, whole_number

# Checks the event under the rules in a text: all of it, or only the list that a question is about.
Recheck = Callable[[str, Question | None], Results]


class Resolver:
    def __init__(self, console: Console, path: Path, recheck: Recheck) -> None:
        self.console = console
        self.path = path
        self.recheck = recheck
        self.original = read_bytes(path, DECK_LIMIT) if path.exists() else b""
        self.rules = decode(self.original) if self.original.strip(b"\xef\xbb\xbf \t\r\n") else ""
        self.saved = 0
        self.passed: set[object] = set()
        self.stopped = False

    def run(self) -> None:
        # An answer can raise a new question, such as whether a ruled-in card is banned.
        while not self.stopped:
            waiting = [
                each
                for each in questions(self.recheck(self.rules, None).entries)
                if each.key not in self.passed
            ]
            if not waiting:
                break
            for number, question in enumerate(waiting, 1):
                if not self.stopped:
                    self._ask(question, say("event.question", n=number, of=len(waiting)))
        self.console.note("event.resolved", n=self.saved, path=str(self.path))

    def _ask(self, question: Question, place: Phrase) -> None:
        console = self.console
        self.passed.add(question.key)
        console.note("event.asking", place=place, problem=question.doubts[0].problem.phrase)
        for doubt in question.doubts[:5]:
            text = shorten(doubt.report.shown[doubt.line].strip())
            console.note(
                "event.where", player=doubt.entry.label, quote=say("deck.quote", n=doubt.line, text=text)
            )
        if len(question.doubts) > 5:
            console.note("deck.more-lines", n=len(question.doubts) - 5)
        choices = list(question.choices())
        for n, (words, _) in enumerate(choices, 1):
            console.note("event.choice", n=n, text=words)
        console.note("event.keys", each=say("event.key-each") if len(question.doubts) > 1 else "")
        while True:
            typed = console.ask(">")
            word = tidy("q" if typed is None else typed).lower()
            if word in ("", "s", "q"):
                self.stopped = word == "q"
                return
            if word == "p" and len(question.doubts) > 1:
                for each in question.one_by_one():
                    if not self.stopped:
                        self._ask(each, place)
                return
            number = whole_number(word)
            if number is not None and not 1 <= number <= len(choices):
                console.note("event.no-such-choice")
            elif self._save(
                question, choices[number - 1][1] if number else self._typed(question, typed or "")
            ):
                return

    def _typed(self, question: Question, typed: str) -> Answer:
        if tidy(typed).lower() in ("i", "ignore", "無視"):
            return Answer([])
        game = question.doubts[0].report.game
        shelf = self.console.catalogue.shelf(game.id)
        cards = shelf.numbered(typed) or [card for card in [game.numbered(typed)] if card]
        if (
            not cards
            and game.trust_headings
            and not re.search("[0-9０-９;；]", typed)
            and not shelf.named(typed)
        ):
            cards = [uncatalogued_card(game, typed)]
        if len(cards) == 1 and question.doubts[0].item:
            return question.as_card(cards[0])
        return Answer([line.strip() for line in re.split("[;；]", typed) if line.strip()])

    def _save(self, question: Question, answer: Answer) -> bool:
        """Saves the answer if it settles the doubt, and says why not if it does not."""
        first = question.doubts[0]
        try:
            rules = answered(self.rules, question, answer)
            (entry,) = self.recheck(rules, question).entries
        except InputError as error:
            self.console.note("event.not-settled", cause=error.phrases[0])
            return False
        for problem in entry.problems:
            unread = not entry.is_deck and problem.severity == "error"
            new_matter = (
                problem.code in ("unconfirmed-card", "stated-total", "ambiguous-gear")
                and problem.code != first.problem.code
            )
            if unread or (problem.severity == "doubt" and first.line in problem.lines and not new_matter):
                self.console.note("event.not-settled", cause=problem.phrase)
                return False
        write_file(self.path, saved_like(self.original, rules), replace=True)
        self.rules, self.saved = rules, self.saved + 1
        return True
