"""Tasks in Settings and the quick settings."""
