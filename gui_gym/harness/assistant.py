"""From notifications to affairs, from affairs to cards, and from approvals to work."""

import contextlib
import logging
import operator
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from gui_gym import actions
from gui_gym.apps.functions import Refused
from gui_gym.core.action import ActionDict
from gui_gym.core.agent import Agent, AgentContext
from gui_gym.core.checks import checked_budget
from gui_gym.core.errors import EndpointError, OracleError, UsageError
from gui_gym.core.spaces import MAX_TEXT, Info, Observation
from gui_gym.core.workers import Env
from gui_gym.harness.devices import HarnessDevice, devices_of, time_on
from gui_gym.harness.playbook import Lookout, Playbook
from gui_gym.harness.records import Affair, Card, Handover, Notification, Option, Subtask
from gui_gym.harness.store import Progress, Store
from gui_gym.harness.supervisor import AskUser, Stopped, Supervisor
from gui_gym.rollouts.agents import ORACLE, AgentFactory, AgentThread, NoAnswer
from gui_gym.rollouts.batching import Batcher

logger = logging.getLogger("gui_gym")

_HANDLING = {"now": "open", "later": "later", "never": "dismissed"}
_AGENT_SECONDS = 3600.0


class Harness:
    """An assistant that turns notifications into decision cards, and acts once the user approves.

    See docs/harness.md.

    Args:
        database: The SQLite file with all that it knows. A new harness on the same file goes on from there.
        devices: The env that it acts in, or several by their device names.
        playbooks: One for each kind of affair. The first that recognises a notification takes it.
        agent: A class or a function that makes the agent, or "oracle" for the playbooks' own way.
        ask_user: Called with a `Handover` for what only the user may settle, such as a payment.
        max_steps: The budget of each subtask.
    """

    def __init__(
        self,
        database: str | Path,
        devices: Env | Mapping[str, Env],
        playbooks: Sequence[Playbook],
        *,
        agent: AgentFactory | str,
        ask_user: AskUser,
        max_steps: int = 60,
    ) -> None:
        if not isinstance(playbooks, Sequence) or any(isinstance(each, type) for each in playbooks):
            raise UsageError("playbooks is a list of instances, such as [CancelledFlight()].")
        if not callable(ask_user):
            raise UsageError(f"ask_user is a function that takes a Handover, not {ask_user!r:.80}.")
        self._devices, self._playbooks = devices_of(devices), {each.name: each for each in playbooks}
        if len(self._playbooks) != len(playbooks):
            raise UsageError("Each playbook needs a name of its own.")
        if agent != ORACLE and not callable(agent):
            raise UsageError(f"agent is 'oracle', or a class or function that makes one, not {agent!r:.80}.")
        if agent == ORACLE and (without := [p.name for p in playbooks if not hasattr(p, "oracle")]):
            raise UsageError(f"The playbook {without[0]!r} has no oracle, so it needs an agent.")
        if checked_budget(max_steps) is None:
            raise UsageError("max_steps is the budget of each subtask, and cannot be None.")
        self._factory, self._ask_user, self._budget = agent, ask_user, max_steps
        self._store = Store(Path(database))
        self._lock = FileLock(f"{self._store.path}.lock")
        self._agent: AgentThread | None = None

    def tick(self) -> list[Card]:
        """Read the notifications, carry out what is approved, and prepare the rest. Returns `cards()`."""
        with self._alone():
            for device in self._devices.values():
                for notification in device.notifications():
                    self.notify(notification)
            for card_id, name, option in self._store.approved():
                self._store.expire(time_on(self._devices))  # the card before may have taken long
                if playbook := self._playbooks.get(name):
                    self._carry_out(card_id, playbook, option)
            self._store.expire(time_on(self._devices))
            for affair in self._store.to_prepare():
                if playbook := self._playbooks.get(affair.playbook):
                    self._prepare(affair, playbook)
        return self.cards()

    def notify(self, notification: Notification) -> bool:
        """Take in a notification from any source. Returns False for a repeat."""
        plain = {name: _plain(getattr(notification, name)) for name in ("app", "title", "text")}
        notification = Notification(**plain, at=notification.at)
        about = None
        for name, playbook in self._playbooks.items():
            if topic := playbook.recognise(notification):
                about = name, topic, _HANDLING.get(self._store.preferences().get(name, ""), "open")
                break
        return self._store.add_event(notification, time_on(self._devices), about)

    def cards(self) -> list[Card]:
        """The cards that wait for a decision."""
        self._store.expire(time_on(self._devices))
        return self._store.cards()

    def approve(self, card_id: int, option: int) -> None:
        """Choose a card's option by its index. The next `tick` carries it out, once."""
        if option is None:
            raise UsageError("approve takes the index of an option. This card recommends none.")
        self._store.expire(time_on(self._devices))
        self._store.decide(_checked_id(card_id), option)

    def refuse(self, card_id: int) -> None:
        """Dismiss a card's affair. Nothing is done, and more news of the affair brings no card."""
        self._store.decide(_checked_id(card_id), None)

    def affairs(self) -> list[Affair]:
        """Every affair, with its state."""
        return self._store.affairs()

    def reopen(self, affair_id: int) -> None:
        """Have the next `tick` prepare an affair that was left for later, or has ended."""
        self._store.reopen(_checked_id(affair_id))

    def prefer(self, name: str, value: str) -> None:
        """Keep a preference for the playbooks. Under a playbook's name, it says when to step in."""
        if name in self._playbooks and value not in _HANDLING:
            raise UsageError(f"The preference {name!r} is one of {', '.join(_HANDLING)}, not {value!r}.")
        self._store.prefer(name, value)

    def close(self) -> None:
        """Closes the agent. The envs are the caller's."""
        if agent := self._agent:
            self._agent = None
            agent.close()

    def __enter__(self) -> "Harness":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        """Lock the database. Another harness would take running work for what a crash has left."""
        if self._lock.is_locked:
            raise UsageError("tick cannot be called from within a tick.")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UsageError("Another harness is at work on this database.") from None
        try:
            yield
        finally:
            self._lock.release()

    def _look(self) -> Lookout:
        hosts = [host for device in self._devices.values() if (host := device.host)]
        t = next(iter(self._devices.values())).gui.locale
        return Lookout(time_on(self._devices), t, self._store.preferences(), hosts)

    def _prepare(self, affair: Affair, playbook: Playbook) -> None:
        look = self._look()
        try:
            card = playbook.prepare(affair, look)
        except Refused as refusal:
            logger.warning("%s %s is not prepared yet: %s", affair.playbook, affair.key, refusal)
            return
        named = {subtask.device for option in (card.options if card else ()) for subtask in option.subtasks}
        if unknown := sorted(named - set(self._devices)):
            raise UsageError(
                f"{playbook.name} needs the device {unknown[0]!r}, and there are {list(self._devices)}."
            )
        self._store.offer(affair, card and replace(card, locale=look.t.code))

    def _carry_out(self, card_id: int, playbook: Playbook, option: Option) -> None:
        progress = self._store.progress(card_id)
        for subtask in option.in_order():
            earlier, was = [progress[name] for name in subtask.after], progress[subtask.name]
            if was.state not in ("waiting", "running"):
                continue
            if not self._store.record(card_id, subtask.name, replace(was, state="running")):
                return
            if all(each.state == "done" for each in earlier):
                ended = self._attempt(card_id, playbook, subtask, was, [each.result for each in earlier])
            else:
                ended = replace(was, state="blocked")
            self._store.record(card_id, subtask.name, ended)
            progress[subtask.name] = ended
        failures = [f"{name}: {each.result}" for name, each in progress.items() if each.state == "failed"]
        self._store.finish(card_id, " ".join(failures))

    def _attempt(
        self, card_id: int, playbook: Playbook, subtask: Subtask, was: Progress, results: list[str]
    ) -> Progress:
        if not (device := self._devices.get(subtask.device)):
            raise UsageError(f"An approved subtask needs the device {subtask.device!r}.")
        t, spent = device.gui.locale, list(was.spent)
        if playbook.is_done(subtask, self._look()):
            return replace(was, state="done")
        # With no guard, nothing tells how far the last try got.
        if was.state == "running" and (spent or not device.host):
            question = t("This was cut short, and may have been done. Do it again? ")
            if self._ask_user(Handover("retry", device.name, question + subtask.instruction)) is not True:
                return Progress("failed", spent, "It was cut short, and the user wanted no second try.")

        def spend(index: int) -> None:
            spent.append(index)
            self._store.record(card_id, subtask.name, Progress("running", spent, ""))

        known = [t("An earlier step reported: ") + result for result in results if result]
        try:
            supervisor = Supervisor(device, subtask, self._ask_user, spend)
            with self._agent_for(playbook, subtask, device) as (agent, dialect):
                result, claims = (
                    supervisor.run(agent, dialect, "\n".join([subtask.instruction, *known]), self._budget),
                    True,
                )
        except Stopped as stop:
            result, claims = str(stop), False
        is_done = playbook.is_done(subtask, self._look())
        if is_done or (is_done is None and claims):
            return Progress("done", spent, _plain(result) if claims else "")
        return Progress(
            "failed", spent, "The agent said that it was done, and it is not." if claims else _plain(result)
        )

    @contextlib.contextmanager
    def _agent_for(
        self, playbook: Any, subtask: Subtask, device: HarnessDevice
    ) -> Iterator[tuple[Agent, str | None]]:
        if isinstance(self._factory, str):
            gui = device.gui
            screen = gui.screen()
            screen.instruction = subtask.instruction
            yield _Script(gui._follow(iter(playbook.oracle(screen, subtask, gui.locale)))), None
            return
        agent = self._agent = self._agent or AgentThread(
            self._factory, _AGENT_SECONDS, threading.Event(), Batcher()
        )
        try:
            yield agent, getattr(agent.agent, "dialect", None)
        except NoAnswer as error:
            self.close()
            raise EndpointError(str(error)) from None
        finally:
            agent.end_episode()


class _Script:
    def __init__(self, moves: Iterator[ActionDict]) -> None:
        self._moves = moves

    def reset(self, context: AgentContext) -> None:
        pass

    def act(self, observation: Observation, info: Info) -> ActionDict:
        try:
            return next(self._moves, None) or actions.done()
        except OracleError as error:
            raise Stopped(str(error)) from None


def _checked_id(key: int) -> int:
    try:
        return operator.index(key)
    except TypeError:
        raise UsageError(f"Pass the id of a card or an affair, not a {type(key).__name__}.") from None


def _plain(text: str) -> str:
    """The text cut to an observation's size, with no half of a surrogate pair, which SQLite refuses."""
    return text[:MAX_TEXT].encode(errors="replace").decode()
