"""Tasks in Munchlane."""
