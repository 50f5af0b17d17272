"""Chromium, driven over its DevTools pipe. Shared by the platforms that draw in a browser."""
