"""A list of up to 1 MB is answered or refused in time that grows no faster than its size."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import DECKCHECK, scratch, side_by_side, target

SIZE = 1_000_000
LINES: dict[str, Callable[[int], str]] = {
    "the same cards again and again": lambda n: f"3 C{n % 60 + 1:03}",
    "names that all differ": lambda n: f"2 {'Long ' * 40}Blade{n}x",
    "chat with corrections": lambda n: f"21:04\tサンプル\tやっぱりC{n % 60 + 1:03}を1枚減らします",
    "counts over groups": lambda n: "【3枚】" if n % 3 == 0 else f"C{n % 60 + 1:03}",
    "rows of many cards": lambda n: "、".join(f"C{(n + at) % 60 + 1:03}×{n % 9 + 1}" for at in range(200)),
    "prose": lambda n: f"Report {n}: " + "we played 3 rounds and then went home, " * 30,
    "headings": lambda n: "Settings (3)" if n % 2 else "Drill",
}
for unit in ("a", "あ", "1", "3 ", "(", "C001 x3, ", "ギアは", "Tin Wheel and ", "です"):
    LINES[f"{unit!r} over and over"] = partial(lambda text, n: text, (unit * 1900)[:1900])


def write(path: Path, line: Callable[[int], str], size: int) -> Path:
    lines: list[bytes] = []
    while size > 0:
        lines.append(f"{line(len(lines))}\n".encode())
        size -= len(lines[-1])
    path.write_bytes(b"".join(lines[:-1]))
    return path


with scratch():
    for name, line in LINES.items():
        game = "toloveru" if "C0" in line(1) else "crushgear"
        files = {part: write(Path(f"{part}.txt"), line, SIZE // part) for part in (4, 1)}
        arguments = ["validate", "--json", "--game", game]
        commands = {f"1/{part} MB": [*DECKCHECK, *arguments, file] for part, file in files.items()}
        costs = side_by_side(commands, rounds=1, statuses=(0, 1, 2, 3))
        target(f"{name}: 1 MB / a quarter of it", costs["1/1 MB"].seconds / costs["1/4 MB"].seconds, most=5)
