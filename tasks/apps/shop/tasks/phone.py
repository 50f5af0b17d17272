"""Tasks in Juniper's phone app."""

from gui_gym.tasks.apps.shop.tasks import phone_across, phone_browsing, phone_errands, phone_orders

TASKS = [*phone_browsing.TASKS, *phone_orders.TASKS, *phone_across.TASKS, *phone_errands.TASKS]
