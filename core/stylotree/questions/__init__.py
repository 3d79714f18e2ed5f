"""What an analyst can ask. Each question turns ratios into one result."""
