"""Tasks that take Farwing and another app of the phone."""
