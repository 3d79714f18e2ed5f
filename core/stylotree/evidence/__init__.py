"""Files to documents: readers, the canonical text and intake checks."""
