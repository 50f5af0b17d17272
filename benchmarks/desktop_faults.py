"""How soon a killed X server is reported, how soon the next reset works, and how soon processes go."""

import gymnasium as gym
from faults import kill, leaves_nothing
from measure import conclude, timed

from gui_gym import actions


def recovers() -> bool:
    times: list[float] = []
    with gym.make("GUI/Desktop-v0", command="mousepad") as env:
        env.reset()
        kill(lambda words: words[:1] == ["Xvfb"])
        error = timed(times, env.step, actions.key("a"))[-1]["env_error"]
        timed(times, env.reset)
        works = not env.step(actions.key("a"))[-1]["env_error"]
    print(f"  killed X server: env_error after {times[0]:.0f} ms, reset in {times[1]:.0f} ms")
    return bool(error) and works


if __name__ == "__main__":
    results = [recovers(), *(leaves_nothing(ending, "Desktop") for ending in ("close()", "kill -9"))]
    conclude("the fault is reported, reset works, and no process is left", all(results))
