"""JSON and JSON Lines as rows: one for each object, under a header of all their keys."""

import json
import re
from collections.abc import Iterator
from typing import Any

from deckcheck.files.limits import COLUMN_LIMIT, ROW_LIMIT
from deckcheck.files.rows import Row
from deckcheck.model import refuse

_Record = dict[str, Any]
_SPACE = re.compile(r"\s*")
_COST_OF_A_BRACKET = 4  # cells, since an object or list takes that much more memory than a value


def json_rows(text: str, most_cells: int) -> list[Row]:
    """The header comes first. A row's number is that of its record."""
    if text.count(",") + _COST_OF_A_BRACKET * (text.count("{") + text.count("[")) > most_cells:
        raise refuse("file.too-many-cells", most=most_cells)
    values = list(_values(text))
    records = _records(values[0] if len(values) == 1 else values)
    if not records:
        raise refuse("file.no-records")
    if len(records) > ROW_LIMIT:
        raise refuse("file.too-many-rows", most=ROW_LIMIT)
    keys = list(dict.fromkeys(key for record in records for key, _ in _cells(record)))
    if len(keys) > COLUMN_LIMIT:
        raise refuse("file.too-many-columns", row=1, most=COLUMN_LIMIT)
    if len(keys) * len(records) > most_cells:
        raise refuse("file.too-many-cells", most=most_cells)
    rows = [Row(0, 0, keys)]
    for number, cells in enumerate((dict(_cells(record)) for record in records), 1):
        rows.append(Row(number, number, [cells.get(key, "") for key in keys]))
    return rows


def _values(text: str) -> Iterator[Any]:
    """Numbers stay as they are written."""
    decoder, at = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False), 0
    while (at := _after_space(text, at)) < len(text):
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise refuse(
                "file.bad-json", line=getattr(error, "lineno", text.count("\n", 0, at) + 1)
            ) from None
        yield value


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at


def _records(value: Any, depth: int = 0) -> list[_Record]:
    """A list of objects, which may be wrapped in an object or be kept by their ids."""
    if isinstance(value, list):
        return value if all(isinstance(each, dict) for each in value) else []
    if not isinstance(value, dict) or depth > 3:
        return []
    for key in ("cards", "data"):
        if found := _records(value.get(key), depth + 1):
            return found
    inner = [
        each[0] if isinstance(each, list) and len(value) > 1 and each else each for each in value.values()
    ]
    if all(isinstance(each, dict) for each in inner):
        return inner
    lists = [found for each in value.values() if isinstance(each, list) and (found := _records(each))]
    return [value] if "name" in value or not lists else max(lists, key=len)


def _cells(record: _Record) -> Iterator[tuple[str, str]]:
    """An object within the record gives columns such as `name.en`. Anything deeper is left out."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", _cell(each, "/")) for inner, each in value.items())
        else:
            yield key, _cell(value, "|" if key == "aliases" else "/")


def _cell(value: object, joint: str) -> str:
    if isinstance(value, list):
        return joint.join(each.strip() for each in value if isinstance(each, str))
    return value.strip() if isinstance(value, str) else "yes" if value is True else ""
