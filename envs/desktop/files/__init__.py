"""Files as what they mean: the models that tasks write and checkpoints read, and their formats."""
