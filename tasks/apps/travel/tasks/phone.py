"""Tasks in Farwing on the phone."""

from gui_gym.tasks.apps.travel.tasks import (
    phone_asking,
    phone_booking,
    phone_passing_on,
    phone_questions,
    phone_travellers,
    phone_trips,
)

TASKS = [
    task
    for module in (
        phone_trips,
        phone_questions,
        phone_asking,
        phone_passing_on,
        phone_travellers,
        phone_booking,
    )
    for task in module.TASKS
]
