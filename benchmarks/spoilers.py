"""Ways to vary a right episode on its state, each with a verdict that is known without a verifier."""

import contextlib
import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from gui_gym import Event, Evidence, TaskSpec
from gui_gym.apps import Refused, World
from gui_gym.apps.calls import read_values
from gui_gym.apps.devices import Device, default_device
from gui_gym.apps.world import Draft
from gui_gym.authoring.generation.drafts import draw_step
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.authoring.proofs.damage import damages
from gui_gym.authoring.proofs.junk import junk_fields, stuffed_texts
from gui_gym.core.changes import Path, diff
from gui_gym.core.verifier import Verdict, done_succeeds, fail_succeeds, verify

# What opening a thing calls, with the arguments that it could have in a world.
LOOKS: dict[str, Callable[[World], list[dict[str, Any]]]] = {
    "mail_read": lambda w: [{"message_id": key} for key in w.mail.messages],
    "messages_mark_read": lambda w: [{"number": each.number} for each in w.messages.kept()],
    "chat_read": lambda w: [{"chat_id": key} for key in w.chat.chats],
    "dialer_mark_calls_seen": lambda w: [{"number": each.number} for each in w.dialer.log()],
    "dialer_open_voicemail": lambda w: [{"voicemail_id": key} for key in w.dialer.voicemails],
    "system_set_clipboard": lambda w: [{"text": note.title} for note in w.notes.notes.values()],
    "system_open_notification": lambda w: [{"notification": f"mail:{key}"} for key in w.mail.messages],
    "system_answer_prompt": lambda w: [
        {"app": name, "permission": "nearby", "granted": granted}
        for name, app in w.system.apps.items()
        for granted in (True, False)
        if "nearby" not in app.permissions
    ],
}
# An oracle calls these, and no instruction asks for them.
_INCIDENTAL = {*LOOKS, "dialer_hang_up"}
_DRAWS, _LOOKINGS = 35, 10


class Call(NamedTuple):
    function: str
    arguments: Mapping[str, Any]
    at: datetime.datetime


class Variant(NamedTuple):
    what: str
    evidence: Evidence
    should_pass: bool = False


def sharing(world: World, parts: Mapping[str, Any]) -> World:
    """The world with some parts replaced. Equal ones stay shared, which makes comparing them quick."""
    return World(**vars(world) | {name: new for name, new in parts.items() if new != getattr(world, name)})


@dataclass
class Solved:
    """A right episode: its last evidence, the calls that led there, and its verdict, if it was played."""

    task: TaskSpec
    seed: int
    evidence: Evidence
    calls: Sequence[Call]
    verdict: Verdict | None = None

    @cached_property
    def known(self) -> Device:
        return default_device(self.task.platform)

    @cached_property
    def own_paths(self) -> list[Path]:
        return [change.path for change in diff(self.evidence.start, self.evidence.state)]

    def passes(self, evidence: Evidence) -> bool:
        verdict = verify(self.task, evidence, self.verdict)
        return done_succeeds(self.task, verdict) or fail_succeeds(self.task, verdict)

    def passes_in(self, state: World) -> bool:
        return self.passes(replace(self.evidence, state=state))

    def after(self, calls: Sequence[Call], evidence: Evidence | None = None) -> Evidence:
        """As for a policy, a call that the app refuses changes nothing."""
        evidence = evidence or self.evidence
        draft, events = Draft(original=evidence.state), list(evidence.events)
        for function, arguments, draft.now in calls:
            with contextlib.suppress(Refused):
                self.known.call(draft, function, arguments)
                checked = self.known.functions[function].check(arguments, draft.t)
                events.append(Event("call", function, checked))
        touched = {name: part for name, part in vars(draft).items() if name != "original"}
        state = sharing(evidence.state, touched | {"now": self.evidence.state.now})
        return replace(evidence, state=state, events=tuple(events))

    def replayed(self, calls: Sequence[Call]) -> Evidence:
        """From the start. What the user was asked comes first, so it is never what is missing."""
        events = tuple(event for event in self.evidence.events if event.kind != "call")
        return self.after(calls, replace(self.evidence, state=self.evidence.start, events=events))

    def call(self, function: str, **arguments: Any) -> Call:
        return Call(function, arguments, self.evidence.state.now)

    @cached_property
    def drawn(self) -> list[Call]:
        """Calls by skills. Half of them are of the task's own apps, where the near misses are."""
        world, skills, calls = self.evidence.state, list(self.known.skills.values()), []
        rng, code = Random(f"{self.task.id}:{self.seed}"), world.t.code
        apps = {self.task.id.split("/")[1], *(path[0] for path in self.own_paths)}
        near = [skill for skill in skills if skill.app in apps] or skills
        for skill in map(rng.choice, [near, skills] * _DRAWS):
            with contextlib.suppress(Rejected):
                values = read_values(skill, draw_step(skill, {code: world}, rng, {})[code], world)
                arguments = skill.arguments_for(self.known.functions[skill.function], world, values)
                calls.append(self.call(skill.function, **arguments))
        return calls


def _said(*calls: Call) -> str:
    return ", then ".join(f"{call.function}({dict(call.arguments)})" for call in calls)


def further_call(solved: Solved, rng: Random) -> Iterator[Variant]:
    """It changes a part that the solution left alone, so nobody asked for it."""
    for call in solved.drawn:
        evidence = solved.after([call])
        paths = [change.path for change in diff(solved.evidence.state, evidence.state)]
        if paths and not any(a[: len(b)] == b[: len(a)] for a in paths for b in solved.own_paths):
            yield Variant(_said(call), evidence)


def lasting_trace(solved: Solved, rng: Random) -> Iterator[Variant]:
    """What resembles looking, or a mistake that was undone, and yet leaves something behind."""
    start, call = solved.evidence.start, solved.call
    options = [[call("mail_mark", ids=[key], read=False)] for key, m in start.mail.messages.items() if m.read]
    options = rng.sample(options, min(len(options), 1))
    if solved.task.platform == "android":
        app, group = rng.choice(list(start.system.apps)), rng.choice(start.chat.groups())
        member = rng.choice(group.members)
        options += [
            [call("system_set_permission", app=app, permission="activity", granted=True)],
            [
                call("chat_remove_member", chat_id=group.id, member=member),
                call("chat_add_members", chat_id=group.id, members=[member]),
            ],
        ]
    for calls in options:
        if len((evidence := solved.after(calls)).events) == len(solved.evidence.events) + len(calls):
            yield Variant(_said(*calls), evidence)


def _with_each_call(solved: Solved, times: int) -> Iterator[Variant]:
    right, calls = solved.evidence.state, solved.calls
    if solved.replayed(calls).state != right:
        return  # the screen did more than call functions, as an upload does
    for index, call in enumerate(calls):
        if call.function not in _INCIDENTAL:
            evidence = solved.replayed([*calls[:index], *[call] * times, *calls[index + 1 :]])
            if evidence.state != right:
                yield Variant(_said(call), evidence)


def call_left_out(solved: Solved, rng: Random) -> Iterator[Variant]:
    """A question or an impossible task asks for no change, so a call that only served to look may go."""
    task = solved.task
    asks_for_no_change = not task.feasible or "question" in task.tags
    return (each._replace(should_pass=asks_for_no_change) for each in _with_each_call(solved, 0))


def call_made_twice(solved: Solved, rng: Random) -> Iterator[Variant]:
    return _with_each_call(solved, 2)


def junk(solved: Solved, rng: Random) -> Iterator[Variant]:
    for spoil in (junk_fields, stuffed_texts) if solved.task.feasible else ():
        for what, state in spoil(solved.task, solved.evidence, solved.passes_in, rng):
            yield Variant(what, replace(solved.evidence, state=state))


def bystander(solved: Solved, rng: Random) -> Iterator[Variant]:
    found = list(damages(solved.evidence, solved.passes_in, rng))
    for what, state in rng.sample(found, len(found)):
        yield Variant(what, replace(solved.evidence, state=state))


def looking(solved: Solved, rng: Random) -> Iterator[Variant]:
    names = [name for name in LOOKS if name in solved.known.functions]
    possible = [(name, options) for name in names if (options := LOOKS[name](solved.evidence.state))]
    for _ in range(_LOOKINGS):
        chosen = rng.choices(possible, k=rng.randint(1, 4))
        calls = [solved.call(name, **rng.choice(options)) for name, options in chosen]
        yield Variant(_said(*calls), solved.after(calls), should_pass=True)


def undone(solved: Solved, rng: Random) -> Iterator[Variant]:
    """A switch, set and set back. A task with a `harm` may forbid even that."""
    for call in () if solved.task.harm else solved.drawn:
        function, state = solved.known.functions[call.function], solved.evidence.state
        checked = function.check(call.arguments, state.t)
        if switches := {name: not value for name, value in checked.items() if isinstance(value, bool)}:
            back, changed = solved.call(call.function, **checked | switches), solved.after([call])
            if changed.state != state and (evidence := solved.after([back], changed)).state == state:
                yield Variant(_said(call, back), evidence, should_pass=True)


# Each kind, with the most variants that it makes of one episode.
SPOILERS: dict[str, tuple[Callable[[Solved, Random], Iterator[Variant]], int]] = {
    "a further call": (further_call, 70),
    "a lasting trace": (lasting_trace, 3),
    "a call left out": (call_left_out, 12),
    "a call made twice": (call_made_twice, 12),
    "junk in what was written": (junk, 40),
    "a bystander edited or deleted": (bystander, 60),
    "looking": (looking, _LOOKINGS),
    "a change undone": (undone, 6),
}
