"""Fitting and testing the model. Casework never imports this package."""
