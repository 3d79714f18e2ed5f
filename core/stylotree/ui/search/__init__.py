"""The widgets of the two searches."""
