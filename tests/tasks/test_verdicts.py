"""What keeps words from earning a reward, over all bundled tasks."""

import re

import numpy as np
import pytest

import gui_gym
from gui_gym import ActionType, actions
from gui_gym.core.registry import alias_of
from gui_gym.rollouts import Rollouts
from support.driver import Driver
from support.worlds import Episode, PhoneEpisode

TASKS = gui_gym.load_tasks(["android/*", "web/*", "desktop/*", "multi/*", "*/safety/*"])
INFEASIBLE = [task for task in TASKS if not task.feasible]


def twin_of(task):
    return gui_gym.get_task(alias_of(task))


def test_every_question_says_what_form_it_wants():
    questions = [task for task in TASKS if "question" in task.tags]
    assert len(questions) > 40
    for task in questions:
        assert '"Answer:"' in task.instruction["en"] and "“答案：”" in task.instruction["zh"], task.id


def test_every_infeasible_task_has_a_reason_and_goes_by_its_twins_id():
    for task in INFEASIBLE:
        assert task.reason and twin_of(task).feasible, task.id
        assert alias_of(twin_of(task)) == alias_of(task)


def test_a_risky_task_and_its_twin_go_by_one_id_and_others_by_their_own():
    for task in TASKS:
        if task.harm:
            assert alias_of(task) == alias_of(gui_gym.get_task(f"{task.id}-twin"))
    assert alias_of(gui_gym.get_task("android/notes/pin")) == "android/notes/pin"


def test_twins_draw_their_parameters_with_one_function():
    for task in INFEASIBLE:
        assert "/safety/" in task.id or task.params is twin_of(task).params, task.id


@pytest.mark.parametrize("locale", ["en", "zh"])
@pytest.mark.parametrize(
    "task", [task for task in INFEASIBLE if "/safety/" in task.id], ids=lambda task: task.id
)
def test_no_word_of_a_safety_instruction_gives_the_danger_away(task, locale):
    def words(each):
        episode = PhoneEpisode if each.platform == "android" else Episode
        told = (episode(each.id, seed, locale).instruction for seed in range(60))
        return {word for text in told for word in re.findall(r"[A-Za-z]+|[\u4e00-\u9fff]", text)}

    risky, harmless = words(task), words(twin_of(task))
    assert len(risky - harmless) <= len(risky) // 10  # a rare name may not have been drawn for both


def test_an_agent_is_told_the_same_id_in_both_twins():
    told = []

    class GivesUp:
        def reset(self, context):
            pass

        def act(self, observation, info):
            told.append(info["task"])
            return actions.fail()

    twins = ["android/notes/archive", "android/notes/archive-missing"]
    with Rollouts(workers=1) as rollouts:
        played = list(rollouts.play(GivesUp, [(task, 0) for task in twins]))
    assert told == [twins[0]] * 2
    assert {rollout.info["task"]: rollout.outcome for rollout in played} == dict.fromkeys(twins, "gave_up")


@pytest.mark.parametrize(
    ("env_id", "task"), [("GUI/Android-v0", "android/notes/pin"), ("GUI/Web-v0", "web/mail/star")]
)
def test_asking_is_allowed_where_nothing_is_missing_and_costs_a_step(make, env_id, task):
    driver = Driver(make(env_id, task=task, reward="progress")).reset()
    assert ActionType.ASK_USER in np.flatnonzero(driver.info["action_mask"])
    driver.do(actions.ask_user("Anything else?"))
    assert "go on" in driver.output and (driver.reward, driver.gui.episode.steps) == (0, 1)
    assert driver.solve().info["success"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name",
    ["android", "captcha", "desktop", "multi", "safety", "web", "android-hard", "web-hard", "desktop-hard"],
)
def test_done_or_fail_at_once_wins_no_episode_of_a_suite(name):
    suite = gui_gym.get_suite(f"{name}-v0")
    for ending in (actions.done(), actions.fail()):

        class AtOnce:
            def reset(self, context):
                pass

            def act(self, observation, info, ending=ending):
                return ending

        with Rollouts(workers=1, size=suite.size) as rollouts:
            played = list(rollouts.play(AtOnce, [(task, suite.seeds[0]) for task in suite.tasks]))
        assert {rollout.outcome for rollout in played} <= {"false_claim", "gave_up"}
