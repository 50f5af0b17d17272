"""A proactive assistant: it turns notifications into decision cards, and acts after approval."""

from gui_gym.harness.assistant import Harness
from gui_gym.harness.cancelled_flight import CancelledFlight
from gui_gym.harness.playbook import Lookout, Playbook
from gui_gym.harness.records import Affair, Card, Effect, Handover, Notification, Option, Subtask, Topic

__all__ = [
    "Affair",
    "CancelledFlight",
    "Card",
    "Effect",
    "Handover",
    "Harness",
    "Lookout",
    "Notification",
    "Option",
    "Playbook",
    "Subtask",
    "Topic",
]
