"""Wallet tasks that begin or end in another app."""
