"""How soon a fault is reported, how soon the next reset works, and how soon processes go."""

import subprocess
import sys
import time
from collections.abc import Callable

import gymnasium as gym
import psutil
from measure import conclude, served, timed

from gui_gym import actions

DEADLINE = 5
GRACE = 3  # for a page that hangs, which is the policy's failure and no env_error
PAGE = "<script>onclick = (event) => { while (event.x > 1000); }</script>"
USER = "import gymnasium as g; e = g.make('gui_gym:GUI/{}-v0'); e.reset(); input('.'); e.close(); input()"


def kill(wanted: Callable[[list[str]], bool]) -> None:
    for process in psutil.Process().children(recursive=True):
        if wanted(" ".join(process.cmdline()).split()):
            process.kill()


FAULTS: dict[str, tuple[Callable[[], None], float]] = {
    "killed renderer": (lambda: kill(lambda words: "--type=renderer" in words), 0.5),
    "killed browser": (lambda: kill(lambda words: not any("--type=" in word for word in words)), 0.5),
    "endless loop": (lambda: None, 0.9),
}


def recovers(url: str, name: str) -> bool:
    cause, x = FAULTS[name]
    times: list[float] = []
    with gym.make("GUI/Web-v0", url=url, step_timeout=DEADLINE) as env:
        env.reset()
        cause()
        *_, terminated, truncated, info = timed(times, env.step, actions.click(x, 0.5))
        timed(times, env.reset)
        works = not env.step(actions.click(0.5, 0.5))[-1]["env_error"]
    print(f"  {name}: ended after {times[0]:.0f} ms (deadline {DEADLINE} s), reset in {times[1]:.0f} ms")
    is_hang = name == "endless loop"
    is_reported = (terminated or truncated) and bool(info["env_error"]) != is_hang
    return is_reported and works and times[0] <= (DEADLINE + GRACE * is_hang) * 1020


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def leaves_nothing(ending: str, platform: str = "Web") -> bool:
    with subprocess.Popen(
        [sys.executable, "-c", USER.format(platform)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as user:
        user.stdout.read(1)
        started, start = psutil.Process(user.pid).children(recursive=True), time.perf_counter()
        if ending == "kill -9":
            user.kill()
        else:
            user.stdin.write(b"\n")
            user.stdin.flush()
        while (left := sum(map(is_alive, started))) and time.perf_counter() < start + DEADLINE:
            time.sleep(0.005)
        print(
            f"  {ending}: {left} of {len(started)} processes left after {time.perf_counter() - start:.2f} s"
        )
        user.kill()
    return not left


if __name__ == "__main__":
    with served({"": PAGE}) as address:
        results = [recovers(address, name) for name in FAULTS]
    results += map(leaves_nothing, ("close()", "kill -9"))
    conclude("each fault is reported by the deadline, reset works, and no process is left", all(results))
