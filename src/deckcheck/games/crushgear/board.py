"""The 3×3 field. A cell is 0 (a1) to 8 (c3), and a pose is a cell times four plus a facing."""

from functools import cache
from itertools import permutations

from deckcheck.model import Phrase, say

NORTH, EAST, SOUTH, WEST = range(4)
FRONT, SIDE, REAR, NO_ENTRY = range(4)
OFF = -1
TYPES = ("neutral", "spin", "dash")

# Each way to take a step: quarter turns to the right, then where it drives as the gear now faces.
_LEFT, _RIGHT, _AHEAD, _BACK = 3, 1, 0, 2
STEPS: dict[str, tuple[tuple[int, int | None], ...]] = {
    "forward": ((0, _AHEAD),),
    "back": ((0, _BACK),),
    "slide": ((0, _LEFT), (0, _RIGHT)),
    "slide-left": ((0, _LEFT),),
    "slide-right": ((0, _RIGHT),),
    "turn": ((_LEFT, _AHEAD), (_RIGHT, _AHEAD)),
    "turn-left": ((_LEFT, _AHEAD),),
    "turn-right": ((_RIGHT, _AHEAD),),
    "rotate": ((_LEFT, None), (_RIGHT, None)),
    "rotate-left": ((_LEFT, None),),
    "rotate-right": ((_RIGHT, None),),
}
_TYPE_STEPS = {
    "neutral": [("forward", "turn")],
    "spin": [("slide", "forward"), ("slide", "turn")],
    "dash": [("forward", "forward"), ("forward", "turn")],
}
_LEADING = (FRONT, SIDE, REAR, SIDE)  # the part of a gear that lies in each direction from its facing

# Where a move ends: the pose, then the heading and the leading part of the last step that entered a cell.
POSE, _HEADING, _PART = 0x3F, 6, 8
Endings = tuple[tuple[int, ...], ...]  # by starting pose


def pose_of(cell: str, facing: int) -> int:
    return (ord(cell[0]) - ord("a") + 3 * (int(cell[1]) - 1)) * 4 + facing


def cell_name(pose: int) -> str:
    row, column = divmod((pose & POSE) >> 2, 3)
    return f"{'abc'[column]}{row + 1}"


def direction_words(direction: int) -> Phrase:
    return say(f"play.{('north', 'east', 'south', 'west')[direction]}")


def pose_words(pose: int) -> Phrase:
    return say("play.pose", cell=cell_name(pose), facing=direction_words(pose & 3))


def heading_of(ending: int) -> int:
    return ending >> _HEADING & 3


def part_of(ending: int) -> int:
    return ending >> _PART


def part_hit(pose: int, heading: int) -> int:
    """The part of a gear that is hit by one driving in this direction."""
    return _LEADING[(heading + 2 - pose) & 3]


def shifted(pose: int, heading: int) -> int:
    """The pose one cell further with the same facing, or OFF."""
    row, column = divmod(pose >> 2, 3)
    row, column = row + (1, 0, -1, 0)[heading], column + (0, 1, 0, -1)[heading]
    return (row * 3 + column) * 4 + (pose & 3) if 0 <= row < 3 and 0 <= column < 3 else OFF


def _drive(pose: int, steps: tuple[str, ...]) -> set[int]:
    endings = {pose | NO_ENTRY << _PART}
    for step in steps:
        reached = set()
        for ending in endings:
            for turn, way in STEPS[step]:
                facing = (ending + turn) & 3
                turned = ending & ~3 | facing
                if way is None:
                    reached.add(turned)
                elif (moved := shifted(turned & POSE, (facing + way) & 3)) != OFF:
                    reached.add(moved | ((facing + way) & 3) << _HEADING | _LEADING[way] << _PART)
        endings = reached
    return endings


@cache
def card_moves(steps: tuple[str, ...]) -> Endings:
    """The endings of these steps in this order that never cross the field line."""
    return tuple(tuple(sorted(_drive(pose, steps))) for pose in range(36))


def _type_moves(name: str) -> Endings:
    orders = [order for pair in _TYPE_STEPS[name] for order in permutations(pair)]
    return tuple(
        tuple(sorted({end for order in orders for end in _drive(pose, order)})) for pose in range(36)
    )


TYPE_MOVES = tuple(map(_type_moves, TYPES))
