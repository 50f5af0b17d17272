"""The devices as PettingZoo agents, which act at once and share a reward."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import error, spaces
from pettingzoo import ParallelEnv

from gui_gym.core import spaces as gui_spaces
from gui_gym.core.action import Action, ActionDict, ActionType
from gui_gym.core.backend import Element
from gui_gym.core.checks import check_choice
from gui_gym.core.errors import UsageError
from gui_gym.core.letterbox import Letterbox, Size, checked_size, size_of
from gui_gym.core.registry import TaskChoice
from gui_gym.core.spaces import Frame, Info, Observation
from gui_gym.envs.multi.backend import BROWSER, DESKTOP, DEVICES, PHONE
from gui_gym.envs.multi.env import MultiEnv

logger = logging.getLogger("gui_gym")

_SIZES = {PHONE: (412, 915), BROWSER: (1280, 720), DESKTOP: (1280, 720)}
_RENDERED_HEIGHT = 720
_ENDINGS = (ActionType.DONE, ActionType.FAIL)


class _ActionSpace(spaces.Dict):
    """PettingZoo's tools sample with `info["action_mask"]` as it is."""

    def sample(self, mask: Any = None, probability: Any = None) -> dict[str, Any]:
        if isinstance(mask, np.ndarray):
            mask = {**dict.fromkeys(self.spaces), "type": mask}
        return super().sample(mask, probability)


class _Turns(MultiEnv):
    """The env that the agents take turns at. A turn costs no step, and gives the device its own size."""

    def __init__(self, task: TaskChoice | None, sizes: Mapping[str, Size], **options: Any) -> None:
        self._own_sizes = sizes
        super().__init__(task, **options)

    def turn_to(self, device: str) -> None:
        self.size = self._own_sizes[device]
        if not self.episode.fault:
            self.backend.device = device
            try:
                self._frame, _ = self.backend.observe()
                self._allowed = self._allowed_types()
            except Exception as fault:
                if not self.episode.outcome:
                    self._end_by(fault)

    def view(self) -> Frame:
        return self._letterbox.fit(self._frame)

    def _sizes(self) -> Mapping[str, Size]:
        return self._own_sizes

    def _allowed_types(self) -> frozenset[ActionType]:
        return super()._allowed_types() - {ActionType.SWITCH_DEVICE}


class ParallelDevices(ParallelEnv[str, Observation, ActionDict]):
    """See docs/several-devices.md."""

    metadata = {"name": "gui_gym_multi_v0", "render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        task: TaskChoice | None = None,
        *,
        split: str = "train",
        locale: str = "en",
        sizes: Mapping[str, Sequence[int]] | None = None,
        reward: str | None = "success",
        max_steps: int | None = None,
        render_mode: str | None = None,
        instruction: str | None = None,
        channels: Sequence[str] = (),
        observe: Sequence[str] = (),
        difficulty: str = "medium",
    ) -> None:
        check_choice("render_mode", render_mode, ("rgb_array", None))
        if not isinstance(sizes, Mapping | None):
            raise UsageError(f"sizes maps agents to sizes, as in {{'phone': (412, 915)}}, not {sizes!r:.80}.")
        for device in sizes or {}:
            check_choice("each key of sizes", device, DEVICES)
        own = {device: checked_size(size) for device, size in {**_SIZES, **(sizes or {})}.items()}
        options = {"split": split, "locale": locale, "reward": reward, "max_steps": max_steps}
        options["difficulty"] = difficulty
        self._gui = _Turns(task, own, instruction=instruction, channels=channels, observe=observe, **options)
        self.possible_agents, self.agents, self.render_mode = list(DEVICES), [], render_mode
        self.observation_spaces = {
            agent: gui_spaces.observation_space(own[agent], self._gui.observed) for agent in DEVICES
        }
        self.action_spaces = {agent: _ActionSpace(gui_spaces.action_space().spaces) for agent in DEVICES}
        self._steps, self._first = 0, PHONE
        self._screenshots: dict[str, Frame] = {}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        # PettingZoo requires that other options are accepted.
        if unknown := set(options or {}) - {"task"}:
            logger.warning("reset takes the option 'task', and ignores %s.", sorted(unknown, key=str))
        self.agents = []
        self._gui.reset(seed=seed, options={"task": (options or {}).get("task")})
        self.agents, self._steps, self._first = list(DEVICES), 0, self._gui.device
        return self._look({}, {}, {})

    def step(
        self, actions: Mapping[str, ActionDict]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        gui = self._gui
        if not self.agents:
            raise error.ResetNeeded("There is no episode, or it has ended: call env.reset().")
        if not isinstance(actions, Mapping) or set(actions) - set(DEVICES):
            raise UsageError(f"step takes a dict of actions for some of {', '.join(DEVICES)}.")
        moves = {agent: Action.read(actions[agent]) for agent in DEVICES if agent in actions}
        episode, before = gui.episode, gui.episode.progress
        said: dict[str, list[str]] = {agent: [] for agent in DEVICES}
        refusals, zoomed = {}, {}
        # An ending comes last, so that what the others do in the same step counts.
        for agent in sorted(moves, key=lambda agent: moves[agent].type in _ENDINGS):
            gui.turn_to(agent)
            if episode.outcome:
                break
            observation, *_ = gui.step(actions[agent])
            said[agent].insert(0, observation["output"])
            refusals[agent] = episode.action_error
            if episode.is_zoomed:
                zoomed[agent] = observation["screenshot"]
            if moves[agent].type is ActionType.ANSWER and not episode.action_error:
                for other in set(DEVICES) - {agent}:
                    said[other].append(f"{agent}: {moves[agent].text}")
        self._steps += 1
        if not episode.outcome and (episode.env_error or self._steps >= gui.budget):
            episode.outcome = "env_error" if episode.env_error else "out_of_steps"
        observations, infos = self._look(said, refusals, zoomed)
        paid = {"success": float(episode.outcome == "success"), "progress": episode.progress - before}
        truncated = episode.outcome in ("out_of_steps", "env_error")
        self.agents = [] if episode.outcome else self.agents
        return (
            observations,
            dict.fromkeys(DEVICES, paid.get(gui.reward_mode or "", 0.0)),
            dict.fromkeys(DEVICES, bool(episode.outcome) and not truncated),
            dict.fromkeys(DEVICES, truncated),
            infos,
        )

    def oracle(self) -> Iterator[dict[str, ActionDict]]:
        """The task's own solution, with one agent acting at a time. Step each before asking for the next."""
        agent = self._first
        self._gui.turn_to(agent)
        for move in self._gui.oracle():
            if (action := Action.read(move)).type is ActionType.SWITCH_DEVICE:
                agent = action.text
            else:
                yield {agent: move}
            self._gui.turn_to(agent)

    def elements(self, agent: str) -> list[Element]:
        """The elements in view on a device."""
        check_choice("agent", agent, DEVICES)
        self._gui.turn_to(agent)
        return self._gui.elements()

    def tools(self, agent: str) -> list[dict[str, Any]]:
        """The API calls that a device allows."""
        check_choice("agent", agent, DEVICES)
        self._gui.turn_to(agent)
        return self._gui.tools()

    def render(self) -> Frame | None:
        """The three screens side by side."""
        if self.render_mode is None or not self._screenshots:
            return None
        parts = []
        for frame in self._screenshots.values():
            width, height = size_of(frame)
            size = max(round(width * _RENDERED_HEIGHT / height), 1), _RENDERED_HEIGHT
            parts.append(Letterbox((width, height), size).fit(frame))
        return np.concatenate(parts, axis=1)

    def close(self) -> None:
        self.agents = []
        self._gui.close()

    def _look(
        self, said: Mapping[str, list[str]], refusals: Mapping[str, str], zoomed: Mapping[str, Frame]
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        gui, observations, masks = self._gui, {}, {}
        for agent in DEVICES:
            gui.turn_to(agent)
            self._screenshots[agent], masks[agent] = zoomed.get(agent, gui.view()), gui.info()["action_mask"]
            observations[agent] = {
                "screenshot": self._screenshots[agent],
                "instruction": gui.episode.instruction,
                "output": gui_spaces.clip_text("\n".join(filter(None, said.get(agent, ())))),
                **gui.texts(),
            }
        shared = gui.episode.info()
        return observations, {
            agent: {**shared, "action_error": refusals.get(agent, ""), "action_mask": masks[agent]}
            for agent in DEVICES
        }
