"""Did someone else take over? Changes of hand along one text."""
