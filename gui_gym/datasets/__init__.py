"""Data sets from envs and runs: labelled samples, export as chats, and cleaning."""
