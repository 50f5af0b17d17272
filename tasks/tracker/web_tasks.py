"""Tasks on Tasklane."""

from gui_gym.tasks.tracker import tasks_issues, tasks_mail, tasks_planning, tasks_questions, tasks_reports

TASKS = [
    *tasks_issues.TASKS,
    *tasks_planning.TASKS,
    *tasks_questions.TASKS,
    *tasks_mail.TASKS,
    *tasks_reports.TASKS,
]
