"""Envs for other processes and for people: remote envs and their host, MCP, and the page to play on."""
