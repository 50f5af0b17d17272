"""The kit for apps, their skills and their tasks. docs/writing-apps.md builds one, step by step."""

from gui_gym.apps.app import App, AppError
from gui_gym.apps.authoring import Moves, question, same_text
from gui_gym.apps.binding import dictated, telling, typed, written
from gui_gym.apps.devices import Device, get_app, get_device, register_app
from gui_gym.apps.faces import Notice, PhoneFace, SiteFace, Stored, View
from gui_gym.apps.functions import Refused, require
from gui_gym.apps.skills import Skill, Story, ignored, skill, wish
from gui_gym.apps.steps import (
    Step,
    answer,
    ask,
    by_hand,
    do,
    hinted,
    look,
    meanwhile,
    on_the_way,
    refused,
    step,
)
from gui_gym.apps.system import SYSTEM
from gui_gym.apps.tasks import impossible_twin, task
from gui_gym.apps.values import Drawn, Kind, Option, Words
from gui_gym.apps.world import World, added, new_id
from gui_gym.core.changes import stamp_of
from gui_gym.core.task import Params
from gui_gym.core.translations import _
from gui_gym.text.dates import Day

__all__ = [
    "SYSTEM",
    "App",
    "AppError",
    "Day",
    "Device",
    "Drawn",
    "Kind",
    "Moves",
    "Notice",
    "Option",
    "Params",
    "PhoneFace",
    "Refused",
    "SiteFace",
    "Skill",
    "Step",
    "Stored",
    "Story",
    "View",
    "Words",
    "World",
    "_",
    "added",
    "answer",
    "ask",
    "by_hand",
    "dictated",
    "do",
    "get_app",
    "get_device",
    "hinted",
    "ignored",
    "impossible_twin",
    "look",
    "meanwhile",
    "new_id",
    "on_the_way",
    "question",
    "refused",
    "register_app",
    "require",
    "same_text",
    "skill",
    "stamp_of",
    "step",
    "task",
    "telling",
    "typed",
    "wish",
    "written",
]
