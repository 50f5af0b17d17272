"""Tasks on Posy."""
