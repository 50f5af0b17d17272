"""Puzzles that take reasoning, and that have one solution."""
