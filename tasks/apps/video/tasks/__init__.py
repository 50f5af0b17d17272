"""Tasks on Zoop."""
