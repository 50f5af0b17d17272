"""The bundled desktop tasks as a whole, in the real programs."""

import contextlib
from collections import Counter
from random import Random

import gymnasium as gym
import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.authoring.proofs import prove
from gui_gym.core.changes import diff
from gui_gym.core.verifier import verify
from gui_gym.envs.desktop.files.home import Home, parsed
from gui_gym.wrappers import ActionBatch
from support.homes import drawn, saved_by_libreoffice
from support.sweeps import in_turn

TASKS = [gui_gym.get_task(name) for name in gui_gym.list_tasks("desktop/*")]
WORKFLOWS = [task.id for task in TASKS if task.id.startswith("desktop/office/")]
SHORTCUTS = [task.id for task in TASKS if task.shortcut]


def test_there_are_enough_of_each_kind_and_each_names_its_programs():
    kinds = Counter(task.id.split("/")[1] for task in TASKS)
    assert len(TASKS) >= 50 and len(WORKFLOWS) >= 12 and len(SHORTCUTS) >= 10
    assert all(kinds[kind] >= 5 for kind in ("calc", "writer", "impress", "files", "terminal"))
    assert all(task.needs and task.locales == ("en", "zh") for task in TASKS)
    assert all(
        len(task.checkpoints) >= 3 and len(task.needs) >= 3 for task in map(gui_gym.get_task, WORKFLOWS)
    )


@pytest.mark.parametrize("seeds", [[11], pytest.param(range(25), marks=pytest.mark.sweep)])
@pytest.mark.parametrize("locale", ["en", "zh"])
def test_every_draw_is_unsolved_and_reads_as_a_request(seeds, locale, quarter):
    for task in TASKS[quarter]:
        for seed in seeds:
            evidence = drawn(task.id, seed, locale)
            assert not any(held for _, held in verify(task, evidence).checkpoints), (task.id, seed)
            assert "{" not in task.describe(evidence.params, Locale(locale))


@pytest.mark.parametrize("name", ["files/gather", "terminal/replace-host"])
@pytest.mark.slow
def test_the_proofs_hold(name):
    task = gui_gym.get_task(f"desktop/{name}")
    with gym.make("GUI/Desktop-v0", task=task, locale="zh") as env:
        assert {finding.status for finding in prove(env, task, 5)} == {"passed"}


@pytest.mark.parametrize("name", in_turn(WORKFLOWS, 12))
def test_a_workflow_takes_twenty_steps_and_its_progress_rises_by_subgoals(desktop, name):
    driver = desktop(name, seed=4)
    progress = [driver.do(action).info["progress"] for action in driver.gui.oracle()]
    assert (
        len(progress) >= 20 and progress == sorted(progress) and progress[-1] == 1 and len(set(progress)) >= 3
    )


@pytest.mark.parametrize("name", in_turn(SHORTCUTS, 4))
def test_a_shortcut_succeeds_in_batches(name):
    with ActionBatch(gym.make("GUI/Desktop-v0", task=name, locale="zh")) as env:
        env.reset(seed=4)
        steps = [env.step(batch) for batch in env.unwrapped.shortcut()]
    assert steps[-1][1] == 1 and len(steps) <= 2 and "Traceback" not in steps[0][0]["output"]


def test_impress_saves_all_of_a_text_that_is_still_being_edited(desktop):
    driver = desktop("desktop/impress/retitle")
    driver.do(actions.click(0.33, 0.385), actions.key("end"), actions.type(" one"), actions.key("ctrl+s"))
    driver.do(actions.type(" two"), actions.key("ctrl+s"))
    assert driver.home.deck(driver.params["path"]).slides["1"].texts[0].endswith(" one two")


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en", "zh"])
def test_opening_and_saving_any_file_changes_nothing(locale):
    home = Home()
    for furnish in {furnish: None for task in TASKS for furnish in task.stage.furnishers[1:]}:
        made = Home()
        with contextlib.suppress(ValueError):  # one adds to another's files
            furnish(made, Random(0), Locale(locale))
        for index, (path, file) in enumerate(made.files.items()):
            if path.endswith((".xlsx", ".docx", ".pptx")):
                home.write(f"{furnish.__name__}{index}{path[-5:]}", file.data)
    saved = saved_by_libreoffice({name: file.data for name, file in home.files.items()}, locale)
    now = {name: parsed(name, data).since(home.files[name]) for name, data in saved.items()}
    assert len(now) > 40 and [str(change) for change in diff(home.files, now)] == []
