"""Serve an env to a client of the Model Context Protocol."""
