"""The memory (PSS) of each further phone, with 64 of them in use."""

from memory import compare

if __name__ == "__main__":
    compare("GUI/Android-v0", envs=64, steps=100)
