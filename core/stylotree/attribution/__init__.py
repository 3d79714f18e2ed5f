"""Which candidate a text resembles: the model, its validation, verdicts and explanations."""
