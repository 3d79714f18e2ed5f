"""The steps of the casework: all that the pages and the command line call."""
