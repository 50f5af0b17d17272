"""Tasks on Juniper."""

from gui_gym.tasks.shop import tasks_addresses, tasks_browsing, tasks_orders, tasks_with_mail

TASKS = [*tasks_browsing.TASKS, *tasks_orders.TASKS, *tasks_addresses.TASKS, *tasks_with_mail.TASKS]
