"""Stylotree's version. Results computed by another are stale."""

from importlib.metadata import version

VERSION = version("stylotree")
