"""What is written out: the private results, and the public page."""
