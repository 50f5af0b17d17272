"""Trajectories as chats to train on: what `gui-gym export` runs."""
