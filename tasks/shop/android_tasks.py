"""Tasks in Juniper's phone app."""

from gui_gym.tasks.shop import phone_browsing, phone_orders

TASKS = [*phone_browsing.TASKS, *phone_orders.TASKS]
