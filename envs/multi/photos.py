"""The phone's photos are drawings. Another device needs them as files."""

import contextlib
import io
import json
from functools import lru_cache

from PIL import Image

from gui_gym.core.letterbox import Size
from gui_gym.envs.android.display import DEADLINE
from gui_gym.envs.shared.browser.screenshots import decode_screenshot
from gui_gym.envs.shared.browser.shared import BrowserLease
from gui_gym.envs.shared.browser.tab import Viewport
from gui_gym.envs.shared.browser.window import Window, WindowOptions

_STYLE = "margin: 0; height: 100vh; font-family: Roboto, 'Noto Sans CJK SC', sans-serif"


@lru_cache(maxsize=256)
def image_of(html: str, size: Size, image_format: str) -> bytes:
    with contextlib.ExitStack() as ending:
        ending.callback((lease := BrowserLease()).release)
        window = Window(lease.connection(), WindowOptions(Viewport(*size)), DEADLINE)
        ending.callback(window.close)
        window.channel.allow(DEADLINE)
        tab = window.tab
        tab.evaluate(
            f"document.body.style = {json.dumps(_STYLE)}; document.body.innerHTML = {json.dumps(html)}"
        )
        frame = decode_screenshot(tab.finish(tab.start_screenshot()))
    Image.fromarray(frame).save(saved := io.BytesIO(), image_format, quality=90)
    return saved.getvalue()
