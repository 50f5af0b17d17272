"""Tallybird, a wallet with expenses, budgets and payments."""

from gui_gym.apps import App
from gui_gym.tasks.apps.wallet.content import populate

WALLET = App(
    "wallet",
    version=1,
    populate=populate,
    parts=["functions", "phone", "skills", "tasks", "hard"],
    requires=["contacts", "shop", "travel"],
)
