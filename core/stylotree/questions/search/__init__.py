"""Who in a collection writes like a text, and which of its accounts are one person."""
