"""`deck build` from the whole practice set, against the sample decks. Usage: building.py [SEED...]"""

import json
import sys

from harness import DECKCHECK, DECKS, cost, output, sample_decks, scratch, target

_GAMES = 600  # against each sample, with a seed that the build never saw


def main(seeds: list[int]) -> None:
    for game, decks in sample_decks().items():
        samples = [DECKS / f"{name}.txt" for name in decks]
        for seed in seeds:
            options = ["--game", game, "--seed", str(seed), "--jobs", "2", "--out", "built.txt", "--force"]
            seconds = cost([*DECKCHECK, "deck", "build", *options, "--against", *samples], [0]).seconds
            matches = [
                output("match", "built.txt", sample, "-n", str(_GAMES), "--seed", str(seed + 1000), "--json")
                for sample in samples
            ]
            rates = [100 * json.loads(match)["win_rate"] for match in matches]
            print(f"  {game}, seed {seed}: " + ", ".join(map("{} {:.1f}%".format, decks, rates)))
            target(f"{game}, seconds on two cores", seconds, most=120)
            target(f"{game}, % taken from the samples", sum(rates) / len(rates), least=60)


if __name__ == "__main__":
    with scratch():
        main(list(map(int, sys.argv[1:])) or [11])
