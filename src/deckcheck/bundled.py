"""Where `db/` and `seeds/` are: inside the wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parents[1]

MIGRATIONS = _ROOT / "db"
SEEDS = _ROOT / "seeds"
