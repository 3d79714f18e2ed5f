"""Counts to style scores: the case's own classifier, the shipped embedding and the encoder."""
