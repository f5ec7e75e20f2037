"""Many lists, one report: where they come from, whose counts, and what is written out."""
