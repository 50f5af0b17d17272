"""Tasks on Juniper, on the phone and on the web."""
