"""Trace a path."""
