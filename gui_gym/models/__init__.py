"""Ask a model: behind an endpoint, or in this process."""
