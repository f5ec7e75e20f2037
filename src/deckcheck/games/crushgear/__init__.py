"""The Crush Gear engine. `Arena`, `Effects` and `Rules` build on each other, one job each."""
