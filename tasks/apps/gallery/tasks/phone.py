"""Tasks in Gallery."""

from gui_gym.tasks.apps.gallery.tasks import phone_across, phone_long, phone_questions, phone_sorting

TASKS = [*phone_sorting.TASKS, *phone_questions.TASKS, *phone_across.TASKS, *phone_long.TASKS]
