"""Rows in aligned columns. Importing tabulate for this would add a sixth to the time of a `validate`."""

from collections.abc import Collection, Iterator, Sequence

from deckcheck.text import display_width

_GAP = "  "


def aligned(headers: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int]) -> Iterator[str]:
    """The header, a rule and the rows. The columns whose places are in `right` are aligned to the right."""
    widths = [
        max(display_width(header + _GAP), *(display_width(row[at]) for row in rows))
        for at, header in enumerate(headers)
    ]
    rule = ["-" * width * bool(header) for header, width in zip(headers, widths, strict=True)]
    for row in (headers, rule, *rows):
        pads = [" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [
            pad + cell if at in right else cell + pad
            for at, (cell, pad) in enumerate(zip(row, pads, strict=True))
        ]
        yield _GAP.join(cells).rstrip()
