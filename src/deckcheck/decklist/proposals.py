"""A doubt's proposal: the lines that the message probably means, in place of the lines that it has."""

from collections.abc import Mapping

from deckcheck.decklist.lines import Belief, Item, Line, Mention
from deckcheck.model import Edits, Game


def card_text(game: Game, mention: Mention, copies: int, kind: str = "") -> str:
    """A line that surely reads as these copies. A card that nothing else can place is given its kind."""
    if mention.numbered or (mention.named and not any(map(str.isdigit, mention.name))):
        return f"{copies} {mention.ref}"
    text = f"{copies}x {mention.name}" if mention.name.isascii() else f"{mention.name} ×{copies}"
    if kind not in game.set_aside or mention.cards or not copies:
        return text
    label = game.label(kind)
    heading = f"{label.en.capitalize()} card" if mention.name.isascii() else f"{label.ja}カード"
    return f"{heading}: {mention.name if copies == 1 else text}"


def restated(game: Game, line: Line, changed: Mapping[Item, tuple[str, ...]]) -> Edits:
    """The line as one line a card, with some of its cards changed."""
    zones = {item.mention.heading.zone for item in line.items if item.mention.heading}
    label = (
        f"{game.zone_label(zone).en}: "
        if len(zones) == 1 and (zone := zones.pop()) in game.other_zones
        else ""
    )
    texts = [
        text if text.startswith("# ") else label + text
        for item in line.items
        if item in changed or item.belief is not Belief.UNLIKELY
        for text in changed.get(item, (card_text(game, item.mention, item.mention.copies, item.kind),))
    ]
    return {line.number: tuple(texts)}


def without_comments(edits: Edits) -> Edits:
    """The edits as rulings take them: a silenced line means nothing."""
    return {n: tuple(text for text in texts if not text.startswith("# ")) for n, texts in edits.items()}


def silenced(game: Game, line: Line) -> Edits:
    """The line with only its sure cards, or as a comment if it has none."""
    kept = restated(game, line, {item: () for item in line.items if not item.card})
    return kept if kept[line.number] else {line.number: (f"# {line.text or line.struck}",)}
