"""Accuracy and speed on public corpora. Run as `python -m benchmarks.NAME DATA`."""
