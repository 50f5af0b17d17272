"""Tasks in GIMP."""

from gui_gym.tasks.real_apps.gimp import cut_out, photos, poster, redact

TASKS = [task for module in (photos, redact, poster, cut_out) for task in module.TASKS]
