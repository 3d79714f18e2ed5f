"""The Grouping page's parts."""
