"""Tasks in Tasklane."""
