"""Score an agent: what `gui-gym eval` runs."""
