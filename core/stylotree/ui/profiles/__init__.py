"""The Style profiles page."""
