"""Chromium, on a small company's intranet."""

from gui_gym.tasks.real_apps.chromium import bookmarks, downloads, rooms, settings

TASKS = [*bookmarks.TASKS, *settings.TASKS, *rooms.TASKS, *downloads.TASKS]
