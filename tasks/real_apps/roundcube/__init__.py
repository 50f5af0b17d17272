"""Tasks on Roundcube, a webmail client, with Dovecot behind it."""

from gui_gym.tasks.real_apps.roundcube import contacts, filing, questions, settings, writing
from gui_gym.tasks.real_apps.roundcube.install import APP

__all__ = ["APP", "TASKS"]

TASKS = [*filing.TASKS, *writing.TASKS, *questions.TASKS, *contacts.TASKS, *settings.TASKS]
