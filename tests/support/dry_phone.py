"""Play a phone task's oracle with no browser: each route of the planner is carried out on the session."""

import contextlib
import copy
from itertools import product
from random import Random
from types import SimpleNamespace

import gui_gym
from gui_gym import Evidence, Locale, TaskSpec
from gui_gym.apps import get_app, get_device
from gui_gym.apps.aims import Aim
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.authoring.generation.drafts import Drafter
from gui_gym.authoring.generation.validation import Rejected, validate
from gui_gym.authoring.generation.weights import Weights
from gui_gym.core.action import Action
from gui_gym.core.task import call_with
from gui_gym.core.user import ask
from gui_gym.core.verifier import verify
from gui_gym.envs.android import pin
from gui_gym.envs.android.backend import boot
from gui_gym.envs.android.paging import all_rows
from gui_gym.envs.android.painter import paint
from gui_gym.envs.android.sketch import PICKERS, PhoneSketch
from gui_gym.envs.android.tour import explore
from gui_gym.envs.shared.apps.planner import find_route


class DryPhone:
    """A phone with its controls at hand. It is also a screen for an oracle."""

    def __init__(self, device, seed=0, t=None):
        self.device = get_device(device)
        self.phone = boot(device, seed, t or Locale())
        self.world, self.session, self.uses = self.phone.world, self.phone.session, 0
        self.phone.home()

    def go_to(self, place):
        return self.pursue(Aim.at(place))

    def pursue(self, aim):
        for use in find_route(PhoneSketch.of(self.phone), aim):
            self.use(use.how, use.what, use.value)
        return iter(())

    def use(self, how, what=None, value=None):
        phone, canvas = self.phone, paint(self.phone, all_rows).canvas
        self.session.toast, self.uses = "", self.uses + 1
        if how == "open":
            phone.launch(what)
        elif how == "back":
            phone.go_back()
        elif how == "fill":
            if self.session.overlay and self.session.overlay.name in PICKERS:
                phone.close_popup()
            phone.set_field(canvas.fields[what], value, canvas)
        else:
            phone.perform(canvas.fields[what].enter if how == "enter" else what, canvas)
        if pin.waiting(self.session):
            self.use("fill", pin.FIELD, self.world.t.pin)
        phone.pass_time(1)

    def controls(self):
        canvas = paint(self.phone, all_rows).canvas
        return [
            each.gestures["tap"]
            for each in canvas.controls
            if each.layer is self.session.top and "tap" in each.gestures
        ]

    def tap(self, *words):
        """The first control whose intents hold all of these words."""
        self.use("tap", next(each for each in self.controls() if all(word in repr(each) for word in words)))

    def html(self):
        return paint(self.phone).parts[1]


class DryEpisode(DryPhone):
    """The episode that the env starts for this task and seed. `p` holds its parameters."""

    def __init__(self, task, seed=0, locale="en", difficulty="medium"):
        self.task = gui_gym.get_task(task) if isinstance(task, str) else task
        t = self.task.locale_for(Locale(locale), seed, difficulty)
        super().__init__(self.task.device, self.task.world or seed, t)
        rng = Random(f"{self.task.id}:{seed}")
        self.params = self.task.draw_params(self.world, rng, t)
        if self.task.setup:
            call_with(self.task.setup, self.world, **{"rng": rng, "t": t, **self.params})
        self.p, self.instruction = SimpleNamespace(**self.params), self.task.describe(self.params, t)
        self.start = copy.deepcopy(self.world)

    def do(self, function, /, **arguments):
        self.phone.pass_time(1)
        return self.phone.call(self.device.functions[function], arguments)

    def evidence(self, answer=""):
        page, events = self.session.page, tuple(self.phone.events)
        url = f"{page.app}:{page.address}"
        return Evidence(
            self.world, self.start, self.params, answer, events, url, self.device.harmless, self.instruction
        )

    def verdict(self, answer=""):
        return verify(self.task, self.evidence(answer))

    def rehearsed(self):
        """The verdict on the world that the task's steps lead to."""
        self.world = self.task.oracle.rehearsed(self.start, self.params)[1][-1]
        return self.verdict()

    def played(self):
        """The verdict once the oracle has finished."""
        for action in call_with(self.task.oracle, self, state=self.start, t=self.world.t, **self.params):
            action = Action.read(action)
            if action.type.name == "ASK_USER":
                self.phone.events.append(ask(self.task, action.text, self.world.t, self.evidence()))
        return self.verdict(action.text)


def tasks_of(app):
    return [task.id for task in get_app(app).contents("tasks", TaskSpec)]


def check_rehearsal(task_id, seeds):
    """In each language and world. A question changes nothing, so only its start is judged."""
    task = gui_gym.get_task(task_id)
    for seed, locale, difficulty in product(seeds, ("en", "zh"), task.difficulties):
        episode = DryEpisode(task, seed, locale, difficulty)
        if task.feasible:
            assert not any(held for _, held in episode.verdict().checkpoints), (seed, locale, difficulty)
            verdict = episode.rehearsed()
            is_done = verdict.solved or not {"question", "ask-user"}.isdisjoint(task.tags)
            assert is_done and ("ask-user" in task.tags or not verdict.side_effects), (
                seed,
                locale,
                difficulty,
            )


def skills_of(app):
    return [name for name in get_device("phone-v1").skills if name.startswith(f"{app}.")]


def check_skill(name):
    """The generator makes a sound task of it, in the first world that allows one, and the planner does it."""
    device = get_device("phone-v1")
    for world in range(1, 9):
        drafter = Drafter(
            device, [device.skills[name]], world, Random(0), Weights({}), ("en", "zh"), "medium"
        )
        with contextlib.suppress(Rejected):
            record = drafter.draft("single")
            for language in ("en", "zh"):
                validate(record, drafter.worlds[language], Random(0))
            assert DryEpisode(spec_of(record)).played().solved, record.instruction
            return record.instruction
    raise AssertionError(f"No task can be made of {name}.")


def check_tour(phone, app):
    phone.phone.launch(app)
    for move in explore(phone.phone):
        if move.gesture == "tap" and not move.control.is_checked:
            intents = move.control.gestures["tap"]
            is_reload = all(intent.verb in ("go", "swap") for intent in intents)
            assert is_reload or move.before.picture.parts != move.after.picture.parts, (
                f"{intents} does nothing"
            )
