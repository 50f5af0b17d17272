"""Pages that want text typed or pasted."""

import operator

from gui_gym import Screen, actions
from gui_gym.apps import Moves
from gui_gym.tasks.benchmarks.miniwob.oracles.reading import parts, quoted, texts

_OPERATIONS = {"+": operator.add, "-": operator.sub, "x": operator.mul}


def enter_text(screen: Screen) -> Moves:
    (text,) = quoted(screen)
    yield from _submit(screen, text)


def enter_password(screen: Screen) -> Moves:
    (password,) = quoted(screen)
    for field in screen.find_all(role="textbox"):
        yield actions.click(*field.center)
        yield actions.type(password)
    yield from screen.click("Submit")


def copy_paste(screen: Screen) -> Moves:
    yield from screen.click(css="textarea")
    yield actions.key("ctrl+a")
    yield actions.key("ctrl+c")
    yield from screen.click(css="input")
    yield actions.key("ctrl+v")
    yield from screen.click("Submit")


def read_table(screen: Screen) -> Moves:
    (heading,) = parts(r"value of (.+) into", screen.instruction)
    cells = texts(screen, "td")
    yield from _submit(screen, dict(zip(cells[::2], cells[1::2], strict=True))[heading])


def simple_arithmetic(screen: Screen) -> Moves:
    left, sign, right = parts(r"(\d+) (.) (\d+)", screen.find(css="#math-problem").name)
    yield from _submit(screen, str(_OPERATIONS[sign](int(left), int(right))))


def _submit(screen: Screen, answer: str) -> Moves:
    yield from screen.fill(None, answer)
    yield from screen.click("Submit", role="button")
