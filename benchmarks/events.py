"""`event` on a form's CSV, with a typo in every tenth list."""

import csv
import random

from harness import DECKCHECK, DECKS, scratch, side_by_side, target
from lists import toloveru_list

with scratch():
    rng = random.Random(1)
    for players in (1000, 10_000):
        with open(f"{players}.csv", "w", encoding="utf-8", newline="") as file:
            form = csv.writer(file)
            form.writerow(["タイムスタンプ", "メールアドレス", "プレイヤー名", "デッキリスト"])
            for n in range(players):
                time = f"2026/11/26 {1 + n % 11}:{n % 60:02}:00 午後 GMT+9"
                form.writerow(
                    [time, f"sample{n}@example.com", f"Sample {n}", toloveru_list(rng, typo=n % 10 == 0)]
                )
    costs = side_by_side(
        {
            "one validate": [*DECKCHECK, "validate", DECKS / "toloveru-rush.txt"],
            "1,000 players": [*DECKCHECK, "event", "1000.csv"],
            "10,000 players": [*DECKCHECK, "event", "10000.csv"],
            "1,000 players, --out": [*DECKCHECK, "event", "1000.csv", "--out", "small"],
            "10,000 players, --out": [*DECKCHECK, "event", "10000.csv", "--out", "large"],
        },
        rounds=3,
    )
    for option in ("", ", --out"):
        small, large = costs[f"1,000 players{option}"], costs[f"10,000 players{option}"]
        target(f"1,000 players{option} / one validate", small.seconds / costs["one validate"].seconds, most=5)
        target(f"10,000 players{option} / 1,000", large.seconds / small.seconds, most=11)
        target(f"10,000 players{option}, MB", large.mb, most=300)
