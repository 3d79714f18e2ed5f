"""The case file and its log."""
