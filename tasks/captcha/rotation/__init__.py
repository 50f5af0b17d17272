"""Turn something."""
