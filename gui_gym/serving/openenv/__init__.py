"""Envs over OpenEnv's protocol: what `gui-gym serve` runs."""
