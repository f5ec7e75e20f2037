"""Whole-process timing, side by side. Needs a Unix system for `wait4`."""

import compileall
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

import deckcheck
from deckcheck.catalogue import Catalogue, default_path
from deckcheck.deal import Deck
from deckcheck.decklist import Judge
from deckcheck.legality import bundled_games
from deckcheck.practice import practice_cards

DECKS = Path(__file__).resolve().parents[1] / "seeds" / "decks"
DECKCHECK = [str(Path(sys.executable).with_name("deckcheck"))]
BARE_TYPER = [sys.executable, str(Path(__file__).resolve().with_name("bare_typer.py")), "hello"]

_missed: list[str] = []


class Cost(NamedTuple):
    seconds: float
    mb: float


@contextmanager
def scratch() -> Iterator[None]:
    """An empty folder and catalogue to work in. Exits with 1 afterwards if a target was missed."""
    compileall.compile_dir(Path(deckcheck.__file__).parent, quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= {"DECKCHECK_DB": str(Path(folder, "catalogue.db")), "DECKCHECK_LANG": "en"}
        os.environ.pop("PYTHONUNBUFFERED", None)
        output("games", "list")
        yield
    sys.exit(bool(_missed))


def output(*args: str | Path) -> str:
    return subprocess.run([*DECKCHECK, *args], capture_output=True, text=True, check=False).stdout


def cost(command: Sequence[str | Path], statuses: Sequence[int] = (0, 1, 3)) -> Cost:
    # Started from a small process, since a child's peak memory begins at its parent's.
    script = (
        "import os, sys, time; out = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)];"
        "start = time.perf_counter(); pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=out);"
        "_, status, use = os.wait4(pid, 0);"
        "print(time.perf_counter() - start, use.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", script, *command], capture_output=True, text=True, check=True
    )
    seconds, mb, status = map(float, done.stdout.split())
    if status not in statuses or "Traceback" in done.stderr:
        raise SystemExit(f"{command[:4]} failed with {status}: {done.stderr}")
    return Cost(seconds, mb)


def side_by_side(
    commands: Mapping[str, Sequence[str | Path]], rounds: int = 11, statuses: Sequence[int] = (0, 1, 3)
) -> dict[str, Cost]:
    """Median time and peak memory. The commands take turns, so that a busy moment slows all alike."""
    runs = [{name: cost(command, statuses) for name, command in commands.items()} for _ in range(rounds)]
    costs = {
        name: Cost(statistics.median(run[name].seconds for run in runs), max(run[name].mb for run in runs))
        for name in commands
    }
    for name, each in costs.items():
        print(f"  {name}: {each.seconds:.3f} s, {each.mb:.0f} MB")
    return costs


def target(what: str, value: float, *, most: float | None = None, least: float | None = None) -> None:
    met = (most is None or value <= most) and (least is None or value >= least)
    goal = f"at most {most:g}" if most is not None else f"at least {least:g}"
    print(f"{'ok  ' if met else 'MISS'} {what}: {value:.2f} ({goal})")
    if not met:
        _missed.append(what)


def sample_decks() -> dict[str, dict[str, Deck]]:
    """The legal practice decks, by game and name."""
    judge = Judge(Catalogue.open(default_path()))
    decks: dict[str, dict[str, Deck]] = {}
    for file in sorted(DECKS.iterdir()):
        report = judge.check_file(deckcheck.File(str(file)))
        if report.verdict == "legal" and report.practice:
            decks.setdefault(report.game.id, {})[file.stem] = Deck.of(report.game, report.cards)
    return decks


def random_deck(game: str, seed: int) -> Deck:
    """A legal deck of any size, with one to three copies of each of some practice cards."""
    rng, rules = Random(seed), bundled_games()[game]
    cards = practice_cards(rules)
    pool = [card for card in cards if card.kind not in rules.set_aside]
    size = rng.randint(rules.least, rules.most) - (not rules.outside_size)
    pile = [
        copy
        for card in rng.sample(pool, len(pool))
        for copy in [card] * (1 if rules.is_promo(card) else rng.randint(1, 3))
    ]
    return Deck(
        game, tuple(pile[:size]), (rng.choice([card for card in cards if card.kind in rules.set_aside]),)
    )


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@contextmanager
def stopwatch() -> Iterator[list[float]]:
    seconds: list[float] = []
    start = time.perf_counter()
    yield seconds
    seconds.append(time.perf_counter() - start)
