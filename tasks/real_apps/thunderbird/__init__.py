"""Thunderbird, with a buyer's mail and contacts."""

from gui_gym.tasks.real_apps.thunderbird import contacts, filing, invoices

TASKS = [*filing.TASKS, *invoices.TASKS, *contacts.TASKS]
