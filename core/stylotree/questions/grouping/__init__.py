"""How many people wrote these texts, and which go together."""
