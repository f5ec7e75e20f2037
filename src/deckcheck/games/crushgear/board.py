"""The 3×3 field.

A cell is 0 (a1) to 8 (c3), and a pose is a cell and a facing. The ending of a move is a pose with the heading and
the leading part of the last step that entered a cell. All three are small numbers, so that tables can hold them.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

NORTH, EAST, SOUTH, WEST = range(4)
DIRECTIONS = ("north", "east", "south", "west")
FRONT, SIDE, REAR, NO_ENTRY = range(4)
PARTS = ("front", "side", "rear", "none")
OFF = -1
TYPES = ("neutral", "spin", "dash")
POSES = range(36)

_LEFT, _RIGHT, _AHEAD, _BACK = 3, 1, 0, 2
_HEADING, _PART = 64, 256  # their place values in an ending


class Way(NamedTuple):
    turn: int  # quarter turns to the right
    drive: int | None  # where it then drives, as the gear now faces


_WAYS = {
    "forward": Way(0, _AHEAD),
    "back": Way(0, _BACK),
    "slide-left": Way(0, _LEFT),
    "slide-right": Way(0, _RIGHT),
    "turn-left": Way(_LEFT, _AHEAD),
    "turn-right": Way(_RIGHT, _AHEAD),
    "rotate-left": Way(_LEFT, None),
    "rotate-right": Way(_RIGHT, None),
}
# A step without a side leaves the side to the player.
STEPS: dict[str, tuple[str, ...]] = {name: (name,) for name in _WAYS} | {
    name: (f"{name}-left", f"{name}-right") for name in ("slide", "turn", "rotate")
}
STEPS["any"] = ("forward", *STEPS["turn"], *STEPS["slide"])

Route = tuple[str, ...]  # steps in their order
_PAIRS = {
    "neutral": [("forward", "turn")],
    "spin": [("slide", "forward"), ("slide", "turn")],
    "dash": [("forward", "forward"), ("forward", "turn")],
}
TYPE_ROUTES = tuple(tuple(order for pair in _PAIRS[name] for order in permutations(pair)) for name in TYPES)
_LEADING = (FRONT, SIDE, REAR, SIDE)  # the part of a gear that lies in each direction from its facing


class Pose(NamedTuple):
    """A pose as events name it."""

    cell: str
    facing: str


def pose_at(cell: str, facing: int) -> int:
    return (ord(cell[0]) - ord("a") + 3 * (int(cell[1]) - 1)) * 4 + facing


def pose_of(ending: int) -> int:
    return ending % _HEADING


def cell_of(ending: int) -> int:
    return ending % _HEADING // 4


def facing_of(ending: int) -> int:
    return ending % 4


def heading_of(ending: int) -> int:
    return ending % _PART // _HEADING


def part_of(ending: int) -> int:
    return ending // _PART


def ending_at(pose: int, heading: int, part: int) -> int:
    return pose + heading * _HEADING + part * _PART


def opposite(heading: int) -> int:
    return (heading + 2) % 4


def named(ending: int) -> Pose:
    row, column = divmod(cell_of(ending), 3)
    return Pose(f"{'abc'[column]}{row + 1}", DIRECTIONS[facing_of(ending)])


def part_hit(pose: int, ending: int) -> int:
    """The part of a gear in this pose that a move with this ending hits."""
    if part_of(ending) == NO_ENTRY:
        return NO_ENTRY
    return _LEADING[(opposite(heading_of(ending)) - facing_of(pose)) % 4]


def shifted(pose: int, heading: int) -> int:
    """The pose one cell further with the same facing, or OFF."""
    row, column = divmod(cell_of(pose), 3)
    row, column = row + (1, 0, -1, 0)[heading], column + (0, 1, 0, -1)[heading]
    return (row * 3 + column) * 4 + facing_of(pose) if 0 <= row < 3 and 0 <= column < 3 else OFF


def _after(ending: int, way: Way) -> int:
    facing = (facing_of(ending) + way.turn) % 4
    turned = ending - facing_of(ending) + facing
    if way.drive is None:
        return turned
    heading = (facing + way.drive) % 4
    moved = shifted(turned, heading)
    return OFF if moved == OFF else ending_at(moved, heading, _LEADING[way.drive])


Path = tuple[tuple[str, int], ...]  # each step as it was taken, and where it ended


def _paths(pose: int, route: Route) -> dict[int, Path]:
    """One way to each ending that never crosses the field line."""
    paths: dict[int, Path] = {ending_at(pose, NORTH, NO_ENTRY): ()}
    for step in route:
        paths = {
            reached: (*path, (name, reached))
            for ending, path in paths.items()
            for name in STEPS[step]
            if (reached := _after(ending, _WAYS[name])) != OFF
        }
    return paths


@cache
def endings(routes: tuple[Route, ...]) -> tuple[tuple[int, ...], ...]:
    """Where any of these routes can end, by starting pose."""
    return tuple(tuple(sorted({end for route in routes for end in _paths(pose, route)})) for pose in POSES)


def paths_to(ending: int, pose: int, routes: tuple[Route, ...]) -> Iterator[Path]:
    return (paths[ending] for route in routes if ending in (paths := _paths(pose, route)))


CELLS = tuple(map(cell_of, POSES))
TYPE_MOVES = tuple(map(endings, TYPE_ROUTES))
