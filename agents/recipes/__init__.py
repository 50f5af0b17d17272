"""A recipe is a module with a `Config` and `train(config)`. `gui-gym train` finds it by its name."""
