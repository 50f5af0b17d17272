"""Desktop tasks without a desktop: edit the files' models, and ask the verifier."""

import contextlib
import io
from dataclasses import replace
from random import Random

import docx
import openpyxl
import pptx

import gui_gym
from gui_gym import Evidence, Locale
from gui_gym.core.changes import replaced
from gui_gym.core.task import call_with
from gui_gym.core.verifier import verify
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.files.reader import HomeReader
from gui_gym.envs.desktop.programs.office import profile
from gui_gym.envs.desktop.sandbox import Access, Sandbox

LIBRARIES = {"xlsx": openpyxl.load_workbook, "docx": docx.Document, "pptx": pptx.Presentation}


def drawn(name, seed=0, locale="en", difficulty="medium"):
    """The evidence at the start."""
    task, home = gui_gym.get_task(name), Home()
    t = task.locale_for(Locale(locale), seed, difficulty)
    for furnish in task.stage.furnishers:
        furnish(home, Random(f"{furnish.__name__}:{seed}"), t)
    params = task.draw_params(home, Random(f"{task.id}:{seed}"), t)
    if task.setup:
        call_with(task.setup, home, **{"rng": Random(seed), "t": t, **params})
    return Evidence(Home(dict(home.files), modes=dict(home.modes)), home, params)


def edited(kind, data, *edits):
    """An office file as its library saves it, after each edit of what the library has opened."""
    opened = LIBRARIES[kind](io.BytesIO(data))
    for edit in edits:
        edit(opened)
    opened.save(saved := io.BytesIO())
    return saved.getvalue()


def saved_by_libreoffice(files, locale="en"):
    """Office files by name, each opened and saved."""
    kinds = " ".join({name[-4:] for name in files})
    script = f"for kind in {kinds}; do soffice --headless --convert-to $kind .in/*.$kind; done"
    with contextlib.closing(Sandbox(Access())) as sandbox:
        sandbox.write({**profile(Locale(locale)), **{f".in/{name}": data for name, data in files.items()}})
        sandbox.run(["sh", "-c", script], 240)
        home = HomeReader(sandbox.home_descriptor, Home()).read()
    return {name: home.data(name) for name in files}


class Attempt:
    def __init__(self, name, seed=0, locale="en", difficulty="medium"):
        self.task = gui_gym.get_task(f"desktop/{name}")
        self.evidence = drawn(self.task.id, seed, locale, difficulty)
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
