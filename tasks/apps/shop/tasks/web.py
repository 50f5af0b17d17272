"""Tasks on Juniper."""

from gui_gym.tasks.apps.shop.tasks import web_addresses as tasks_addresses
from gui_gym.tasks.apps.shop.tasks import web_browsing as tasks_browsing
from gui_gym.tasks.apps.shop.tasks import web_orders as tasks_orders
from gui_gym.tasks.apps.shop.tasks import web_with_mail as tasks_with_mail

TASKS = [*tasks_browsing.TASKS, *tasks_orders.TASKS, *tasks_addresses.TASKS, *tasks_with_mail.TASKS]
