"""Click in order."""
