"""The Evidence page: adding texts, correcting them, and the settings."""
