"""One-step pointing: label a screen, ask for one target on it, and judge a click."""
