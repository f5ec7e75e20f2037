"""Whether words can be set aside, and whether they can be a card's name."""

import re
from functools import cache, lru_cache

from deckcheck.decklist.grammar.finder import CardFinder
from deckcheck.decklist.grammar.headings import Headings
from deckcheck.decklist.grammar.vocabulary import words
from deckcheck.decklist.intake.envelope import CLOCK
from deckcheck.decklist.lines import Unclear
from deckcheck.text.patterns import lazy

_LONGEST_NAME = 40
_MOST_WORDS = 5

_CHANGE_MARKS = lazy(r"[←-⇿➔-➿⬅-⬇❌🚫⛔🔄👉👆☝]|[-=]>|<[-=]|~~")
_COUNT_MARKS = lazy(r"[\d①-⓿❶-❿²³×⁄]|://")
_NAME = lazy(r"[^\W_](?:[\w'’!&☆★♪~. -]|(?<=[0-9]):(?=[0-9]))*(?: ?\([^()]+\))?")
# A sentence's joints: a mark that stands apart, a full stop, or a particle between two nouns or after the last.
_JOINT = lazy(
    r" [&~.-]|[&~!-] |\.\.|\w{3}\. |\.$|^[A-Za-z] |(?i: and )|[^\0-\x7f] +[^\0-\x7f]"
    r"|[^ぁ-ゖ](?:[はがをもとやで]|ば)(?:[^ぁ-ゖ]|$)|を|[はが]$|[^ぁ-ゖ](?:さん|くん|ちゃん|より|から|だけ|のみ|に)$"
)


@cache
def figures() -> re.Pattern[str]:
    """Digits that are plainly something else than a count."""
    return re.compile(
        "|".join([
            r"[\w.+-]+@[\w.-]+|@\w+|(?a:\b[A-Za-z]+_\w+)",  # an address or a handle
            r"(?<![0-9])(?:[0-9]{1,4}[/.-][0-9]{1,4}[/.-][0-9]{1,4}|[0-9]{5,}|(?:19|20)[0-9]{2})(?![0-9枚])",
            r"(?<![0-9])(?:[0-9],[0-9]{3}|[0-9]{1,2}-[0-9]{1,2}-[0-9]{1,2})(?![0-9枚])",
            r"(?<![0-9])(?:1[0-2]/[0-9]{1,2}|[0-9]/[0-9]{2}|[0-9]{3,4}[/-][0-9]{3,4})(?![0-9枚])",
            rf"(?<![0-9]){CLOCK}|〒 ?[0-9-]+|\([小中高][1-6]\)",
            rf"{words('indexes').pattern}[.: ]{{0,2}}[0-9]+(?:\.[0-9]+)?(?![0-9]| ?枚| ?[x×](?! ?[0-9]))",
            rf"(?<![0-9x×])[0-9][0-9,]*(?: (?=[A-Za-z]))?{words('measures').pattern}",
        ])
    )  # fmt: skip


class Inert:
    def __init__(self, finder: CardFinder, headings: Headings) -> None:
        self._finder = finder
        self._headings = headings
        self.sign_in = lru_cache(maxsize=20_000)(self._sign_in)
        self.is_name = lru_cache(maxsize=20_000)(self._is_name)

    def _sign_in(self, text: str) -> Unclear | None:
        """The first sign that the words may give or change a card or a count."""
        plain = words("harmless").blanked(text)
        if words("change").within(plain) or _CHANGE_MARKS.search(plain):
            return Unclear.CHANGE
        if words("undecided").within(plain):
            return Unclear.UNDECIDED
        if self._finder.game.series and self._finder.numbers(text):
            return Unclear.NO_FORM
        plain = figures().sub(" ", plain)
        is_of_cards = words("removal", "pointers", "amounts", "pictures", "spare").within(plain)
        return Unclear.NO_FORM if is_of_cards or _COUNT_MARKS.search(plain) else None

    def names_a_kind(self, text: str) -> bool:
        """The game's own title does not."""
        text = self._headings.titles.blanked(words("harmless").blanked(text))
        return any(
            each.within(text)
            for each in (self._headings.kind_words, self._headings.slot_words, words("promo"))
        )

    def is_label(self, text: str) -> bool:
        """Whether the words may stand beside a card's number, as its name."""
        is_sentence = words("prose", "things").within(text) or re.search(
            "^[はがをもとやにで](?![ぁ-ゖ])|[。、?]", text
        )
        return not is_sentence and not self.sign_in(text)

    def _is_name(self, text: str) -> bool:
        """Whether the words, which no catalogue knows, can only be the name of one card. Digits are not weighed."""
        name, _, gloss = text.partition("(")
        if len(name) > _LONGEST_NAME or not _NAME.fullmatch(text) or _JOINT.search(name := name.strip()):
            return False
        first, *others = name.split()
        is_labelled = others and (self._headings.find(first) or words("finishes").within(others[-1]))
        is_taken_out = any(
            not found[0].istitle() or found.start() == 0 for found in words("removal").regex.finditer(name)
        )
        return not (
            len(others) >= _MOST_WORDS
            or is_labelled
            or is_taken_out
            or self._headings.find(name)
            or words("leaders").regex.match(name)
            or re.search(f"{words('total').pattern}$", name)
            or words("prose", "things", "change", "undecided", "greetings", "each", "pointers").within(name)
            or (gloss and self.sign_in(gloss))
        )
