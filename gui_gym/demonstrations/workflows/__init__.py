"""Demonstrations as subtasks that guide an agent. See docs/demonstrations.md."""
