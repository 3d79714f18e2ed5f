"""The Verification page."""
