"""Brackets, quotes and decorations."""

import re

# Arrows, pointing hands, crosses and the like are left out, since they may mean a change.
PICTURES = (
    r"✅✔✨⭐⚙⚡☀-⛓\U0001f300-\U0001f445\U0001f44a-\U0001f4ff\U0001f50b-\U0001f6aa\U0001f6ac-\U0001faff\ufe0f"
)
DECORATION = rf"・•◦‣●○〇◆◇■□▪▫★☆▶▷►▼◎♦♥♡└├{PICTURES}"
BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]|【([^【】]*)】|<([^<>]*)>|(※.*)")

_QUOTED = re.compile(r'「([^「]+)」|『([^『』]+)』|《([^《》]+)》|〈([^〈〉]+)〉|["“]([^"“”]+)["”]')


def inner(found: re.Match[str]) -> str:
    return found[found.lastindex or 0].strip()


def unquoted(name: str) -> str | None:
    found = _QUOTED.fullmatch(name)
    return inner(found) if found else None
