"""Tasks and stories that need several apps."""
