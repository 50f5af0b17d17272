"""Published benchmarks as envs. `gui_gym.benchmarks` has the public names."""
