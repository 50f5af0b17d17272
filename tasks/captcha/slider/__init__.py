"""Drag a slider."""
