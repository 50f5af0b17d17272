import pickle

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env

from gui_gym import ActionType, UsageError, actions
from support.driver import same_pixels
from support.processes import python


@pytest.mark.filterwarnings("error", "ignore:.*symmetric and normalized")
def test_check_env_passes():
    check_env(gym.make("GUI/Captcha-v0").unwrapped, skip_render_check=True)


def test_it_starts_no_process():
    script = """
        import gymnasium as gym, psutil
        env = gym.make("gui_gym:GUI/Captcha-v0")
        print(env.reset(seed=0)[0]["screenshot"].shape, psutil.Process().children())
    """
    assert python(script) == "(448, 448, 3) []\n"


@pytest.mark.parametrize("difficulty", ["impossible", -0.1, 2, None, float("nan")])
def test_a_bad_difficulty_is_named(difficulty):
    with pytest.raises(UsageError, match="difficulty is"):
        gym.make("GUI/Captcha-v0", difficulty=difficulty)


@pytest.mark.parametrize("size", [(224, 224), (1280, 720), (412, 915)])
def test_other_sizes_are_letterboxed_and_solved(captcha, size):
    driver = captcha("slider/jigsaw", size=size)
    assert driver.screenshot.shape == (size[1], size[0], 3) and driver.solve().passes()


def test_there_is_one_submission_and_no_progress_to_probe(captcha):
    driver = captcha("grid/category", reward="progress")
    for index in driver.puzzle.wanted:
        assert driver.tap(driver.puzzle.cells[index].center).reward == driver.info["progress"] == 0
    assert driver.do(actions.done()).info["outcome"] == "false_claim"
    assert captcha("grid/category").click("Verify").info["outcome"] == "false_claim"


def test_a_snapshot_goes_on_in_another_env_of_the_same_difficulty(captcha):
    driver = captcha("order/numbers", 5)
    first, *rest = driver.gui.oracle()
    snapshot = pickle.loads(pickle.dumps(driver.do(first).gui.snapshot()))
    twin = captcha("text/clock")
    assert same_pixels(twin.gui.restore(snapshot)[0], driver.observation) and twin.do(*rest).passes()
    with pytest.raises(Exception, match="difficulty"):
        captcha("order/numbers", difficulty="hard").gui.restore(snapshot)


def test_the_mask_follows_the_type(captcha):
    def allowed(name):
        return {kind for kind in ActionType if captcha(name).info["action_mask"][kind]}

    assert allowed("text/clock") - allowed("slider/band") == {ActionType.TYPE, ActionType.KEY}
    assert allowed("slider/band") - allowed("text/clock") == {ActionType.DRAG, ActionType.SWIPE}


def test_a_field_takes_keys_only_with_the_focus(captcha):
    driver = captcha("text/distorted", max_steps=20)
    assert "Click the field" in driver.refusal(actions.type("a"))
    driver.click("Answer").do(actions.type("wrong"), actions.key("ctrl+a"), actions.type("ab好"))
    assert driver.do(actions.key("backspace"), actions.key("c")).element("Answer").value == "abc"
    driver.do(actions.key("ctrl+a"), actions.key("delete"), actions.type(driver.puzzle.key_text))
    assert driver.do(actions.key("enter")).passes()


def test_a_slider_can_be_dragged_in_parts_and_shows_each(captcha):
    driver = captcha("slider/jigsaw")
    goal, start = driver.on_board(20 + driver.puzzle.goal, 268), driver.observation
    driver.do(actions.mouse_down(*driver.at("Slider")), actions.move(*driver.on_board(40, 268)))
    assert not same_pixels(start, driver.observation) and not driver.terminated
    assert "already down" in driver.refusal(actions.click(*goal))
    assert driver.do(actions.mouse_up(*goal)).passes()


@pytest.mark.parametrize("strays", [False, True])
def test_time_passes_only_by_waiting_and_the_pointer_must_stay(captcha, strays):
    driver = captcha("hold/button")
    button = driver.on_board(*driver.puzzle.target.center)
    driver.do(actions.wait(5), actions.mouse_down(*button), actions.wait(driver.puzzle.least - 1))
    assert driver.puzzle.seconds == driver.puzzle.least - 1
    driver.do(actions.move(*((0, 0) if strays else button)), actions.wait(1), actions.mouse_up(*button))
    assert driver.passes() is not strays
