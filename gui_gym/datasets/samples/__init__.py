"""Write the samples of the synthetic envs as data sets."""
