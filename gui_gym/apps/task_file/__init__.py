"""The JSON Lines format of tasks, generated or written by hand."""
