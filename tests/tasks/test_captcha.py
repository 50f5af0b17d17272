"""Every type is solvable, shows its state, has one answer, and cannot be passed blind."""

from collections import Counter
from itertools import combinations

import gymnasium as gym
import numpy as np
import pytest

import gui_gym
from gui_gym import ActionType, AgentContext, actions
from gui_gym.agents.random_agent import RandomAgent
from gui_gym.authoring.proofs import prove
from gui_gym.tasks.captcha.arithmetic.route import cheapest
from gui_gym.tasks.captcha.authoring import follow
from gui_gym.tasks.captcha.logic.code import pegs
from gui_gym.tasks.captcha.logic.nonogram import runs
from support.driver import same_pixels

NAMES = [name.removeprefix("captcha/") for name in gui_gym.list_tasks("captcha/*")]
every_type = pytest.mark.parametrize("name", NAMES)


def test_there_are_twelve_families_and_no_two_types_ask_the_same():
    families = Counter(name.split("/")[0] for name in NAMES)
    assert len(families) == 12 and min(families.values()) >= 3 and len(NAMES) >= 72
    assert len({gui_gym.get_task(f"captcha/{name}").instruction["en"] for name in NAMES}) == len(NAMES)


@every_type
def test_the_oracle_passes_200_seeds_and_each_move_shows(captcha, name, quarter):
    settings = [(locale, level) for locale in ("en", "zh") for level in (0, 0.3, 0.5, 1)][:7]
    drivers = [captcha(name, locale=locale, difficulty=level) for locale, level in settings]
    for seed in range(200)[quarter]:
        driver = drivers[seed % len(drivers)].reset(seed)
        assert all(0 <= edge <= 1 for element in driver.gui.elements() for edge in element.box)
        for action in driver.gui.oracle():
            before = driver.observation
            assert driver.do(action).terminated or not same_pixels(before, driver.observation), seed
        assert driver.info["success"], seed


@every_type
def test_the_proofs_hold_and_the_instruction_names_the_button_if_there_is_one(captcha, name):
    driver = captcha(name)
    assert ("Verify" in driver.names) == ("Verify" in driver.observation["instruction"])
    assert [finding for finding in prove(driver.env, driver.gui.task, 1) if finding.status == "failed"] == []


@every_type
def test_the_elements_say_nothing_of_the_answer(captcha, name):
    driver = captcha(name)
    listed = {
        tuple((e.role, e.name, e.value, e.checked) for e in driver.reset(seed).gui.elements()[1:])
        for seed in range(4)
    }
    assert len(listed) == 1


def lanes(tiles):
    square = np.reshape(tiles, (round(len(tiles) ** 0.5), -1))
    return [set(lane) for lane in (*square, *square.T)]


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("swap/latin", lambda tiles: all(len(lane) ** 2 == len(tiles) for lane in lanes(tiles))),
        ("swap/line", lambda tiles: any(len(lane) == 1 for lane in lanes(tiles))),
    ],
)
def test_exactly_one_swap_meets_the_rule(captcha, name, rule, difficulty):
    driver = captcha(name, difficulty=difficulty)
    for seed in range(40):
        tiles, results = driver.reset(seed).puzzle.tiles, []
        for one, other in combinations(range(len(tiles)), 2):
            results.append(swapped := list(tiles))
            swapped[one], swapped[other] = tiles[other], tiles[one]
        assert list(filter(rule, results)) == [list(driver.puzzle.goal)], seed


@every_type
def test_at_hard_a_guess_passes_no_type_over_five_percent(captcha, name):
    driver = captcha(name, difficulty="hard")
    assert max(driver.reset(seed).gui.backend.chance() for seed in range(2)) < 0.05


def test_at_hard_a_type_with_few_answers_comes_twice_and_both_must_be_right(captcha):
    driver = captcha("spatial/tangle", difficulty="hard")
    told, budget = driver.observation["instruction"], driver.gui.budget
    first = next(driver.gui.oracle())
    driver.do(first)
    assert "outcome" not in driver.info and driver.info["progress"] == 0
    assert driver.observation["instruction"].startswith(f"{told}\n\nOne more: Follow the line from")
    assert driver.gui.budget == 2 * budget
    driver.do(actions.click(*driver.gui.screen().find(role="img").center))
    assert driver.info["outcome"] == "false_claim"
    medium = captcha("spatial/tangle")
    assert medium.do(next(medium.gui.oracle())).passes()


def test_the_rules_of_the_logic_puzzles():
    assert cheapest({(0, 1): 9, (0, 2): 2, (1, 3): 1, (2, 3): 3}, 0) == {0: 0, 2: 2, 3: 5, 1: 6}
    assert [pegs(guess, "761") for guess in ("502", "781", "356", "617")] == [(0, 0), (2, 0), (0, 1), (0, 3)]
    assert runs([True, True, False, False, True]) == [2, 1]


def test_a_random_policy_passes_under_five_percent():
    env, passed = gym.make("GUI/Captcha-v0", split="all", difficulty="easy"), []
    for seed in range(300):
        (observation, info), agent = env.reset(seed=seed), RandomAgent()
        allowed = tuple(map(ActionType, np.flatnonzero(info["action_mask"])))
        agent.reset(AgentContext("captcha", (448, 448), env.unwrapped.budget, allowed, [], "en"))
        while "outcome" not in info:
            observation, *_, info = env.step(agent.act(observation, info))
            assert not info["env_error"]
        passed.append(info["success"])
    assert np.mean(passed) < 0.05


def test_another_seeds_answer_passes_under_five_percent(captcha):
    """Even when it is moved to where the board now is. The benchmark also searches for the best one."""
    passed = []
    for name in NAMES:
        driver = captcha(name, max_steps=50)
        for seed in range(1, 9):
            answer = driver.gui.episode.params["solution"]
            screen = gui_gym.Screen("", driver.reset(seed).gui.backend.locate)
            for action in follow(screen, answer):
                if "outcome" not in driver.info:
                    driver.attempt(action)
            passed.append(driver.info["success"])
    assert np.mean(passed) < 0.05
