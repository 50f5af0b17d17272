"""Swap tiles."""
