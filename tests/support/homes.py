"""Desktop tasks without a desktop: edit the files' models, and ask the verifier."""

from dataclasses import replace
from random import Random

import gui_gym
from gui_gym import Evidence, Locale
from gui_gym.core.changes import replaced
from gui_gym.core.verifier import verify
from gui_gym.envs.desktop.files.home import Home


def drawn(name, seed=0, locale="en"):
    """The evidence at the start."""
    task, home, t = gui_gym.get_task(name), Home(), Locale(locale)
    for furnish in task.apps:
        furnish(home, Random(f"{furnish.__name__}:{seed}"), t)
    params = task.draw_params(home, Random(f"{task.id}:{seed}"), t)
    return Evidence(Home(dict(home.files)), home, params)


class Attempt:
    def __init__(self, name, seed=0, locale="en"):
        self.task, self.evidence = gui_gym.get_task(f"desktop/{name}"), drawn(f"desktop/{name}", seed, locale)
        self.params, self.home, self.start = self.evidence.params, self.evidence.state, self.evidence.start

    def set(self, file, *inside_and_value):
        """Set a part of a file's content, or remove it with ABSENT."""
        *inside, value = inside_and_value
        self.home.files = replaced(self.home.files, (file, "content", *inside), value)
        return self

    def cells(self, cells):
        for at, cell in cells.items():
            self.set(self.params["path"], "sheets", self.params["sheet"], "cells", at, cell)
        return self

    def verdict(self, answer=""):
        return verify(self.task, replace(self.evidence, answer=answer))

    @property
    def solved(self):
        return self.verdict().solved
