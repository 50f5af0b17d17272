"""What generated tasks may ask of Settings and of the quick settings."""
