"""Juniper, the online shop."""
