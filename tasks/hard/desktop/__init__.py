"""Hard templates on the desktop."""
