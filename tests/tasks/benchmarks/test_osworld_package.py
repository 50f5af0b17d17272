"""Tasks of our own, judged by the real `desktop_env`.

OSWORLD_PYTHON names an interpreter that has the desktop-env package, its libraries and pyautogui.
"""

import os

import openpyxl
import pytest

from gui_gym import actions
from gui_gym.benchmarks import load_benchmark
from support.osworld_checkout import NOTE, Player, checkout, rule, shell, step, task

PYTHON = os.environ.get("OSWORLD_PYTHON")
pytestmark = pytest.mark.skipif(not PYTHON, reason="OSWORLD_PYTHON is not set")

BOOK, PAGE = "/home/user/book.xlsx", "file:///home/user/a.html"
CAT = {"type": "vm_command_line", "command": ["cat", NOTE]}
SAVE = step("execute", command=["python", "-c", "import pyautogui; pyautogui.hotkey('ctrl', 's')"])


def with_evaluator(content, **fields):
    return {**content, "evaluator": {**content["evaluator"], **fields}}


EITHER = task(func=["exact_match"] * 2, result=[CAT, CAT], expected=[rule({"expected": x}) for x in "ab"])
SHEET = task(
    step("upload_file", files=[{"local_path": "book.xlsx", "path": BOOK}]),
    step("open", path=BOOK),
    postconfig=[step("activate_window", window_name="book.xlsx - LibreOffice Calc", strict=True), SAVE],
    func="compare_table",
    result={"type": "vm_file", "path": BOOK, "dest": "book.xlsx"},
    expected={"type": "cloud_file", "path": "http://127.0.0.1:1/gold", "dest": "gold.xlsx"},
)
TASKS = {
    "or": with_evaluator(EITHER, conj="or"),
    "and": EITHER,
    "sheet": with_evaluator(
        SHEET, options={"rules": [{"type": "sheet_data", "sheet_idx0": 0, "sheet_idx1": "EI0"}]}
    ),
    "tabs": task(
        shell("echo a > a.html"),
        step("launch", command=["google-chrome", "--remote-debugging-port=1337"]),
        step("launch", command=["socat", "tcp-listen:9222,fork", "tcp:localhost:1337"]),
        step("chrome_open_tabs", urls_to_open=[PAGE]),
        func=["is_expected_tabs", "is_expected_active_tab"],
        result=[{"type": "open_tabs_info"}, {"type": "active_tab_info", "goto_prefix": "file://"}],
        expected=[rule({"type": "url", "urls": [PAGE]}), rule({"type": "url", "url": PAGE})],
    ),
}


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    root = tmp_path_factory.mktemp("osworld")
    checkout(root, "examples", {"test_all": {f"os/{name}": each for name, each in TASKS.items()}})
    (root / "desktop_env").rename(root / "unused")
    (root / "cache/sheet").mkdir(parents=True)
    for name, value in (("book.xlsx", "old"), ("cache/sheet/gold.xlsx", "new")):
        book = openpyxl.Workbook()
        book.active["A1"], book.active["A2"] = value, 1
        book.save(root / name)
    player = Player(load_benchmark("osworld", root, python=PYTHON))
    yield player
    player.env.close()


def test_conj(player):
    assert player.start("or").note("b").verdict() == ("success", 1)
    assert player.start("and").note("a").verdict() == ("false_claim", 0)


def test_a_sheet_is_saved_by_postconfig_and_compared_with_its_gold_file(player):
    assert player.start("sheet").do(actions.type("new\n")).verdict() == ("success", 1)
    assert player.start("sheet").do(actions.type("now\n")).verdict() == ("false_claim", 0)


def test_their_playwright_reaches_chrome(player):
    assert player.start("tabs").verdict() == ("success", 1)
