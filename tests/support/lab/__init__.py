"""An app with one of each of the phone's parts, for testing the phone itself."""

import datetime
from dataclasses import dataclass, field

from gui_gym import TaskSpec
from gui_gym.apps import App, Notice, PhoneFace, View, World, register_app, require


@dataclass
class Lab:
    saved: dict = field(default_factory=dict)
    rows: list = field(default_factory=lambda: [f"Row {number}" for number in range(60)])


LAB = App("lab", version=1, populate=lambda rng, t, now: Lab())


@LAB.function
def save(
    world: World,
    name: str = "",
    story: str = "",
    day: datetime.date | None = None,
    time: datetime.time | None = None,
    size: str = "",
    level: int = 0,
) -> None:
    """Keep what the form holds."""
    require(name != "nobody", "Not that name.")
    world.lab.saved = {"name": name, "story": story, "day": day, "time": time, "size": size, "level": level}


@LAB.function
def remove(world: World, row: str) -> None:
    """Remove a row."""
    world.lab.rows.remove(row)


def notices(world):
    return [Notice(name, f"Result {name}", "It is ready", world.now, "/rows") for name in "AB"]


PHONE = PhoneFace(
    LAB,
    "Lab",
    "flask-conical",
    hue=150,
    online=True,
    permissions={"camera": None},
    notices=notices,
    receives=["text"],
)


@PHONE.page("/")
@PHONE.page("/share")
def form_page(world: World, text: str = "") -> View:
    return View("form.html", text=text)


@PHONE.page("/rows")
def rows_page(world: World) -> View:
    return View("rows.html")


register_app(LAB)
PLAY = TaskSpec(
    "android/lab/play",
    "Play.",
    checkpoints=[lambda evidence: evidence.state.lab.saved.get("name") == "goal"],
    device="phone-v0+lab",
    channels=["screen", "api"],
    start="lab:/",
    max_steps=200,
)
