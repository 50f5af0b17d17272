"""Tasks in Postbox, on the phone and on the web."""
