"""A tap on the phone among three devices, against the same tap on the phone alone. They take turns."""

import contextlib
from statistics import median

import gymnasium as gym
from measure import conclude, timed

import gui_gym
from gui_gym import actions

ROUNDS, TABS = 60, ("Alarm", "Timer")


def main() -> None:
    times: dict[str, list[float]] = {"alone": [], "one policy": [], "three agents": [], "reset": []}
    with (
        gym.make("GUI/Android-v0", instruction="") as alone,
        gym.make("GUI/Multi-v0", instruction="", size=(412, 915)) as single,
        contextlib.closing(gui_gym.parallel_env(instruction="")) as team,
    ):
        steps = {
            "alone": alone.step,
            "one policy": single.step,
            "three agents": lambda a: team.step({"phone": a}),
        }
        for seed in range(6):
            timed(times["reset"] if seed > 1 else [], team.reset, seed=seed)
        for env in (alone, single, team):
            env.reset(seed=0)
        for step in steps.values():
            step(actions.open("clock"))
        places = {e.name: e.center for e in alone.unwrapped.elements() if e.role == "tab"}
        for turn in range(ROUNDS):
            for name, step in steps.items():
                timed(times[name], step, actions.click(*places[TABS[turn % 2]]))
    medians = {name: median(each) for name, each in times.items()}
    for name, milliseconds in medians.items():
        print(f"  {name}: {milliseconds:.0f} ms, {milliseconds / medians['alone']:.2f}")
    conclude(
        "one policy takes at most 1.5 times the phone alone", medians["one policy"] < 1.5 * medians["alone"]
    )


if __name__ == "__main__":
    main()
