"""An env in another process: its messages, its two ends, and the ways between them."""
