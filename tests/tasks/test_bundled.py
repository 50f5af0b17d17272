"""What holds for the bundled tasks of every platform."""

import pytest

import gui_gym
from support.processes import python
from support.sweeps import in_turn

pytestmark = pytest.mark.parametrize("platform", ["android", "captcha", "desktop", "grounding", "web"])


def bundled(platform):
    names = [name for name in gui_gym.list_tasks() if name.startswith(f"{platform}/")]
    return [gui_gym.get_task(name) for name in names if name.split("/")[1] not in ("miniwob", "safety")]


def test_a_third_is_held_out_and_the_suite_is_made_of_it(platform):
    """Hard templates and the further apps are held out by family and by app."""
    tasks = [
        task for task in bundled(platform) if "medium" in task.difficulties and task.device != "phone-v1"
    ]
    held_out = {task.id for task in tasks if task.split == "test"}
    assert len(held_out) / len(tasks) == pytest.approx(1 / 3, abs=0.03)
    assert set(gui_gym.get_suite(f"{platform}-v0").tasks) <= held_out


def test_each_infeasible_request_has_a_feasible_twin_that_looks_the_same(platform):
    def looks(task):
        return str(task.instruction), task.max_steps, task.split, task.start, task.channels

    tasks = bundled(platform)
    assert {looks(task) for task in tasks if not task.feasible} <= {
        looks(task) for task in tasks if task.feasible
    }


@pytest.mark.parametrize("share", in_turn(range(12), 12))
def test_a_seed_means_the_same_in_every_process(platform, share, monkeypatch):
    script = f"""
        import hashlib, json, gymnasium as gym
        plain = lambda value: sorted(value) if isinstance(value, set) else getattr(value, "__dict__", str(value))
        env = gym.make("gui_gym:GUI/{platform.title()}-v0", split="all")
        tasks = env.unwrapped.tasks
        for task in tasks[{share} % len(tasks)::12]:
            observation, _ = env.reset(seed=7, options=dict(task=task.id))
            state = json.dumps(env.unwrapped.episode.start, default=plain).encode() + observation["screenshot"].tobytes()
            print(ascii(observation["instruction"]), hashlib.sha256(state).hexdigest())
    """
    printed = []
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        printed.append(python(script).splitlines())
    assert printed[0] and printed[0] == printed[1]
