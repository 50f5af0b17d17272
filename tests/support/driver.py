"""Step an env as a policy does, and look at what comes back."""

from itertools import pairwise

import numpy as np

from gui_gym import actions
from gui_gym.tasks.captcha.authoring import follow

GREEN, RED, WHITE = (0, 128, 0), (255, 0, 0), (255, 255, 255)


class Driver:
    def __init__(self, env):
        self.env, self.gui = env, env.unwrapped

    def reset(self, seed=0, **options):
        self.observation, self.info = self.env.reset(seed=seed, options=options)
        assert self.info["env_error"] == ""
        return self

    def attempt(self, action):
        self.observation, self.reward, self.terminated, self.truncated, self.info = self.env.step(action)
        return self.info

    def do(self, *moves):
        for action in moves:
            self.attempt(action)
            assert (self.info["action_error"], self.info["env_error"]) == ("", "")
        return self

    def refusal(self, action):
        self.attempt(action)
        assert self.info["env_error"] == ""
        return self.info["action_error"]

    def solve(self):
        for action in self.gui.oracle():
            self.do(action)
        return self

    def element(self, name, role=None):
        found = [e for e in self.gui.elements() if e.name == name and role in (None, e.role)]
        assert found, f"{name!r} is not among {self.names}"
        return max(found, key=lambda element: element.interactive)

    def at(self, name, role=None):
        return self.element(name, role).center

    def click(self, name, role=None):
        return self.do(actions.click(*self.at(name, role)))

    def js(self, expression):
        """Read from the page what a screenshot cannot show."""
        window = self.gui.backend._active.window
        window.channel.allow(15)
        return window.tab.evaluate(expression)

    @property
    def names(self):
        return [element.name for element in self.gui.elements()]

    @property
    def output(self):
        return self.observation["output"]

    @property
    def screenshot(self):
        return self.observation["screenshot"]

    @property
    def background(self):
        return tuple(self.screenshot[-20, -20].tolist())


class MovingDriver(Driver):
    @property
    def screen(self):
        """The oracles' moves, for `play`."""
        return self.gui.screen()

    def play(self, moves):
        for action in moves:
            self.do(action)
        return self


class DesktopDriver(MovingDriver):
    def sh(self, command):
        return self.do(actions.cli(command)).output

    @property
    def home(self):
        return self.gui.backend.state()

    @property
    def params(self):
        return self.gui.episode.params

    @property
    def title(self):
        return self.gui.backend.url()


class PhoneDriver(MovingDriver):
    def tap(self, *names, **where):
        """Each in turn, scrolling as needed."""
        for name in names:
            self.play(self.screen.click(name, **where))
        return self

    @property
    def world(self):
        return self.gui.backend.state()

    @property
    def place(self):
        return self.gui.backend.url()


def same_pixels(first, second):
    return np.array_equal(first["screenshot"], second["screenshot"])


class CaptchaDriver(Driver):
    """Its moves take pixels of the board, as a puzzle's key does."""

    @property
    def puzzle(self):
        return self.gui.backend.puzzle

    def on_board(self, x, y):
        left, top, right, bottom = next(e.box for e in self.gui.elements() if e.role == "img")
        return left + x / 320 * (right - left), top + y / 240 * (bottom - top)

    def tap(self, *points):
        return self.do(*(actions.click(*self.on_board(*point)) for point in points))

    def drag(self, *points):
        return self.do(*(actions.drag(*self.on_board(*a), *self.on_board(*b)) for a, b in pairwise(points)))

    def passes(self):
        """Whether what has been entered is right. A second puzzle that it leads to is solved."""
        if "outcome" not in self.info and not self.gui.backend.steps_owed():
            self.click("Verify")
        if "outcome" not in self.info:
            for action in follow(self.gui.screen(), self.puzzle.solution()):
                self.do(action)
        assert self.terminated and self.reward == self.info["success"]
        return self.info["success"]
