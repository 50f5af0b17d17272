"""Tasks across programs, of which at least one is GIMP or Inkscape."""

from gui_gym.tasks.real_apps.graphics import bar_chart, matted_photo, slide_logo, watermark

TASKS = [task for module in (bar_chart, matted_photo, slide_logo, watermark) for task in module.TASKS]
