"""Tasks in Farwing on the phone."""

from gui_gym.tasks.travel import phone_asking, phone_questions, phone_trips

TASKS = [*phone_trips.TASKS, *phone_questions.TASKS, *phone_asking.TASKS]
