"""Pipit Chat, a messenger with groups and polls."""
