"""Select tiles."""
