"""Play a bundled task through its apps' functions, with no browser."""

import copy
import pickle
from functools import cache
from random import Random
from types import SimpleNamespace

import gui_gym
from gui_gym import Evidence, Locale
from gui_gym.apps import World, get_device
from gui_gym.apps.functions import call_function
from gui_gym.core.task import DEFAULT_CLOCK, call_with
from gui_gym.core.user import ask
from gui_gym.core.verifier import verify
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.phone import Phone

SITES = get_device("sites-v0")


@cache
def _pickled(apps, seed, locale):
    t = Locale(locale)
    states = {name: SITES.state_of(name, seed, t, DEFAULT_CLOCK) for name in apps}
    return pickle.dumps(World(t=t, now=DEFAULT_CLOCK, **states))


def new_world(app, seed=0, locale="en"):
    """The world of a seed, with one app and the mail. A safety task may use any site."""
    apps = SITES.apps if app == "safety" else {app: 0, "mail": 0}
    return pickle.loads(_pickled(tuple(apps), seed, locale))


def call(world, app, function, /, **arguments):
    return call_function(SITES.functions[f"{app}_{function}"], world, arguments)[0]


class Episode:
    """The episode that the env starts for this task and seed. `p` holds its parameters."""

    def __init__(self, task_id, seed=0, locale="en"):
        self.task, self.app = gui_gym.get_task(task_id), task_id.split("/")[1]
        self.world = self._new_world(seed, locale)
        rng, t = Random(f"{task_id}:{seed}"), self.world.t
        self.params = self.task.draw_params(self.world, rng, t)
        if self.task.setup:
            call_with(self.task.setup, self.world, **{"rng": rng, "t": t, **self.params})
        self.p, self.instruction = SimpleNamespace(**self.params), self.task.describe(self.params, t)

    def _new_world(self, seed, locale):
        return new_world(self.app, seed, locale)

    def begin(self):
        """Copying the start takes longer than all the rest, so a test of premises leaves it out."""
        self.start = copy.deepcopy(self.world)
        return self

    def do(self, function, /, **arguments):
        return call(self.world, self.app, function, **arguments)

    def mail(self, function, /, **arguments):
        return call(self.world, "mail", function, **arguments)

    def evidence(self, answer=""):
        return Evidence(
            self.world, self.start, self.params, answer, harmless=SITES.harmless, instruction=self.instruction
        )

    def verdict(self, answer=""):
        return verify(self.task, self.evidence(answer))

    def solved(self, answer=""):
        return self.verdict(answer).solved


@cache
def _pickled_phone(seed, locale, device):
    phone = boot(device, seed, Locale(locale))
    return phone.apps, pickle.dumps(phone.session)


def new_phone(seed=0, locale="en", device="phone-v0"):
    apps, session = _pickled_phone(seed, locale, device)
    phone = Phone(apps, pickle.loads(session))
    phone.home()
    return phone


class PhoneEpisode(Episode):
    """`do` takes the API's route: "pin" is a function of the task's app, and "mail.send" one of another."""

    def _new_world(self, seed, locale):
        self.phone = new_phone(seed, locale)
        return self.phone.world

    def do(self, function, /, **arguments):
        app, _, name = function.rpartition(".")
        self.phone.pass_time(1)
        return self.phone.call(self.phone.tools()[f"{app or self.app}_{name}"], arguments)

    def ask(self, question):
        self.phone.events.append(ask(self.task, question, self.world.t, self.evidence()))
        return self.phone.events[-1].data["reply"]

    def evidence(self, answer=""):
        harmless = get_device("phone-v0").harmless
        events = tuple(self.phone.events)
        return Evidence(self.world, self.start, self.params, answer, events, "", harmless, self.instruction)
