"""A platform's apps with their skills and stories, found in the apps' folders."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.core.apps import Function, build_world, call_function
from gui_gym.core.task import DEFAULT_CLOCK
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.launcher import HOME
from gui_gym.envs.android.phone import Phone
from gui_gym.envs.android.session import Session
from gui_gym.tasks import stories
from gui_gym.tasks.bundled import exports
from gui_gym.tasks.generated.skill import Skill, Story

PLATFORMS = ("android", "web")


@dataclass(frozen=True, eq=False)
class Repertoire:
    """`harmless` is what any of its tasks may change, such as whether a mail has been read."""

    platform: str
    apps: list[Any]
    functions: Mapping[str, Function]
    harmless: tuple[str, ...]
    skills: Mapping[str, Skill]
    stories: Mapping[str, Callable[..., Story]]

    def world(self, seed: int, t: Locale) -> World:
        """As an env builds it, with no browser."""
        if self.platform == "android":
            return boot(self.apps, seed, t).world
        return build_world([site.app for site in self.apps], seed, t, DEFAULT_CLOCK)

    def call(self, world: World, function: Function, arguments: Mapping[str, Any]) -> None:
        if self.platform == "android":  # where an app may lack the network
            Phone({app.name: app for app in (HOME, *self.apps)}, Session(world, 0)).call(function, arguments)
        else:
            call_function(function, world, arguments)


@cache
def repertoire(platform: str) -> Repertoire:
    if platform == "android":
        apps = exports("android", "ANDROID")
        owners, harmless = [HOME, *apps], [app.harmless for app in (HOME, *apps)]
    else:
        owners = apps = exports("site", "SITE")
        harmless = exports("web_skills", "HARMLESS")
    files = sorted(Path(stories.__file__).parent.glob(f"{platform}_*.py"))
    return Repertoire(
        platform,
        apps,
        {function.name: function for owner in owners for function in owner.app.functions.values()},
        tuple(pattern for patterns in harmless for pattern in patterns),
        {skill.name: skill for skills in exports(f"{platform}_skills", "SKILLS") for skill in skills},
        {
            path.stem.partition("_")[2]: import_module(f"{stories.__name__}.{path.stem}").story
            for path in files
        },
    )
