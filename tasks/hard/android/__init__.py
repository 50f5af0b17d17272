"""Hard templates on the phone."""
