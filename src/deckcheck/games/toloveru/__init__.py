"""The ToLOVEる engine. `Table`, `Effects` and `Rules` build on each other, one job each."""
