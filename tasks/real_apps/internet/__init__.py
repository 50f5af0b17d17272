"""Work that takes Chromium or Thunderbird together with another program."""

from gui_gym.tasks.real_apps.internet import documents, errands

TASKS = [*errands.TASKS, *documents.TASKS]
