import contextlib

import gymnasium as gym
import pytest

from support.driver import DesktopDriver
from support.running_display import RunningDisplay


@pytest.fixture
def running(tmp_path):
    """Starts a display of the test's own."""
    with contextlib.ExitStack() as started:
        yield lambda *options, **named: started.enter_context(
            contextlib.closing(RunningDisplay(tmp_path, *options, **named))
        )


@pytest.fixture
def drive(running):
    """An env on a display, which has been reset. It is closed before the display."""
    with contextlib.ExitStack() as envs:

        def start_env(display, settle_time=0.05, **arguments):
            name = getattr(display, "name", display)
            env = gym.make("GUI/Desktop-v0", display=name, settle_time=settle_time, **arguments)
            return DesktopDriver(envs.enter_context(env)).reset()

        yield start_env
