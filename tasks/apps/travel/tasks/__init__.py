"""Tasks in Farwing, on the phone and on the web."""
