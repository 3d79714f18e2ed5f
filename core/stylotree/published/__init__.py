"""The two published methods as their authors describe them, and the experiments that vary them."""
