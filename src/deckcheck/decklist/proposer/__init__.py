"""Rewrites what the grammar refuses as clean lines. It may guess, since the grammar reads them and a person confirms.

`passages` picks the lines, `tokens` cuts them up, and `sentences` finds each spot where a card may be meant, with its
count and label. `choosing` weighs the `clues` for each spot, `changes` applies later corrections, and `readings` writes
the result.
"""
