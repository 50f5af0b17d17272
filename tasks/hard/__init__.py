"""Templates that are made for the hard world. Each module is a family, whose templates share a split."""
