"""Platforms: one subpackage each, and the parts that they share."""
