import pickle

import pytest

from gui_gym import SnapshotError, actions
from support.driver import Driver, same_pixels
from support.lamps import make_lamps, toggle
from support.processes import python
from support.sweeps import in_turn


def solution_of(driver):
    moves = []
    for action in driver.gui.oracle():
        moves.append(action)
        driver.do(action)
    return moves


@pytest.mark.parametrize(
    "task", in_turn(["web/mail/compose", "web/mail/auto-reply", "web/miniwob/click-checkboxes"], 3)
)
def test_a_snapshot_at_any_step_shows_the_same_and_ends_the_same(make, task):
    original, clone = Driver(make(task=task)), Driver(make())
    moves = solution_of(original.reset(2))
    original.reset(2)
    for index, action in enumerate(moves):
        observation, info = clone.gui.restore(original.gui.snapshot())
        assert same_pixels(observation, original.observation), f"before step {index}"
        assert info["progress"] == original.info["progress"]
        assert clone.do(*moves[index:]).reward == 1
        original.do(action)
    assert original.reward == 1


def test_a_snapshot_restores_in_another_process(make, tmp_path):
    driver = Driver(make(task="web/mail/compose", locale="zh"))
    moves = solution_of(driver.reset(4))
    snapshot = driver.reset(4).do(*moves[:4]).gui.snapshot()
    (tmp_path / "job").write_bytes(pickle.dumps((snapshot, moves[4:])))
    script = """
        import pickle, gymnasium as gym, gui_gym
        snapshot, moves = pickle.load(open("job", "rb"))
        env = gym.make("GUI/Web-v0", locale="zh")
        env.unwrapped.restore(snapshot)
        print([env.step(move)[1] for move in moves][-1])
    """
    assert python(script, cwd=tmp_path) == "1.0\n"


def test_a_page_is_restored_by_replay(page):
    driver = page("<button onclick='this.textContent = Math.random()'>Roll</button>")
    roll = actions.click(*driver.at("Roll"))
    snapshot, names = driver.do(roll).gui.snapshot(), driver.names
    assert driver.do(roll).names != names
    driver.gui.restore(snapshot)
    assert driver.names == names


def test_a_snapshot_keeps_the_steps_used_and_serves_many_times():
    driver = Driver(make_lamps(max_steps=3)).reset().do(toggle("a"))
    snapshot = driver.gui.snapshot()
    for last, outcome in ((actions.wait(), "out_of_steps"), (actions.done(), "success")) * 2:
        driver.gui.restore(snapshot)
        assert driver.do(toggle("b"), last).info["outcome"] == outcome


def test_a_snapshot_of_other_settings_is_refused():
    snapshot = Driver(make_lamps()).reset().gui.snapshot()
    with pytest.raises(SnapshotError, match="zh"):
        make_lamps(locale="zh").unwrapped.restore(snapshot)
