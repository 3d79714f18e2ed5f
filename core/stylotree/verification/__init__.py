"""Whether one person wrote two texts: pair models, their training, and likelihood ratios."""
