"""The linear classifier that is fitted to each case's known texts."""
