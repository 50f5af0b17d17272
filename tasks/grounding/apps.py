"""Screens of the bundled apps, reached by a few random clicks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from gui_gym.core.action import Action, ActionType
from gui_gym.core.task import TaskSpec
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.grounding.labels import Scene, label, text_decoys
from gui_gym.envs.grounding.page import STEP_TIMEOUT, STOCK_WORDS
from gui_gym.envs.grounding.seeds import SHARES
from gui_gym.envs.grounding.studio import Studio
from gui_gym.envs.web.backend import WebBackend
from gui_gym.tasks import android, web

_MOST_CLICKS = 3


@dataclass(frozen=True)
class Apps:
    name: str
    tasks: Callable[[], Sequence[object]]
    backend: Callable[[Studio], PhoneBackend | WebBackend]
    kinds = tuple(SHARES)

    def scene(self, studio: Studio, number: int, attempt: int) -> Scene:
        rng, t = Random(f"{self.name}:{number}:{attempt}"), studio.t
        backend = studio.tool(self.name, lambda: self.backend(studio))
        task = next(task for task in self.tasks() if isinstance(task, TaskSpec))
        backend.prepare(replace(task, start=f"{rng.choice(task.apps).app.name}:/"), rng.getrandbits(31), t)
        backend.show({})
        backend.observe()
        passed: list[str] = []
        for _ in range(rng.randint(0, _MOST_CLICKS)):
            elements = backend.elements()
            passed += [
                element.name for element in elements if element.role == "text" and len(element.name) < 40
            ]
            if controls := [e for e in elements if e.interactive and e.role in ("button", "link", "tab")]:
                backend.act(Action(ActionType.CLICK, rng.choice(controls).center))
                backend.observe()
        backend.events.clear()
        with backend.page() as tab:
            scene = label(tab)
        scene.decoys += text_decoys([*passed, *(t(*word) for word in rng.sample(STOCK_WORDS, 4))])
        return scene


PHONE_APPS = Apps("phone-apps", android.load, lambda studio: PhoneBackend(studio.size, (), {}, 0))
WEB_SITES = Apps("web-sites", web.load, lambda studio: WebBackend(studio.size, STEP_TIMEOUT, True))
