"""Tallybird, a wallet with expenses, budgets and payments."""
