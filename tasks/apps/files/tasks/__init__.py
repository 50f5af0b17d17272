"""Tasks in Files. Those that need another app are in `tasks/cross_app/files.py`."""
