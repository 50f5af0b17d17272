"""`LocalServer`, which makes a task's service of a command and a data folder."""
