"""Count, and reason about places."""
