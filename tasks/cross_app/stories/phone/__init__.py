"""Stories for the phone."""
