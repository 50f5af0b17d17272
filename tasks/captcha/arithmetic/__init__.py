"""Work out a number."""
