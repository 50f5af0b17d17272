"""Tasks in Kestrel Rail. All are for testing."""
