"""Episodes of the apps for meals, trains and rides, on a phone that has only what their tasks need."""

import copy
import pickle
from functools import cache
from random import Random
from types import SimpleNamespace

import gui_gym
from gui_gym import Locale
from gui_gym.apps.binding import bound
from gui_gym.apps.steps import Answer, Ask
from gui_gym.core.task import call_with
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.phone import Phone
from support.worlds import PhoneEpisode


@cache
def _pickled(device, seed, t):
    phone = boot(device, seed, t)
    phone.session.mishaps |= set(phone.tools())  # as if each were past
    return phone.apps, pickle.dumps(phone.session)


class ServiceEpisode(PhoneEpisode):
    """`state` is that of the task's app."""

    def __init__(self, name, seed=0, locale="en", difficulty="medium"):
        self.task, self.app = gui_gym.get_task(f"android/{name}"), name.split("/")[0]
        t = self.task.locale_for(Locale(locale), seed, difficulty)
        others = "+calendar+chat+notes" * ("cross-app" in self.task.tags)
        apps, session = _pickled(f"phone+{self.app}{others}", seed, t)
        self.phone = Phone(apps, pickle.loads(session))
        self.world, rng = self.phone.world, Random(f"{self.task.id}:{seed}")
        self.params = self.task.draw_params(self.world, rng, t)
        if self.task.setup:
            call_with(self.task.setup, self.world, **{"rng": rng, "t": t, **self.params})
        self.p, self.instruction = SimpleNamespace(**self.params), self.task.describe(self.params, t)
        self.state, self.start = getattr(self.world, self.app), copy.deepcopy(self.world)

    def calls(self):
        """Those of the task's own steps, as (function, arguments)."""
        plan, _ = self.task.oracle.rehearsed(self.start, self.params)
        return [(call.step.function.partition("_")[2], dict(call.arguments)) for call in plan.calls]

    def play(self, calls=None):
        """Take the task's own steps, or make other calls in their place, and give the verdict."""
        answer = ""
        for step in self.task.oracle.steps:
            if isinstance(step, Ask):
                self.ask(bound(step.question, self.start, self.params))
            elif isinstance(step, Answer):
                answer = str(bound(step.says or step.value, self.start, self.params))
        for function, arguments in self.calls() if calls is None else calls:
            self.do(function, **arguments)
        return self.verdict(answer)
