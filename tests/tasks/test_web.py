"""What holds for all bundled web tasks. `make check-tasks` runs every proof on each."""

from collections import Counter
from dataclasses import replace

import pytest

import gui_gym
from gui_gym import actions
from gui_gym.core.registry import select_tasks
from support.driver import Driver

TASKS = sorted(select_tasks(None, "web", "all", None), key=lambda task: task.id)


def test_there_are_enough_templates_of_each_kind():
    assert len(TASKS) >= 48
    assert {task.id.split("/")[1] for task in TASKS} >= {"mail", "shop", "tracker", "travel"}
    assert all(task.locales == ("en", "zh") and task.difficulty != "unrated" for task in TASKS)
    tags = Counter(tag for task in TASKS for tag in task.tags)
    assert min(tags["question"], tags["cross-site"], tags["infeasible"]) >= 6


@pytest.mark.parametrize("site", sorted({task.id.split("/")[1] for task in TASKS}))
def test_oracles_succeed_and_doing_nothing_does_not(make, site, quarter):
    """Each language takes every other task."""
    drivers = [Driver(make(locale=locale)) for locale in ("en", "zh")]
    for index, task in enumerate([task for task in TASKS if f"/{site}/" in task.id][quarter]):
        driver = drivers[index % 2]
        assert driver.reset(11, task=task.id).do(actions.done()).reward == 0, task.id
        assert driver.reset(11, task=task.id).solve().reward == 1, task.id
        assert 2 <= driver.gui.episode.steps <= 30, task.id


def test_api_calls_act_on_the_same_state_only_where_the_task_allows_them(make):
    star = gui_gym.get_task("web/mail/star")
    driver = Driver(make(task=replace(star, channels=["screen", "api"]))).reset()
    before, call = (
        driver.screenshot,
        actions.api("mail_star", message_id=driver.gui.episode.params["id"], starred=True),
    )
    (schema,) = [tool for tool in driver.gui.tools() if tool["name"] == "mail_star"]
    assert "message_id" in schema["parameters"]["required"]
    assert "Did you mean" in driver.refusal(actions.api("mail_stars"))
    assert "message_id" in driver.refusal(actions.api("mail_star", starred=True))
    assert driver.do(call, actions.done()).reward == 1
    assert (driver.screenshot != before).any()
    plain = Driver(make(task=star)).reset()
    assert plain.gui.tools() == [] and "not available" in plain.refusal(call)
