"""Drive an env by hand, from a page in the user's browser."""
