"""Tasks in Messages."""
