"""Tasks in Larkline."""
