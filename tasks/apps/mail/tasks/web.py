"""Tasks on Postbox."""

from gui_gym.tasks.apps.mail.tasks import web_account as tasks_account
from gui_gym.tasks.apps.mail.tasks import web_filing as tasks_filing
from gui_gym.tasks.apps.mail.tasks import web_writing as tasks_writing

TASKS = [*tasks_filing.TASKS, *tasks_writing.TASKS, *tasks_account.TASKS]
