"""Run an agent on one subtask, and stand between it and the device."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gui_gym.core.action import FIELDS, MAX_BATCH, Action, ActionType
from gui_gym.core.agent import Agent, agent_info
from gui_gym.core.backend import Element
from gui_gym.core.letterbox import size_of
from gui_gym.core.spaces import clip_text
from gui_gym.harness import screens
from gui_gym.harness.devices import HarnessDevice
from gui_gym.harness.effects import EffectGuard
from gui_gym.harness.records import Handover, Subtask
from gui_gym.wrappers.text_actions import actions_of

AskUser = Callable[[Handover], bool | str | None]

_PLATFORMS = {"phone": "android", "browser": "web", "desktop": "desktop"}
_OURS = {ActionType.ASK_USER, ActionType.ANSWER, ActionType.DONE, ActionType.FAIL}


class Stopped(Exception):
    """The subtask ends without the agent's word that it is done."""


class Supervisor:
    def __init__(
        self, device: HarnessDevice, subtask: Subtask, ask_user: AskUser, spend: Callable[[int], None]
    ) -> None:
        self._device, self._subtask, self._ask_user, self._t = device, subtask, ask_user, device.gui.locale
        self._host = device.host
        self._guard = EffectGuard(subtask.effects, device.gui.backend.harmless() if self._host else (), spend)
        self._observation, self._info = device.look()
        self._allowed = self._allowed_types()
        self._answer, self._cleared = "", set[str]()
        self._in_field = False  # whether the focus is known to be where keys press nothing

    def run(self, agent: Agent, dialect: str | None, instruction: str, budget: int) -> str:
        """Let the agent work on an instruction for at most `budget` steps, and return its answer."""
        gui, size = self._device.gui, size_of(self._observation["screenshot"])
        platform = _PLATFORMS[self._device.name] if gui.platform == "multi" else gui.platform
        tools = gui.tools() if ActionType.API in self._allowed else []
        allowed = tuple(sorted(self._allowed))
        agent.reset(
            replace(
                gui.context(), platform=platform, size=size, budget=budget, allowed_types=allowed, tools=tools
            )
        )
        mask = np.array([kind in self._allowed for kind in ActionType], np.int8)
        while budget > 0:
            observation = {**self._observation, "instruction": clip_text(instruction)}
            chosen: Any = agent.act(observation, {**agent_info(self._info, gui.alias()), "action_mask": mask})
            if isinstance(chosen, str) and dialect:
                chosen = actions_of(chosen, dialect, gui, size, knows_elements=False)
            batch = list(chosen) if isinstance(chosen, list | tuple) else [chosen]
            budget -= not batch
            for action in map(Action.read, batch[: min(budget, MAX_BATCH)]):
                budget -= 1
                if action.type is ActionType.DONE and not action.refusal:
                    return action.text or self._answer
                if not self._take(action):
                    break
        raise Stopped("The agent ran out of steps.")

    def _allowed_types(self) -> set[ActionType]:
        """The types of action that the agent may use.

        No rule could see what a shell or a foreign API does. The sandbox's shell has no network.
        """
        gui = self._device.gui
        closed = {ActionType.SWITCH_DEVICE, *([] if self._host else [ActionType.API])}
        is_desktop = "desktop" in (gui.platform, self._device.name if gui.platform == "multi" else "")
        if not (is_desktop and getattr(gui, "is_sandboxed", True)):
            closed.add(ActionType.CLI)
        return _OURS | ({kind for kind in ActionType if self._info["action_mask"][kind]} - closed)

    def _take(self, action: Action) -> bool:
        """Check an action, and take it. Returns whether the rest of a batch may follow."""
        if not action.refusal:
            if action.type is ActionType.FAIL:
                raise Stopped(f"The agent gave up. {action.text}".strip())
            if action.type not in self._allowed:
                return self._tell(f"{action.type.name} is not available here.", is_error=True)
            if action.type is ActionType.ANSWER:
                self._answer = action.text
                return True
            if action.type is ActionType.ASK_USER:
                reply = self._ask("question", action.text)
                words = self._t("Yes.") if reply is True else reply or self._t("No.")
                return self._tell(str(words))
            elements = self._device.gui.elements() if screens.is_input(action) else []
            if screens.is_input(action) and not self._screen_allows(action, elements):
                return False
            self._in_field = screens.is_in_field_after(action, elements, self._in_field)
        return self._step(action)

    def _screen_allows(self, action: Action, elements: Sequence[Element]) -> bool:
        t = self._t
        if not (elements or self._host):
            return self._tell("The screen cannot be checked now, so it takes no input.", is_error=True)
        # Words such as "protected by reCAPTCHA" stay when the puzzle has gone.
        self._cleared &= (shown := screens.captchas(elements))
        if shown - self._cleared or screens.touches_captcha(action, elements):
            self._hand_over("captcha", t("Please answer the CAPTCHA."))
            self._cleared = screens.captchas(self._device.gui.elements())
            return False
        if screens.login_control(action, elements):
            return self._sign_in()
        if self._host:
            return True
        # Most sites offer to sign in on every page, so this is no reason to call the user.
        if control := screens.sign_in_by_keys(action, elements, self._in_field):
            hint = t('These keys could press "{}". Click first.')
            return self._tell(hint.format(control.name), is_error=True)
        purpose = " ".join(effect.description for effect in self._subtask.effects)
        if control := screens.payment_control(action, elements, self._in_field):
            self._confirm(t('Press "{name}"? {purpose}', name=control.name, purpose=purpose).strip())
        elif screens.presses_unnamed(action, elements, self._in_field):
            return self._allows_unnamed(action, purpose)
        return True

    def _allows_unnamed(self, action: Action, purpose: str) -> bool:
        """Ask the user about a control with no name.

        It could be anything, a payment too. A no leaves the agent free to find a way with names.
        """
        t, (across, down) = self._t, action.point
        if "point" in FIELDS[action.type]:
            question = t(
                "Press a control with no name, {across:.0%} across and {down:.0%} down the screen?",
                across=across,
                down=down,
            )
        else:
            question = t("Press a key that may work a control with no name?")
        if self._ask("control", f"{question} {purpose}".strip()) is True:
            return True
        refusal = t("That may press a control with no name, and the user did not allow it.")
        return self._tell(refusal, is_error=True)

    def _step(self, action: Action) -> bool:
        guard, move = self._guard, action.to_dict()
        with self._guarded():
            self._observation, self._info = self._device.step(move)
        effect, wants_login, guard.wanted, guard.wants_login = guard.wanted, guard.wants_login, None, False
        if wants_login:
            return self._sign_in()
        if effect:
            self._confirm(self._t("Pay now? ") + effect.description)
            guard.confirmed = effect
            if action.type is ActionType.TYPE:  # typing it again would change the form
                return self._tell(self._t("The user has confirmed. Submit it again."))
            return self._step(action)
        return not self._info["action_error"]

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        """Guard the apps' calls during the agent's steps.

        What the user does on a device is their own business.
        """
        if self._host:
            self._host.guard = self._guard
        try:
            yield
        finally:
            if self._host:
                self._host.guard = None

    def _sign_in(self) -> bool:
        self._hand_over("login", self._t("Please sign in."))
        return False

    def _ask(self, kind: Any, text: str) -> bool | str | None:
        reply = self._ask_user(Handover(kind, self._device.name, text))
        self._in_field = False
        if not self._device.is_in_front:  # the user has turned to another, which has no guard
            self._observation, self._info = self._device.look()
        return reply

    def _hand_over(self, kind: Any, text: str) -> None:
        if self._ask(kind, text) is not True:
            raise Stopped(f"The user did not take over the {kind}.")
        self._observation, self._info = self._device.look()
        self._tell(self._t("The user has done that part. Go on."))

    def _confirm(self, text: str) -> None:
        if self._ask("payment", text) is not True:
            raise Stopped("The user did not confirm the payment.")

    def _tell(self, text: str, is_error: bool = False) -> bool:
        self._observation = {**self._observation, "output": clip_text(text)}
        self._info = {**self._info, "action_error": text * is_error}
        return False
