"""Tasks in Wayfinch."""
