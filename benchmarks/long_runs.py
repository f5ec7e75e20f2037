"""Memory over long goldfish runs, the gain from a second core, and the time that `tune` takes."""

import statistics
import subprocess
import sys

from harness import DECKCHECK, DECKS, cost, scratch, stopwatch, target

LOOP = [sys.executable, "-c", "n = 0\nwhile n < 60_000_000: n += 1"]


def loop_gain() -> float:
    with stopwatch() as one:
        subprocess.run(LOOP, check=True)
    with stopwatch() as two:
        for process in [subprocess.Popen(LOOP) for _ in range(2)]:
            process.wait()
    return 2 * one[0] / two[0]


with scratch():
    for name in ("toloveru-rush", "crushgear-dash"):
        goldfish = [*DECKCHECK, "goldfish", DECKS / f"{name}.txt", "--seed", "1", "--bot", "greedy", "--jobs"]
        short, long = (cost([*goldfish, "1", "-n", str(games)]).mb for games in (10_000, 100_000))
        print(f"  {name}: {short:.1f} MB for 10,000 games, {long:.1f} MB for 100,000")
        target(f"{name} memory, 100,000 games / 10,000", long / short, most=1.05)
    match = [
        *DECKCHECK,
        "match",
        DECKS / "toloveru-rush.txt",
        DECKS / "toloveru-tribute.txt",
        "--seed",
        "1",
        "-n",
        "16000",
    ]
    rounds = [
        (loop_gain(), cost([*match, "-j", "1"]).seconds / cost([*match, "-j", "2"]).seconds) for _ in range(3)
    ]
    loop, ours = map(statistics.median, zip(*rounds, strict=True))
    print(f"  speed-up on two cores: plain loop {loop:.2f}, match {ours:.2f}")
    target("speed-up / the loop's", ours / loop, least=0.85)
    target("gain over one core / the loop's", (ours - 1) / (loop - 1), least=0.85)
    for name, foe in (("toloveru-tribute", "toloveru-dokidoki"), ("crushgear-fortress", "crushgear-spin")):
        for label, against in (("goldfish", []), ("against a deck", ["--against", DECKS / f"{foe}.txt"])):
            command = [
                *DECKCHECK,
                "tune",
                DECKS / f"{name}.txt",
                "--seed",
                "1",
                "--out",
                f"{name} {label}",
                *against,
            ]
            target(f"tune {name}, {label}, seconds", cost(command).seconds, most=60)
