"""What a customer can do at the bank."""
