"""Long tasks. Their rules are in a brief, such as a mail, which is put together from jobs."""
