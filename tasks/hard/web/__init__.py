"""Hard templates on the sites."""
