"""Calls and voicemail."""

from gui_gym.apps import App
from gui_gym.tasks.apps.dialer.content import populate

DIALER = App(
    "dialer",
    version=1,
    populate=populate,
    parts=["functions", "phone", "skills", "tasks", "hard"],
    requires=["contacts"],
    harmless=[
        "dialer.ongoing",  # a call that was asked for may be left running, or ended
        "dialer.calls[*].seen -> True",
        "dialer.voicemails[*].opened -> True",
        "dialer.blocked[*].number",  # the same number, blocked again in another format
    ],
)
