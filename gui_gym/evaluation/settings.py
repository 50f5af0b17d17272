"""Everything that decides an evaluation's score. A run resumes only with the same."""

import hashlib
import json
import re
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from gui_gym.core.registry import get_suite, get_task
from gui_gym.core.secrets import shown
from gui_gym.demonstrations.workflows.workflow import Workflow, digest
from gui_gym.evaluation.identity import SERVED

MAX_EPISODES = 1_000_000

_ARGUMENTS = ("locale", "size", "max_steps", "difficulty", "observe")
# So that a run which uses none of them keeps its default folder from one release to the next.
_ONLY_IF_SET = (
    *("revision", "observe", "env", "wrappers", "sampling"),
    *("identity", "variant", "demo", "benchmark"),
)


@dataclass(frozen=True)
class RunSettings:
    """All that decides an evaluation's score.

    `tasks` maps ids to versions. A `size` or `max_steps` of None is the env's or the task's own.
    """

    agent: str
    tasks: Mapping[str, int]
    seeds: tuple[int, ...]
    locale: str = "en"
    size: tuple[int, int] | None = None
    max_steps: int | None = None
    suite: str | None = None
    revision: int | None = None  # of the suite
    difficulty: float | None = None  # of CAPTCHAs. 1 also picks the hard world.
    data: str | None = None  # the benchmark's, or the folder whose rows are the tasks
    boxes: str | None = None
    benchmark: Mapping[str, Any] | None = None  # its name, options, and how many of its tasks cannot run
    agent_options: Mapping[str, Any] | None = None  # those that shape its answers, and no address or key
    workflows: Sequence[Workflow] = ()
    observe: Sequence[str] = ()
    env: Mapping[str, Any] | None = None  # other arguments of `gym.make`, stored without their secrets
    wrappers: Sequence[str] = ()
    sampling: Mapping[str, Any] | None = None  # of a chat model, by platform
    identity: Mapping[str, str] | None = None  # of the agent, by content

    @classmethod
    def of_suite(cls, name: str, agent: str) -> "RunSettings":
        suite = get_suite(name)
        tasks, seeds = dict(suite.tasks), tuple(suite.seeds)
        return cls(agent, tasks, seeds, suite.locale, suite.size, suite=name, revision=suite.revision)

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = json.loads(
            json.dumps(asdict(replace(self, workflows=(), env=shown(self.env or {}))))
        )
        del plain["workflows"]
        plain |= {"variant": self.variant(), "demo": self.workflows and digest(self.workflows)}
        return {name: value for name, value in plain.items() if value or name not in _ONLY_IF_SET}

    def arguments(self) -> dict[str, Any]:
        """The arguments for `gym.make`."""
        named = {name: value for name in _ARGUMENTS if (value := getattr(self, name)) not in (None, ())}
        return {**named, **(self.env or {})}

    def variant(self) -> str:
        """How the run departs from its suite or benchmark, so that its score is not taken for their own."""
        arguments = shown(self.env or {})
        if self.suite:
            own_size = get_suite(self.suite).size
        elif self.benchmark:
            own_size = get_task(next(iter(self.tasks))).size
            changed = {"max_steps": self.max_steps, "locale": self.locale != "en" and self.locale}
            arguments |= {**self.benchmark["options"], **{k: v for k, v in changed.items() if v}}
        else:
            return ""
        parts = ["x".join(map(str, self.size or ()))] * (self.size not in (None, own_size))
        parts += [f"with {part}" for part in (*self.observe, *self.wrappers)]
        parts += [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in arguments.items()]
        return ", ".join(parts)

    def default_folder(self) -> Path:
        """A folder named after the settings, so that the same command resumes, and no other does."""
        named = {name: value for name, value in self.to_json().items() if (name, value) != ("revision", 1)}
        named.pop("sampling", None)  # it follows from the dialect and the options
        if known := {part: value for part, value in named.pop("identity", {}).items() if part != SERVED}:
            named["identity"] = known
        digest = hashlib.sha256(json.dumps(named, sort_keys=True).encode()).hexdigest()
        name = re.sub(r"\W+", "-", (self.agent_options or {}).get("model", self.agent)).strip("-")[-40:]
        return Path("runs", f"{name}-{digest[:8]}")

    def correction(self, stored: Mapping[str, Any]) -> str:
        """How the tasks of an earlier run have changed since, which no option undoes. Empty if none has."""
        if self.suite and self.suite == stored.get("suite") and self.revision != stored["revision"]:
            return f"it played revision {stored['revision']} of {self.suite}, which is now in {self.revision}"
        for task, version in stored.get("tasks", {}).items():
            if self.tasks.get(task, version) != version:
                return f"the task {task} has another version now"
        return ""

    def differences(self, stored: Mapping[str, Any]) -> list[str]:
        """How the settings of an earlier run differ, in words, if there is no `correction`."""
        # An earlier release stored a URL with its password.
        return _differences({**stored, "env": shown(stored.get("env") or {})}, self.to_json())


def _differences(before: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    found = []
    for name in {**now, **before}:
        old, new = before.get(name), now.get(name)
        if name in ("identity", "sampling", "variant"):  # the first is compared apart, and the others follow
            continue
        if name in ("agent_options", "env", "benchmark", "options"):
            found += _differences(old or {}, new or {})
        elif name == "tasks" and old != new:
            found.append(_tasks_difference(old or {}, new or {}))
        elif name == "demo" and old != new:
            found.append(f"--demo {'is new' if not old else 'is gone' if not new else 'has changed'}")
        elif old != new:
            found.append(f"{name} was {reprlib.repr(old)}, and is now {reprlib.repr(new)}")
    return found


def _tasks_difference(before: Mapping[str, int], now: Mapping[str, int]) -> str:
    first, *others = sorted(before.keys() ^ now.keys())
    how = "is gone" if first in before else "is new"
    return f"the task {first} {how}" + (f", and {len(others)} more differ" if others else "")
