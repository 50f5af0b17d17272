"""Tasks at the bank."""
