"""Screens made from a layout: a template in `layouts/`, whose name begins with its device."""

import weakref
from dataclasses import dataclass
from pathlib import Path
from random import Random

from gui_gym.core.letterbox import Size
from gui_gym.envs.grounding.labels import Scene, label
from gui_gym.envs.grounding.seeds import SHARES
from gui_gym.envs.grounding.studio import Studio
from gui_gym.envs.shared.apps.views import source, templates
from gui_gym.envs.shared.browser.shared import BrowserLease
from gui_gym.envs.shared.browser.tab import Viewport, gym_call
from gui_gym.envs.shared.browser.window import Window, WindowOptions
from gui_gym.tasks.grounding.content import Content

FOLDER = Path(__file__).parent

_DEADLINE = 60.0
_PHONE, _LEAST_PHONE_SCALE = (412, 915), 0.75
_LEAST_WIDE = (1280, 720)
# The narrowest and widest layout, in CSS pixels, and the least that it is scaled by.
_WIDTHS = {"web": (1100, 1920, 0.9), "desktop": (1280, 3840, 0.8)}
_ZOOMS = (0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 2.5, 3, 4, 6)
_FONTS = ("Inter", "Roboto", "Liberation Sans")
_SCREENS_PER_COLLECTION = 10


class _Sheet:
    """A browser page that shows one screen after another."""

    def __init__(self) -> None:
        self._lease = BrowserLease()
        self._window = Window(self._lease.connection(), WindowOptions(Viewport(*_LEAST_WIDE)), _DEADLINE)
        self._close_window = weakref.finalize(self, self._window.close)
        self._screens = 0

    def labelled(self, html: str, size: Size) -> Scene:
        self._window.channel.allow(_DEADLINE)
        tab = self._window.tab
        if not self._screens:
            tab.evaluate(source(FOLDER / "page.js"))
            tab.evaluate(gym_call("setUp", source(FOLDER / "style.css")))
        tab.resize(Viewport(*size))
        tab.evaluate(gym_call("draw", html, *size))
        scene = label(tab)
        self._screens += 1
        if self._screens % _SCREENS_PER_COLLECTION == 0:
            tab.post("HeapProfiler.collectGarbage")
        return scene

    def close(self) -> None:
        self._close_window()
        self._lease.release()


@dataclass(frozen=True)
class Layout:
    name: str
    kinds = tuple(SHARES)

    @property
    def device(self) -> str:
        return self.name.partition("-")[0]

    def scene(self, studio: Studio, number: int, attempt: int) -> Scene:
        rng, t = Random(f"{self.name}:{number}:{attempt}"), studio.t
        size, zoom = (
            _phone(studio.size, rng) if self.device == "phone" else _wide(studio.size, rng, self.device)
        )
        content = Content(rng, t)
        look = {
            "hue": rng.randrange(360),
            "radius": rng.choice([0, 3, 6, 10, 16]),
            "font": rng.choice(_FONTS),
        }
        html = (
            templates(FOLDER)
            .get_template("screen.html")
            .render(
                layout=self, c=content, t=t, zoom=zoom, width=size[0] / zoom, height=size[1] / zoom, **look
            )
        )
        scene = studio.tool(_Sheet, _Sheet).labelled(html, size)
        scene.decoys += content.decoys()
        return scene


def _phone(image: Size, rng: Random) -> tuple[Size, float]:
    scale = max(min(image[0] / _PHONE[0], image[1] / _PHONE[1]), _LEAST_PHONE_SCALE)
    size = round(_PHONE[0] * scale), round(_PHONE[1] * scale)
    return size, size[0] / rng.choice([360, 390, 412, 440])


def _wide(image: Size, rng: Random, device: str) -> tuple[Size, float]:
    """It is drawn at the image's own size, unless that is small or of no monitor's shape."""
    width, height = image
    if not 1.2 <= width / height <= 2.5:
        width, height = min(width, round(height * 16 / 9)), min(height, round(width * 9 / 16))
    growth = max(1, _LEAST_WIDE[0] / width, _LEAST_WIDE[1] / height)
    size = round(width * growth), round(height * growth)
    narrowest, widest, least = _WIDTHS[device]
    return size, rng.choice([z for z in _ZOOMS if z >= least and narrowest <= size[0] / z <= widest])
