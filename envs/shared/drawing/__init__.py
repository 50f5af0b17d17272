"""Draw screens with Pillow, for the envs that need no browser."""
