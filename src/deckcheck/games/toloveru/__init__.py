"""The ToLOVEる engine. `Playmat`, `Effects` and `Rules` build on each other, one job each."""
