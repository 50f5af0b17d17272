"""Read and type."""
