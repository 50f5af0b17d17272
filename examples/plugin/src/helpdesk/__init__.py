"""A help desk app (server.py), wrapped as a service (service.py), with tasks on it (tasks.py)."""
