"""A reset on a real web app, against the app's own start."""

import copy
import time
from statistics import median

import gymnasium as gym
import httpx
from measure import conclude, timed

import gui_gym

APPS = ("redmine", "mediawiki", "roundcube")
STARTS, RESETS = 3, 7


def server_alone(task: gui_gym.TaskSpec) -> tuple[float, float]:
    """Milliseconds to restore, fill and sign in, and from a launch until the first page has been sent."""
    starts, resets = [], []
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as http:

        def launch(server: gui_gym.LocalServer) -> None:
            server.start()
            server.reset(0)
            cookies = "; ".join(f"{c['name']}={c['value']}" for c in server.storage_state["cookies"])
            http.get(server.url + task.start.lstrip("/"), headers={"Cookie": cookies}).raise_for_status()

        for _ in range(STARTS):
            server = copy.deepcopy(task.service)
            server.set_clock(task.clock.timestamp() - time.time())
            timed(starts, launch, server)
            for seed in range(1, RESETS):
                timed(resets, server.reset, seed)
            server.stop()
    return median(resets), median(starts)


def with_the_page(task: gui_gym.TaskSpec) -> tuple[float, float, float, float]:
    """Milliseconds for an env's later resets, for its first, which starts the app, a reload and a step."""
    starts, resets, reloads, steps = [], [], [], []
    for _ in range(STARTS):
        with gym.make("GUI/Web-v0", task=task) as env:
            timed(starts, env.reset, seed=0)
            for seed in range(1, RESETS):
                timed(resets, env.reset, seed=seed)
            for _ in range(2):
                timed(reloads, env.step, gui_gym.actions.key("f5"))
            env.reset(seed=0)
            for action in env.unwrapped.oracle():
                timed(steps, env.step, action)
    return median(resets), median(starts), median(reloads), median(steps)


def ratios(app: str) -> tuple[float, float]:
    task = gui_gym.load_tasks(f"web/{app}/*")[0]
    task.service.data()  # built once for the machine
    (restore, launch), (reset, first, reload, step) = server_alone(task), with_the_page(task)
    print(f"  {app}, the server alone: {restore:.0f} ms against {launch:.0f} ms, {restore / launch:.2f}")
    print(f"    with the page: {reset:.0f} ms against {first:.0f} ms, {reset / first:.2f}")
    print(f"    a reload with a warm cache: {reload:.0f} ms; a step: {step:.0f} ms")
    return restore / launch, reset / first


if __name__ == "__main__":
    with gym.make("GUI/Web-v0") as warm:  # it keeps the browser running, whose start is not the app's
        warm.reset(seed=0)
        worst = max(max(ratios(app)) for app in APPS)
    conclude("under a fifth of the app's start, alone and with the page", worst < 0.2)
