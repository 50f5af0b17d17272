"""Tasks in Inkscape."""

from gui_gym.tasks.real_apps.inkscape import fair, flyer, logos

TASKS = [task for module in (flyer, fair, logos) for task in module.TASKS]
