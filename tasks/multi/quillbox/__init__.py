"""Quillbox: a folder that all devices share, and its site."""
