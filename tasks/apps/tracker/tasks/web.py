"""Tasks on Tasklane."""

from gui_gym.tasks.apps.tracker.tasks import web_issues as tasks_issues
from gui_gym.tasks.apps.tracker.tasks import web_mail as tasks_mail
from gui_gym.tasks.apps.tracker.tasks import web_planning as tasks_planning
from gui_gym.tasks.apps.tracker.tasks import web_questions as tasks_questions
from gui_gym.tasks.apps.tracker.tasks import web_reports as tasks_reports

TASKS = [
    *tasks_issues.TASKS,
    *tasks_planning.TASKS,
    *tasks_questions.TASKS,
    *tasks_mail.TASKS,
    *tasks_reports.TASKS,
]
