"""Tools for those who write tasks: proofs, generation, the catalog and diagnosis."""
