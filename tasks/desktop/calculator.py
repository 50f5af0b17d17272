"""The calculator."""

from random import Random
from typing import Any

from gui_gym import actions
from gui_gym.apps import Moves, _, question
from gui_gym.envs.desktop.screen import DesktopScreen
from gui_gym.tasks.desktop.authoring import CALCULATOR, desktop_task
from gui_gym.tasks.desktop.checks import answer_is_number


def a_purchase(rng: Random) -> dict[str, Any]:
    count, price, shipping = rng.randint(137, 989), rng.randint(1013, 9987), rng.randint(111, 999)
    return {"count": count, "price": price, "shipping": shipping, "answer": count * price + shipping}


def calculate(screen: DesktopScreen, count: int, price: int, shipping: int) -> Moves:
    for button in f"{count}*{price}+{shipping}=":
        yield from screen.click(button, role="button")
    yield actions.done(screen.find(role="textbox").value)


TASKS = [
    desktop_task(
        "calculator/purchase",
        question(
            _(
                "We buy {count} units at {price} each, and pay {shipping} for shipping. "
                "What does that come to?"
            ),
            _("the amount"),
        ),
        files=[],
        needs=[CALCULATOR],
        start="calculator",
        params=a_purchase,
        checkpoints=[answer_is_number],
        oracle=calculate,
        max_steps=25,
        tags=["easy", "question"],
    )
]
