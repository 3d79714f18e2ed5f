"""The intake checks that compare texts: copies, shared wording, language and size."""
