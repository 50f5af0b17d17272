"""What holds for all bundled phone tasks. `make check-tasks` runs every proof on each."""

from collections import Counter

import pytest

from gui_gym.core.registry import select_tasks
from support.driver import PhoneDriver

TASKS = sorted(select_tasks(None, "android", "all", None), key=lambda task: task.id)
APPS = sorted({task.id.split("/")[1] for task in TASKS})


def test_there_are_enough_templates_of_each_kind():
    assert len(APPS) >= 14
    assert len({str(task.instruction) for task in TASKS}) >= 120
    assert all(task.locales == ("en", "zh") and task.difficulty != "unrated" for task in TASKS)
    least = Counter(
        {"easy": 20, "cross-app": 25, "question": 20, "infeasible": 10, "ask-user": 10, "long": 10}
    )
    assert least <= Counter(tag for task in TASKS for tag in task.tags)


def test_no_task_opens_a_shortcut_and_those_with_a_user_are_tagged():
    for task in TASKS:
        assert set(task.channels) <= {"screen", "user"}, task.id
        assert ("ask-user" in task.tags) == (task.user is not None), task.id


@pytest.mark.parametrize("app", APPS)
def test_oracles_succeed_in_as_many_steps_as_their_tags_say(make, app, quarter):
    """Each language takes every other task."""
    drivers = [PhoneDriver(make("GUI/Android-v0", locale=locale)) for locale in ("en", "zh")]
    for index, task in enumerate([task for task in TASKS if f"/{app}/" in task.id][quarter]):
        driver = drivers[index % 2].reset(11, task=task.id).solve()
        assert driver.reward == 1, task.id
        steps = driver.gui.episode.steps
        assert "easy" not in task.tags or 2 <= steps <= 4, task.id
        assert "long" not in task.tags or steps >= 25, task.id


@pytest.mark.sweep
@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_oracles_get_through_interruptions_and_are_never_blamed_on_the_way(phone, task):
    seed = TASKS.index(task)
    driver = phone(task.id, seed, interruptions=0.4, locale=("en", "zh")[seed % 2])
    for action in driver.gui.oracle():
        assert not driver.do(action).gui.episode.verdict.side_effects
    assert driver.reward == 1
