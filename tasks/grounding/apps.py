"""Screens of the bundled apps, reached by a few random clicks."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gui_gym.apps import get_device
from gui_gym.core.action import Action, ActionType
from gui_gym.core.free_play import free_play_spec
from gui_gym.envs.android.backend import PhoneBackend
from gui_gym.envs.grounding.labels import Scene, label, text_decoys
from gui_gym.envs.grounding.page import STEP_TIMEOUT, STOCK_WORDS
from gui_gym.envs.grounding.seeds import SHARES
from gui_gym.envs.grounding.studio import Studio
from gui_gym.envs.web.backend import WebBackend

_MOST_CLICKS = 3


@dataclass(frozen=True)
class Apps:
    name: str
    device: str
    backend: Callable[[Studio], PhoneBackend | WebBackend]
    kinds = tuple(SHARES)

    def scene(self, studio: Studio, number: int, attempt: int) -> Scene:
        rng, t = Random(f"{self.name}:{number}:{attempt}"), studio.t
        backend = studio.tool(self.name, lambda: self.backend(studio))
        device = get_device(self.device)
        task = free_play_spec(device.platform, "", device=device.name, start=f"{rng.choice(device.apps)}:/")
        backend.prepare(task, rng.getrandbits(31), t)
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
        scene.decoys += text_decoys([*passed, *(t(word) for word in rng.sample(STOCK_WORDS, 4))])
        return scene


PHONE_APPS = Apps("phone-apps", "phone-v0", lambda studio: PhoneBackend(studio.size, "phone-v0", {}, 0))
WEB_SITES = Apps("web-sites", "sites-v0", lambda studio: WebBackend(studio.size, STEP_TIMEOUT, True))
