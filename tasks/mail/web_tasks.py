"""Tasks on Postbox."""

from gui_gym.tasks.mail import tasks_account, tasks_filing, tasks_writing

TASKS = [*tasks_filing.TASKS, *tasks_writing.TASKS, *tasks_account.TASKS]
