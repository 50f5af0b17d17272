"""A Linux desktop with real programs. Tasks import its file models, so this imports nothing."""
