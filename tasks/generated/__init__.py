"""Tasks that are data: steps over the bundled apps' skills. See docs/generation.md."""
