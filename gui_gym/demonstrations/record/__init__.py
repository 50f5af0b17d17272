"""Record a person on their own desktop: what `gui-gym record` runs. See docs/demonstrations.md."""
