"""From the lines that were read to cards, problems and a report."""
