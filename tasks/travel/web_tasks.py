"""Tasks on Farwing."""

from gui_gym.tasks.travel import (
    tasks_account,
    tasks_called_off,
    tasks_flights,
    tasks_hotels,
    tasks_questions,
    tasks_trips,
)

TASKS = [
    task
    for module in (tasks_questions, tasks_account, tasks_trips, tasks_called_off, tasks_flights, tasks_hotels)
    for task in module.TASKS
]
