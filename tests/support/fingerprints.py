"""Fingerprints of episodes: what a seed gives, in four short hashes.

`PYTHONPATH=tests python -m support.fingerprints [NAME ...]` records the tasks that are new or have a new
version. It never replaces the fingerprints of a version that it has recorded.
"""

import datetime
import hashlib
import json
import re
import sys
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import cache

import gymnasium as gym

import gui_gym
from gui_gym.apps.rehearsal import rehearse
from gui_gym.apps.task_file.reading import read_records
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.core.backend import Query
from gui_gym.core.changes import ABSENT, diff, parts
from gui_gym.core.platforms import env_id_of
from support.processes import ROOT

FOLDER = ROOT / "tests" / "frozen"
PARTS = ("instruction", "parameters", "start state", "first screen")
SUITES = (
    *("android-v0", "web-v0", "safety-v0", "captcha-v0", "grounding-v0", "desktop-v0", "multi-v0"),
    *("android-hard-v0", "web-hard-v0", "desktop-hard-v0"),
)
# Most templates are in no suite, and no suite is in Chinese. These have seed 0 of each.
TEMPLATES = {"templates-en": "en", "templates-zh": "zh"}
NAMES = (*SUITES, *TEMPLATES)

_ON_APPS = ("android/*", "android/safety/*", "web/*", "web/safety/*")
_PLAIN = (str, int, float, type(None), Decimal, datetime.date, datetime.time, datetime.timedelta)


@dataclass(frozen=True)
class Episodes:
    tasks: tuple[str, ...]
    seeds: tuple[int, ...]
    locale: str
    size: tuple[int, int] | None = None


@cache
def episodes(name):
    if name in TEMPLATES:
        ids = sorted({task for glob in _ON_APPS for task in gui_gym.list_tasks(glob)})
        return Episodes(tuple(ids), (0,), TEMPLATES[name])
    suite = gui_gym.get_suite(name)
    return Episodes(tuple(suite.tasks), tuple(suite.seeds), suite.locale, suite.size)


def stored(name):
    """By task: its version, and the fingerprint of each seed."""
    path = FOLDER / f"{name}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def content(value):
    """A state as JSON, with no name of a class or a module, so that moving code changes nothing."""
    if isinstance(value, Enum):
        return content(value.value)
    if isinstance(value, gui_gym.Locale):  # a hard world's seed shows in all else
        return [["code", value.code]]
    if isinstance(value, _PLAIN) or value is ABSENT:
        return str(value) if isinstance(value, str) else repr(value)
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, re.Pattern):
        return value.pattern
    if isinstance(value, set | frozenset):
        return sorted(map(content, value), key=repr)
    if isinstance(value, list | tuple):
        return list(map(content, value))
    if (named := parts(value)) is None:
        raise TypeError(f"A fingerprint cannot hold a {type(value).__name__}.")
    # A dict's order can show on screen. That of a record's fields, or of the parameters, cannot.
    pairs = [[content(key), content(inner)] for key, inner in named.items()]
    return pairs if isinstance(value, dict) else sorted(pairs, key=repr)


def screen_structure(gui):
    """Each element's role, name and value, also out of view, so that fonts make no difference.

    A desktop's elements depend on the versions of its programs, so there it is the front window's title.
    """
    if "desktop" in (gui.platform, getattr(gui, "device", "")):
        return gui.backend.location()
    found = (match.element for match in gui.backend.locate(Query()))
    return sorted([each.role, each.name, each.value, str(each.checked)] for each in found)


def described(env, task, seed):
    observation, info = env.reset(seed=seed, options={"task": task})
    assert info["env_error"] == ""
    gui = env.unwrapped
    params = sorted(content(dict(gui.episode.params)))
    return observation["instruction"], params, content(gui.episode.start), screen_structure(gui)


def fingerprint(env, task, seed):
    return " ".join(map(_hash, described(env, task, seed)))


def skill_lines():
    """One generated task for each skill, as a user may have stored it."""
    records = (record for _, record in read_records(FOLDER / "skills.jsonl"))
    return {f"{record.platform} {record.steps[0]['do']}": record for record in records}


def outcome_of(record):
    """A hash of the state that a line of a task file asks for, in each of its languages."""
    known, hashes = record.on, []
    for code in record.instruction:
        start = known.world(record.world, gui_gym.Locale(code))
        _, worlds = rehearse(known, start, record.steps_in(code))
        hashes.append(_hash([[change.label, content(change.after)] for change in diff(start, worlds[-1])]))
    return " ".join(hashes)


def _hash(part):
    return hashlib.sha256(json.dumps(part).encode()).hexdigest()[:6]


def env_arguments(name, task):
    chosen = episodes(name)
    size = {"size": chosen.size} if chosen.size else {}
    return {"id": env_id_of(task.partition("/")[0]), "task": task, "locale": chosen.locale, **size}


def record(name):
    old, new = stored(name), {}
    for task in episodes(name).tasks:
        version = gui_gym.get_task(task).version
        if old.get(task, {}).get("version") == version:
            new[task] = old[task]
            continue
        with gym.make(**env_arguments(name, task)) as env:
            seeds = {str(seed): fingerprint(env, task, seed) for seed in episodes(name).seeds}
            # Where a target lies depends on how the browser lays out text.
            drawn_by = env.unwrapped.programs() if task.startswith("grounding/") else {}
        new[task] = {"version": version, **drawn_by, "seeds": seeds}
    _write(name, new)


def record_skills():
    old, new = stored("skills"), {}
    for name, line in skill_lines().items():
        entry = {"version": spec_of(line).version, "outcome": outcome_of(line)}
        new[name] = old[name] if old.get(name, {}).get("version") == entry["version"] else entry
    _write("skills", new)


def _write(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items())
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    from gui_gym.envs.shared.browser.shared import BrowserLease

    (lease := BrowserLease()).hold()
    for each in sys.argv[1:] or (*NAMES, "skills"):
        record_skills() if each == "skills" else record(each)
    lease.release()
