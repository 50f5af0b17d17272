"""Stories for the sites."""
