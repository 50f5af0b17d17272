"""Tasks for stock Android on a real device. See docs/real-android.md."""

from gui_gym import TaskSpec


def load() -> list[TaskSpec]:
    from gui_gym.tasks.adb import calendar, contacts, files, settings

    return [*settings.TASKS, *contacts.TASKS, *calendar.TASKS, *files.TASKS]
