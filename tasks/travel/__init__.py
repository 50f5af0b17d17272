"""Farwing, the app for booking flights and hotels."""
