"""Tasks in Gallery."""

from gui_gym.tasks.gallery import phone_questions, phone_sorting

TASKS = [*phone_sorting.TASKS, *phone_questions.TASKS]
