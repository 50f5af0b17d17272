"""Tasks in Pipit Chat."""
