"""Tasks on Farwing."""

from gui_gym.tasks.apps.travel.tasks import web_account as tasks_account
from gui_gym.tasks.apps.travel.tasks import web_called_off as tasks_called_off
from gui_gym.tasks.apps.travel.tasks import web_flights as tasks_flights
from gui_gym.tasks.apps.travel.tasks import web_hotels as tasks_hotels
from gui_gym.tasks.apps.travel.tasks import web_questions as tasks_questions
from gui_gym.tasks.apps.travel.tasks import web_trips as tasks_trips

TASKS = [
    task
    for module in (tasks_questions, tasks_account, tasks_trips, tasks_called_off, tasks_flights, tasks_hotels)
    for task in module.TASKS
]
