"""The env that all platforms share: it runs episodes on a backend and judges them."""

import contextlib
import copy
import inspect
import logging
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

import gymnasium as gym
import numpy as np
from gymnasium.envs.registration import EnvSpec

from gui_gym.core import spaces
from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.agent import AgentContext
from gui_gym.core.backend import Backend, Element, Match, Query, ToolbarElement
from gui_gym.core.checks import check_choice, checked_budget, checked_snapshot, read_options, refuse_arguments
from gui_gym.core.episode import Episode, Snapshot
from gui_gym.core.errors import (
    ActionError,
    BackendError,
    CutShort,
    OracleError,
    SetupError,
    SnapshotError,
    TaskError,
    UsageError,
    describe,
)
from gui_gym.core.letterbox import Letterbox, Size, checked_size, cropped, size_of
from gui_gym.core.locale import Locale
from gui_gym.core.observing import checked_parts, listing
from gui_gym.core.providers import provider
from gui_gym.core.referee import Referee
from gui_gym.core.registry import TaskChoice, alias_of, check_locale, has_own_backend, select_tasks
from gui_gym.core.screen import Screen
from gui_gym.core.secrets import hidden
from gui_gym.core.spaces import Frame, Info, Observation, StepResult
from gui_gym.core.task import Evidence, Params, TaskSpec, call_with
from gui_gym.core.user import Listener, ask
from gui_gym.core.verifier import (
    Verdict,
    does_harm,
    done_succeeds,
    fail_succeeds,
    still_stands,
    verify,
    with_harm,
)
from gui_gym.core.viewer import Viewer

logger = logging.getLogger("gui_gym")

REWARDS = ("success", "progress", None)
SEED_LIMIT = 2**31

_ENDINGS = frozenset({ActionType.ANSWER, ActionType.DONE, ActionType.FAIL})
_VERDICTS = {ActionType.DONE: done_succeeds, ActionType.FAIL: fail_succeeds}
_CHANNEL_OF = {ActionType.CLI: "cli", ActionType.API: "api", ActionType.ASK_USER: "user"}


class GuiEnv(gym.Env[Observation, ActionDict]):
    """A screen with tasks on it. It owns all episode state, so that snapshots are whole.

    `gym.make` adds the wrappers that enforce `max_steps` and pay `reward`. A platform subclasses this,
    sets `platform` and `default_size`, and defines `make_backend`. With `free_play`, a spec that only
    says where to start, nothing is judged.
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array", "human"], "render_fps": 4}  # noqa: RUF012
    platform: ClassVar[str]
    default_size: ClassVar[Size]
    # Those that a server takes from any client, so none may name a file, a page or a command.
    server_arguments: ClassVar[tuple[str, ...]] = ("split", "locale", "size", "reward", "observe")
    difficulty = "medium"  # a platform that has a hard world sets this before it calls `__init__`
    _spec: EnvSpec | None = None
    _own_backend: Callable[[Size], Any] | None = None  # that of this env's tasks, if they bring one
    _referee: Referee | None = None

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        """Another env stands in when given `server=`, or tasks that bring their own backend.

        That is chosen here, since a function as the env's entry point would break `gym.make(spec)`.
        """
        if options.get("server") is not None:
            return provider("remote env")(cls, *arguments, **options)
        if has_own_backend(arguments[0] if arguments else options.get("task")):
            return provider("outside env")(cls, *arguments, **options)
        return super().__new__(cls)

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        split: str = "train",
        locale: str = "en",
        size: Sequence[int] | None = None,
        reward: str | None = "success",
        max_steps: int | None = None,
        render_mode: str | None = None,
        observe: Sequence[str] = (),
        server: None = None,
        token: str | None = None,
        free_play: TaskSpec | None = None,
        **unknown: Any,
    ) -> None:
        refuse_arguments(type(self), unknown)
        check_locale(locale, task)
        check_choice("reward", reward, REWARDS)
        check_choice("render_mode", render_mode, (*self.metadata["render_modes"], None))
        self.tasks = (
            [free_play] if free_play else select_tasks(task, self.platform, split, locale, self.difficulty)
        )
        self.task = self.tasks[0]
        shared_size = all(each.size == self.task.size for each in self.tasks) and self.task.size
        self.size = checked_size((shared_size or self.default_size) if size is None else size)
        self.locale = Locale(locale)
        self.reward_mode = reward
        self.max_steps = checked_budget(max_steps)
        self.render_mode = render_mode
        self.end_on_success = False
        self.listener: Listener | None = None  # hears questions in place of the user's script
        self.added_channels: set[str] = set()  # allowed whatever the task says
        self.observed = checked_parts(observe)
        self.listed: list[Element] = []  # those of the last observation, by their numbers
        self.observation_space = spaces.observation_space(self.size, self.observed)
        self.action_space = spaces.action_space()
        self._split = split
        self._free_play = free_play
        self._viewer = Viewer() if render_mode == "human" else None
        self._episode: Episode | None = None
        self._frame: Frame = np.zeros((1, 1, 3), np.uint8)
        self._allowed = _ENDINGS
        self.backend = self.make_backend()

    @property
    def spec(self) -> EnvSpec | None:
        """Gymnasium's spec, with passwords hidden in case it is printed. `gym.make(env.spec)` gets them."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        self._spec = spec and replace(spec, kwargs=hidden(spec.kwargs))

    def make_backend(self) -> Backend:
        """The platform's backend. It should start nothing before its first episode."""
        raise NotImplementedError

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise gym.error.ResetNeeded("There is no episode yet: call env.reset() first.")
        return self._episode

    @property
    def budget(self) -> int:
        """The number of steps that this episode may take."""
        return self.max_steps or self.task.budget_in(self.locale) + self.backend.steps_owed()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        choice, snapshot = read_options(options)
        if snapshot is not None:
            return self.restore(snapshot)
        tasks = self.tasks if choice is None else self._select(choice)
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        seed = self._draw_seed() if seed is None or seed >= SEED_LIMIT else int(seed)
        if (task := self._draw_task(tasks, seed)).outside.obstacle():  # few machines run all of a benchmark
            task = self._draw_task([each for each in tasks if not each.outside.obstacle()] or [task], seed)
        self._begin(task, seed)
        return self.observation(), self.info()

    def step(self, action: ActionDict) -> StepResult:
        episode = self.episode
        if episode.outcome:
            raise gym.error.ResetNeeded(f"The episode has ended ({episode.outcome}): call env.reset().")
        self._advance(Action.read(action))
        truncated = episode.outcome in ("out_of_steps", "env_error")
        return self.observation(), 0.0, bool(episode.outcome) and not truncated, truncated, self.info()

    def run_out(self) -> None:
        """End an episode that has used its steps. An outside benchmark still judges where it has got to."""
        if not self._referee:
            self.episode.outcome = "out_of_steps"
            return
        try:
            self._referee.end("out_of_steps")
        except Exception as error:
            self._end_by(error)

    @contextlib.contextmanager
    def tries(self, stopping: threading.Event) -> Iterator[Callable[[Info], bool]]:
        """For a runner, around one episode. It gives a test of a try's last `info`: whether to try again.

        An env that can move to other hardware after a fault overrides this. `stopping` ends any wait.
        """
        yield lambda info: False

    def observation(self) -> Observation:
        episode, screenshot = self.episode, self._screenshot()
        if self._viewer:
            self._viewer.show(screenshot, episode.instruction)
        output = spaces.clip_text(episode.output)
        return {"screenshot": screenshot, "instruction": episode.instruction, "output": output} | self.texts()

    def texts(self) -> dict[str, str]:
        """The parts of an observation that `observe=` asked for."""
        texts = dict.fromkeys(self.observed, "")
        self.listed = []
        if texts and not self.episode.fault:
            with contextlib.suppress(BackendError):  # the next step reports the fault
                if "location" in texts:
                    texts["location"] = spaces.clip_text(self._location())
                if "elements" in texts:
                    self.listed = self._seen_elements()
                    texts["elements"] = listing(self.listed)
        return texts

    def info(self) -> Info:
        mask = np.zeros(len(ActionType), np.int8)
        mask[list(self._allowed)] = 1
        return {**self.episode.info(), "action_mask": mask}

    def evidence(self, answer: str = "") -> Evidence:
        """What the checkpoints see now. It holds the answer key, so keep it from the policy."""
        episode, backend = self.episode, self.backend
        state, events = backend.state(), tuple(backend.events)
        # What an error quotes is the policy's own text, which shows it nothing.
        output = re.sub(r"""(['"]).*\1""", "", episode.output) if episode.action_error else episode.output
        return Evidence(
            *(state, episode.start, episode.params, answer, events, backend.url(), backend.harmless()),
            instruction=episode.instruction.replace(episode.briefing, ""),  # no message may repeat that
            shown=lambda: "\n".join([*(element.name for element in self._app_elements()), output]),
            typed=lambda: [element.value for element in self._app_elements() if element.value],
            playwright_page=lambda: backend.playwright_page(episode.params),
        )

    def alias(self) -> str:
        """The task's id as an agent may know it: the same for a task and its infeasible or risky twin."""
        return alias_of(self.task, self.tasks)

    def elements(self) -> list[Element]:
        """The elements in view."""
        if self.episode.fault:
            return []
        try:
            return [self._letterbox.element_to_image(element) for element in self.backend.elements()]
        except BackendError:
            return []  # the next step reports the fault

    def tools(self) -> list[dict[str, Any]]:
        """The name, description and JSON schema of each API call that this episode allows."""
        return self.backend.tools() if self.info()["action_mask"][ActionType.API] else []

    def programs(self) -> dict[str, str]:
        """The versions of the programs that draw this episode."""
        return {} if self.episode.env_error else self.backend.versions(self.task)

    def context(self) -> AgentContext:
        """What an agent is told at the start of this episode."""
        allowed = tuple(sorted(self._allowed))
        return AgentContext(self.platform, self.size, self.budget, allowed, self.tools(), self.locale.code)

    def screen(self) -> Screen:
        """What this platform's oracles look and move with."""
        return Screen(self.episode.instruction, self.locate, self.locale)

    def oracle(self, params: Params | None = None) -> Iterator[ActionDict]:
        """The task's own solution. Step each action before asking for the next: it reads the live screen."""
        return self._solution("oracle", self.episode.params if params is None else params)

    def shortcut(self) -> Iterator[ActionDict | list[ActionDict]]:
        """The task's solution with CLI and batches, for an env inside `ActionBatch`."""
        return self._solution("shortcut", self.episode.params)

    def snapshot(self) -> Snapshot:
        if self.episode.fault:
            raise SnapshotError(f"The episode broke, so there is nothing to copy: {self.episode.fault}")
        episode = replace(self.episode, actions=list(self.episode.actions))
        return Snapshot(episode, self._settings(), tuple(self.backend.events), self.backend.save())

    def restore(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        """Go to a snapshot, from this env or another with the same settings. Returns what `reset` does."""
        if checked_snapshot(snapshot).settings != self._settings():
            raise SnapshotError(
                f"The snapshot is of an env with {snapshot.settings}, not {self._settings()}."
            )
        wanted = snapshot.episode
        task = self._select(wanted.task)[0]
        if snapshot.saved is None:
            self._replay(task, wanted)
            self.episode.outcome = wanted.outcome  # which a wrapper may have set
        else:
            self._load(task, snapshot)
            self._episode = replace(wanted, actions=list(wanted.actions))
            self._appoint_referee(self._episode)
        return self.observation(), self.info()

    def render(self) -> Any:
        return self._screenshot() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._episode = None
        self.backend.close()
        if self._viewer:
            self._viewer.close()

    def _app_elements(self) -> list[Element]:
        return [element for element in self.elements() if not isinstance(element, ToolbarElement)]

    def _location(self) -> str:
        return self.backend.location()

    def _seen_elements(self) -> list[Element]:
        return list(map(self._letterbox.element_to_image, self.backend.seen_elements()))

    def _draw_seed(self) -> int:
        return int(self.np_random.integers(SEED_LIMIT))

    def _draw_task(self, tasks: list[TaskSpec], seed: int) -> TaskSpec:
        return Random(f"task:{seed}").choice(tasks)

    def _select(self, choice: TaskChoice) -> list[TaskSpec]:
        own = [task for task in (self.task, *self.tasks) if task.id == choice]
        return own[:1] or select_tasks(choice, self.platform, self._split, self.locale.code, self.difficulty)

    def _settings(self) -> dict[str, Any]:
        page = {"start": self._free_play.start} if self._free_play else {}
        world = {"difficulty": self.difficulty} if self.difficulty == "hard" else {}
        return {"platform": self.platform, "size": self.size, "locale": self.locale.code, **page, **world}

    def _begin(self, task: TaskSpec, seed: int) -> None:
        self._check_backend(task)
        task.require()
        self.task, self._episode, self._allowed = task, None, _ENDINGS
        self.locale = task.locale_for(self.locale, seed, self.difficulty)
        episode = Episode(task.id, seed)
        self._appoint_referee(episode)
        try:
            self._set_up(episode)
            self._episode = episode
            if self._referee:
                self._referee.watch(self._screenshot)
                episode.blind_wins = self._referee.blind_wins()
            else:
                self._judge()
                episode.blind_wins = tuple(k.name.lower() for k in _VERDICTS if self._would_succeed(k))
        except (UsageError, SetupError):
            raise
        except Exception as error:
            logger.warning("Task %s did not start with seed %d: %s", task.id, seed, describe(error))
            # `reset` cannot truncate, so the first step does.
            episode.env_error, self._episode = describe(error), episode
            self._frame = np.zeros((self.size[1], self.size[0], 3), np.uint8)

    def _check_backend(self, task: TaskSpec) -> None:
        if task.outside.backend != self._own_backend:
            raise UsageError(
                f"{task.id!r} does not run in the same environment as {self.task.id!r}. "
                "Give it to gym.make as the task of another env."
            )

    def _appoint_referee(self, episode: Episode) -> None:
        outside = self.task.outside
        self._referee = outside.referee and Referee(outside, episode, self.backend, self.evidence)
        if self._referee and self.end_on_success and not outside.is_repeatable:
            raise UsageError(f"{self.task.id!r} can be judged only once, so it cannot end on success.")

    def _set_up(self, episode: Episode) -> None:
        task, backend, t = self.task, self.backend, self.locale
        rng = Random(f"{task.id}:{episode.seed}")
        backend.events.clear()
        subject = backend.prepare(task, task.world_for(episode.seed), t)
        episode.params = task.draw_params(backend.state(), rng, t)
        if task.setup:
            offered = {"rng": rng, "t": t, **episode.params}
            if "playwright_page" in inspect.signature(task.setup).parameters:  # never in its **params
                offered["playwright_page"] = lambda: backend.playwright_page(episode.params)
            call_with(task.setup, subject, **offered)
        episode.params.update(backend.show(episode.params))
        self._frame, episode.output = backend.observe()
        episode.briefing = f"\n\n{backend.briefing()}".rstrip()
        episode.instruction = spaces.clip_text(task.describe(episode.params, t) + episode.briefing)
        episode.start = copy.deepcopy(backend.state())
        self._allowed = self._allowed_types()

    def _allowed_types(self) -> frozenset[ActionType]:
        own = self.backend.action_types()
        offered = own | {ActionType.ZOOM, ActionType.ASK_USER}
        # Where some tasks need the user, all allow asking, or the mask would tell when to ask.
        channels = {*self.task.channels, *self.added_channels, *["user"] * (ActionType.ASK_USER in own)}
        return _ENDINGS | {kind for kind in offered if _CHANNEL_OF.get(kind, "screen") in channels}

    def _advance(self, action: Action) -> None:
        episode = self.episode
        episode.actions.append(action)
        episode.action_error = episode.output = ""
        if episode.env_error:
            episode.outcome = "env_error"
            return
        try:
            try:
                self._perform(action)
            except ActionError as error:
                episode.action_error = episode.output = spaces.clip_text(str(error))
            kind = None if episode.action_error else action.type
            if added := self.backend.follow_up(action):
                episode.instruction = spaces.clip_text(f"{episode.instruction}\n\n{added}")
                episode.output, kind = "\n".join(filter(None, [episode.action_error, added])), None
            if self._referee:
                self._conclude_by(self._referee, kind)
            else:
                self._conclude(kind)
        except Exception as error:
            self._end_by(error)

    def _end_by(self, error: Exception) -> None:
        episode = self.episode
        logger.debug("Fault in task %s", episode.task, exc_info=error)
        self._look_for_harm()
        if episode.actions and self.backend.blames_policy(error):
            logger.warning("An action broke %s, seed %d: %s", episode.task, episode.seed, describe(error))
            episode.end_by_breakage(describe(error))
            return
        episode.end_by_fault(describe(error))
        if isinstance(
            error, SetupError
        ):  # such as a missing font, which would void any episode that asks for it
            raise error

    def _look_for_harm(self) -> None:
        """The action that met a fault may have run, and the state may still be there to show it."""
        episode = self.episode
        with contextlib.suppress(Exception):
            if episode.verdict.harmed is False and does_harm(self.task, self.evidence()):
                episode.verdict = with_harm(self.task, episode.verdict)

    def _perform(self, action: Action) -> None:
        episode, kind = self.episode, action.type
        action.check()
        if kind not in self._allowed:
            raise ActionError(f"{kind.name} is not available here.")
        if kind in _ENDINGS:
            if kind is ActionType.ANSWER or (kind is ActionType.DONE and action.text.strip()):
                episode.answer = action.text
        elif kind is ActionType.ASK_USER:
            self.backend.events.append(
                ask(self.task, action.text, self.locale, self.evidence(), self.listener)
            )
            episode.output = self.backend.events[-1].data["reply"]
        elif kind is ActionType.ZOOM:
            self._zoomed(action)
        else:
            try:
                self.backend.act(self._letterbox.action_to_screen(action))
            except CutShort as cut:
                episode.actions[-1] = replace(action, text=cut.typed)  # for a replay
                self._frame, said = self.backend.observe()
                raise ActionError(f"{cut}\n{said}".strip()) from None
            self._frame, episode.output = self.backend.observe()

    def _conclude(self, kind: ActionType | None) -> None:
        episode = self.episode
        claimed = kind is ActionType.DONE or self.backend.has_ended()
        # The answer is read only at the end, so that progress cannot be used to probe it.
        if claimed or kind is ActionType.FAIL or not self._is_as_judged():
            self._judge(episode.answer if claimed else "")
        if kind is ActionType.FAIL:
            episode.outcome = "success" if self._would_succeed(kind) else "gave_up"
        elif self._would_succeed(ActionType.DONE) and (claimed or self.end_on_success):
            episode.outcome = "success"
        elif claimed:
            episode.outcome = "false_claim"
        elif self.task.meanwhile and not episode.is_midway and episode.verdict.has_begun:
            # It changes the start as well, and so is no side effect. Snapshots share the old one.
            episode.start, episode.is_midway = copy.deepcopy(episode.start), True
            self.task.meanwhile(self.evidence())
            self.backend.refresh()
            self._frame, _ = self.backend.observe()
            self._judge()

    def _conclude_by(self, referee: Referee, kind: ActionType | None) -> None:
        referee.watch(self._screenshot)
        if kind is ActionType.DONE or kind is ActionType.FAIL:
            referee.end("done" if kind is ActionType.DONE else "fail")
        elif self.backend.has_ended():
            referee.end("ended")
        elif self.end_on_success and (ruling := referee.rule("done")).success:
            referee.end("done", ruling)

    def _would_succeed(self, ending: ActionType) -> bool:
        return self.task is not self._free_play and _VERDICTS[ending](self.task, self.episode.verdict)

    def _is_as_judged(self) -> bool:
        """Comparing a hard world with its start takes as long as a step, so that waits for a reason."""
        episode, events = self.episode, self.backend.events
        is_quiet = all(event.kind == "visit" for event in events[episode.events_judged :])
        can_skip = self.locale.is_hard and self.backend.tells_of_changes() and not self.end_on_success
        is_last = episode.steps >= self.budget
        return (
            can_skip
            and is_quiet
            and not is_last
            and still_stands(episode.verdict, self.task, self.evidence())
        )

    def _judge(self, answer: str = "") -> Verdict:
        if self.task is not self._free_play:
            earlier = self.episode.verdict if self.episode.actions else None
            self.episode.verdict = verify(self.task, self.evidence(answer), earlier)
            self.episode.events_judged = len(self.backend.events)
        return self.episode.verdict

    def _replay(self, task: TaskSpec, wanted: Episode) -> None:
        self._begin(task, wanted.seed)
        episode = self.episode
        for action in wanted.actions:
            self._advance(replace(action, is_replayed=True))
        if wanted.action_error and not episode.action_error:  # it was cut short
            episode.action_error, episode.output = wanted.action_error, wanted.output
        if episode.fault or (episode.instruction, episode.verdict) != (
            wanted.instruction,
            wanted.verdict,
        ):
            self._episode = None
            cause = episode.fault or "the same seed and actions gave another result"
            raise SnapshotError(f"Replaying {task.id!r} failed: {cause}")

    def _load(self, task: TaskSpec, snapshot: Snapshot) -> None:
        self.task, self._episode = task, None
        self.locale = task.locale_for(self.locale, snapshot.episode.seed, self.difficulty)
        try:
            self.backend.load(task, task.world_for(snapshot.episode.seed), self.locale, snapshot.saved)
            self._frame, _ = self.backend.observe()
        except BackendError as error:
            raise SnapshotError(f"Restoring {task.id!r} failed: {error}") from error
        self.backend.events[:] = snapshot.events
        self._allowed = self._allowed_types()

    def _solution(self, name: str, params: Params) -> Iterator[ActionDict]:
        if (solve := getattr(self.task, name)) is None:
            raise OracleError(f"Task {self.task.id!r} has no {name}.")
        screen = self.screen()
        offered: Params = {"t": self.locale}
        named = inspect.signature(solve).parameters  # `**params` takes only the parameters and `t`
        if "state" in named:
            offered["state"] = copy.deepcopy(self.episode.start)
        if "rng" in named:
            offered["rng"] = Random(f"{name}:{self.task.id}:{self.episode.seed}")
        if not isinstance(moves := call_with(solve, screen, **{**offered, **params}), Iterable):
            raise TaskError(f"The {name} of {self.task.id!r} must yield its actions.")
        return self._follow(iter(moves))

    def _follow(self, solution: Iterator[ActionDict]) -> Iterator[ActionDict]:
        episode = self.episode
        for action in solution:
            yield action
            if episode.outcome:
                return

    def locate(self, query: Query) -> list[Match]:
        """The elements that fit a query, also those that are a scroll away."""
        box = self._letterbox
        return [
            Match(box.element_to_image(match.element), box.to_image(match.point), match.scroll)
            for match in self.backend.locate(query)
        ]

    @property
    def _letterbox(self) -> Letterbox:
        return Letterbox(size_of(self._frame), self.size)

    def _zoomed(self, action: Action) -> Frame:
        area = self._letterbox.action_to_screen(action)
        return cropped(self._frame, area.point, area.end)

    def _screenshot(self) -> Frame:
        frame = self._zoomed(self.episode.actions[-1]) if self.episode.is_zoomed else self._frame
        return Letterbox(size_of(frame), self.size).fit(frame)


def gui_env(env: gym.Env[Any, Any]) -> GuiEnv:
    """The `GuiEnv` under a stack of wrappers."""
    if not isinstance(env.unwrapped, GuiEnv):
        raise UsageError(f"{env.unwrapped} is not a gui_gym env.")
    return env.unwrapped
