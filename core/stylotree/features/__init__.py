"""Trees to counts, and a feature back to its occurrences."""
