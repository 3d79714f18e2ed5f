"""Grids of features and classifiers, as in the mixed sn-gram paper, with baselines."""
