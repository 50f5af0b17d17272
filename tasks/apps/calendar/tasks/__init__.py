"""Tasks in Calendar."""
