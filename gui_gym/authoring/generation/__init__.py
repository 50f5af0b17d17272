"""Make tasks from the apps' functions, and aim them at failures. See docs/generation.md."""
