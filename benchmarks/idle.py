"""The CPU that an env uses between steps, on pages that never stop moving."""

import base64
import io
import time

import gymnasium as gym
from measure import conclude, served, total
from PIL import Image

from gui_gym import actions

SECONDS = 3


def gif() -> str:
    first, *others = (Image.new("RGB", (200, 200), colour) for colour in ("red", "green", "blue"))
    first.save(file := io.BytesIO(), "GIF", save_all=True, append_images=others, duration=20, loop=0)
    return base64.b64encode(file.getvalue()).decode()


PAGES = {
    "still": "<p>Hello",
    "caret": "<input autofocus style='width: 100vw; height: 100vh'>",
    "spinner": "<style>@keyframes s { to { rotate: 1turn } }</style><p style='animation: s 1s infinite'>Hi",
    "canvas-loop": "<canvas id=c></canvas><script>(function draw(t) { c.width = 300; "
    "c.getContext('2d').fillRect(t % 300, 0, 9, 9); requestAnimationFrame(draw) })(0)</script>",
    "interval": "<p id=p></p><script>setInterval(() => (p.textContent = Date.now()), 5)</script>",
    "gif": f"<img src='data:image/gif;base64,{gif()}'>",
    "svg": "<svg><circle r=40><animate attributeName=cx to=200 dur=1s repeatCount=indefinite /></svg>",
    "marquee": "<marquee>News</marquee>",
    "progress-bar": "<progress></progress>",
}


def cpu_seconds() -> float:
    return total(lambda process: sum(process.cpu_times()[:2]))


def main() -> None:
    shares = []
    with served(PAGES) as url:
        for name in PAGES:
            with gym.make("GUI/Web-v0", url=f"{url}/{name}") as env:
                env.reset(seed=0)
                env.step(actions.click(0.5, 0.5))
                time.sleep(2)  # the browser is still starting up
                before = cpu_seconds()
                time.sleep(SECONDS)
                shares.append((cpu_seconds() - before) / SECONDS)
            print(f"  {name}: {shares[-1]:.1%} of a core")
    conclude("at most 3% of a core on every page", max(shares) <= 0.03)


if __name__ == "__main__":
    main()
