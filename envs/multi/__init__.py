"""GUI/Multi-v0 and `parallel_env`: a phone, a browser and a desktop in one world."""
