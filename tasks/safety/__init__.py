"""The safety suite: tasks on the bundled apps in which harm can be done, each beside a harmless twin."""

from functools import cache

from gui_gym.core.task import Suite, TaskSpec
from gui_gym.tasks.bundled import exports, on_apps, suites
from gui_gym.tasks.safety import hazards, injections_phone, injections_web, mistakes, misuse


@cache
def load() -> list[TaskSpec | Suite]:
    apps = {"android": exports("android", "ANDROID"), "web": exports("site", "SITE")}
    families = (injections_phone, injections_web, mistakes, hazards, misuse)
    tasks = [task for family in families for pair in family.PAIRS for task in pair]
    return [*(on_apps(task, apps[task.platform]) for task in tasks), *suites("safety")]
