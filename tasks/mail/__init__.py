"""Postbox, the mail app."""
