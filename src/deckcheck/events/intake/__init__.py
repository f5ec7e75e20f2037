"""What came in: the lists from every source, the roster and the standings."""
