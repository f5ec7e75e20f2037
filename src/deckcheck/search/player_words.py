"""Filters as players say them, with no colon: `レベル1`, `♂`, `ATK1000以上`, `leader`."""

import re
from collections.abc import Sequence
from functools import cached_property

from deckcheck.model import Card
from deckcheck.search.filter_grammar import Comparison
from deckcheck.search.filters import Fields, Filter
from deckcheck.text import fold

_LONGEST_PHRASE = 5  # words
_MOST_VALUES = 300  # a column with more holds names or prose, and not values
_SIGNS = {
    "": ":", "以上": ">=", "+": ">=", "or more": ">=", "or higher": ">=", "and up": ">=", "以下": "<=", "or less": "<=",
    "or lower": "<=", "未満": "<", "超": ">",
}  # fmt: skip
_AMOUNT = rf"(?P<number>-?[0-9][0-9,]*) ?(?P<sign>{'|'.join(map(re.escape, filter(None, _SIGNS)))})?"
_FIELD_FIRST = re.compile(rf"(?P<field>doki ?2|[^\W\d]+(?: [a-z]+)?)[ .が]? ?{_AMOUNT}", re.IGNORECASE)
_FIELD_LAST = re.compile(rf"{_AMOUNT}[ -]?(?P<field>[^\W\d]+2?)", re.IGNORECASE)


class PlayerWords:
    def __init__(self, fields: Fields) -> None:
        self._fields = fields

    def split(self, text: str) -> tuple[str, list[Filter]]:
        """The words that are left, and a filter for each phrase that is one. Longer phrases come first."""
        words, left, filters = text.split()[:20], [], []
        while words:
            for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
                phrase = " ".join(words[:length])
                if found := self._comparison(phrase) or self._value(phrase):
                    filters.append(found)
                    del words[:length]
                    break
            else:
                left.append(words.pop(0))
        return " ".join(left), filters

    def _comparison(self, phrase: str) -> Filter | None:
        for pattern in (_FIELD_FIRST, _FIELD_LAST):
            found = pattern.fullmatch(phrase)
            field = self._fields.find(found["field"]) if found else None
            if found and field and self._fields.is_numeric(field) and len(found["number"]) < 10:
                sign = _SIGNS[(found["sign"] or "").lower()]
                number = found["number"].replace(",", "")
                return self._fields.test(field, Comparison(sign, (number,), is_negated=False))
        return None

    def _value(self, phrase: str) -> Filter | None:
        """A word may be a value of several fields, as "gear" is a kind and a slot."""
        key, parts = fold(phrase), phrase.split("/")
        if len(parts) > 1 and all(each := list(map(self._value, parts))):
            return Filter("", lambda card: all(part and part.test(card) for part in each))
        meanings = [(field, values[key]) for field, values in self._values.items() if key in values]
        if not meanings or (len(key) == 1 and key.isascii()):
            return None

        def test(card: Card) -> bool:
            return any(
                not values.isdisjoint(self._fields.values_of(card, field)) for field, values in meanings
            )

        return Filter(meanings[0][0], test)

    @cached_property
    def _values(self) -> dict[str, dict[str, set[str]]]:
        """By field, each folded spelling with the values that it means."""
        fields = self._fields
        return {field: fields.choices(field) or self._seen(field) for field in ("kind", "set", *fields.stats)}

    def _seen(self, field: str) -> dict[str, set[str]]:
        """What the cards hold in a column that declares no values. `Red/Green` is red, and is green."""
        cells = {stats.get(field) for stats in self._fields.stat_blocks}
        texts = [cell for cell in cells if isinstance(cell, str)]
        values: dict[str, set[str]] = {}
        is_free_text = len({part for each in texts for part in each.split("/")}) > _MOST_VALUES
        for text in () if is_free_text else texts:
            for part in _parts(text):
                values.setdefault(fold(part), set()).add(text)
        return values


def _parts(text: str) -> Sequence[str]:
    return [text, *text.split("/")]
