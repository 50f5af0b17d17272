"""Tasks that cross between Juniper and other apps of the phone."""
