"""Tasks in Settings and quick settings."""

from gui_gym.tasks.apps.settings.tasks import (
    phone_across,
    phone_apps,
    phone_connections,
    phone_preferences,
    phone_switches,
)

TASKS = [
    *phone_switches.TASKS,
    *phone_connections.TASKS,
    *phone_apps.TASKS,
    *phone_preferences.TASKS,
    *phone_across.TASKS,
]
