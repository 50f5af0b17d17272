"""Tasks in the wallet."""

from gui_gym.tasks.apps.wallet.tasks import phone_across, phone_expenses, phone_long, phone_payments

TASKS = [*phone_expenses.TASKS, *phone_payments.TASKS, *phone_across.TASKS, *phone_long.TASKS]
