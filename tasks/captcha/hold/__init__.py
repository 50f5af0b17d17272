"""Press and hold."""
