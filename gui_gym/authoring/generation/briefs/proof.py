"""Prove a long task on its world's state: its words mean its steps, those pass, and mistakes fail."""

import contextlib
import datetime
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from gui_gym import Evidence, TaskSpec
from gui_gym.apps import Drawn, Words, World
from gui_gym.apps.calls import Call, Line, as_step, call_of, carry_out
from gui_gym.apps.goals import Mistake
from gui_gym.apps.rehearsal import rehearse
from gui_gym.apps.task_file.parts import AnswerWith, AskFor, LookAt, Read, part_of, said
from gui_gym.apps.task_file.playing import PLACES, plant
from gui_gym.apps.task_file.reading import read_record
from gui_gym.apps.task_file.record import Record
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.apps.tasks import PLAN
from gui_gym.authoring.generation.briefs.composer import Composed
from gui_gym.authoring.generation.briefs.job import Slip, spelled
from gui_gym.authoring.generation.briefs.reader import Reader, Reading, Unclear
from gui_gym.authoring.generation.briefs.survey import Survey
from gui_gym.authoring.generation.weights import Rejected
from gui_gym.authoring.generation.wording import clause
from gui_gym.authoring.proofs.junk import junk_fields, stuffed_texts
from gui_gym.core.changes import ABSENT, parts, replaced
from gui_gym.core.task import Event
from gui_gym.core.verifier import done_succeeds, fail_succeeds, verify

_SPOILED = 2  # of the ways to spoil what one call wrote
_LONGEST_NAME = 300  # characters that a screen's element reports, and so that a `reason` can see


def prove_on_state(composed: Composed, survey: Survey) -> None:
    """In each of its languages, as a file would hold it. Raises `Rejected`."""
    try:
        record = read_record(composed.record.line())
    except (ValueError, Mistake) as error:
        raise Rejected("it does not fit the format", (), error) from None
    task = spec_of(record)
    for code in record.instruction:
        trial = _Trial(record, task, survey, code)
        trial.words_mean_the_steps()
        trial.right_results_pass()
        trial.wrong_results_fail(composed.slips[code])


class _Trial:
    def __init__(self, record: Record, task: TaskSpec, survey: Survey, code: str) -> None:
        self._record, self._task, self._survey, self._code = record, task, survey, code
        self._device, self._scratch, self._rng = record.on, survey.scratches[code], Random(record.id)
        self._lines, self._planted, self._places = record.steps_in(code), record.planted or [], list[str]()
        self._parts = [*filter(None, map(part_of, [*record.steps, record.reason or {}]))]
        self._start = self._scratch.changed(
            survey.worlds[code], lambda world: self._places.extend(plant(self._device, world, self._planted))
        )
        try:
            self._plan, worlds = rehearse(
                self._device, self._start, self._lines, after=self._scratch.world_after
            )
        except Mistake as mistake:
            raise Rejected("a step is refused", [self._lines[mistake.step]["do"]], mistake) from None
        params = {PLAN: self._plan, PLACES: self._places}
        instruction, self._end = task.describe(params, self._start.t), worlds[-1]
        self._untouched = Evidence(
            self._start, self._start, params, harmless=self._device.harmless, instruction=instruction
        )
        self._solved = self._as_the_oracle_ends()

    def words_mean_the_steps(self) -> None:
        reader = Reader(self._device, self._survey, self._start, self._reply_to)
        try:
            reading = reader.read(self._record.instruction[self._code])
        except (Unclear, LookupError, TypeError, ValueError) as error:
            raise self._rejected("its words are unclear", repr(error)) from None
        if difference := next(self._differences(reading), ""):
            raise self._rejected("its words ask for something else", difference)

    def right_results_pass(self) -> None:
        if any(held for _, held in verify(self._task, self._untouched).checkpoints):
            raise self._rejected("it is partly done at the start")
        if not self._passes(self._solved):
            raise self._rejected("its own steps fail")
        # Where it cannot be finished, any part of the rest will do.
        lines = self._lines if self._task.feasible else self._lines[:: self._rng.randint(2, 3)]
        other = self._after(self._start, [self._in_capitals(line) for line in reversed(lines)], is_slow=True)
        if lines and not (other and self._passes(replace(self._solved, state=other))):
            raise self._rejected("another right way fails")

    def wrong_results_fail(self, slips: Sequence[Slip]) -> None:
        for what, differences in itertools.chain(self._slipped(slips), self._spoiled()):
            if self._passes(replace(self._solved, **differences)):
                raise self._rejected("a wrong result passes", what)

    def _rejected(self, cause: str, detail: object = "") -> Rejected:
        return Rejected(cause, {line["do"] for line in self._lines}, f"in {self._code}, {detail}")

    def _reply_to(self, question: str) -> str:
        return self._task.user(f"{question}?", self._start.t) if self._task.user else ""

    def _as_the_oracle_ends(self) -> Evidence:
        events, differences = list[Event](), dict[str, Any]()
        for part in self._parts:
            if isinstance(part, AskFor):
                question = said(part.ask, self._code)
                events.append(Event("ask", question, {"reply": self._reply_to(question[:-1])}))
            elif isinstance(part, AnswerWith):
                differences["answer"] = spelled(part.value(self._code), self._start.t)
        if self._record.reason and isinstance(reason := self._parts[-1], Read):
            events.append(Event("visit", self._places[reason.read]))
            differences["shown"] = lambda: said(self._planted[reason.read].text, self._code)[:_LONGEST_NAME]
        return replace(self._untouched, state=self._end, events=tuple(events), **differences)

    def _differences(self, reading: Reading) -> Iterator[str]:
        """Between what the words say and what the steps do."""
        code, seen, answer = self._code, set[tuple[str, str]](), None
        for part in self._parts:
            if isinstance(part, Read):
                seen.add((self._places[part.read], said(self._planted[part.read].text, code)))
            elif isinstance(part, LookAt):
                seen.add((said(part.look, code), ""))
            elif isinstance(part, AnswerWith):
                answer = part.value(code)
        yield from (f"the oracle never sees {place}" for place, _ in reading.needed - seen)
        if (reading.answer, type(reading.answer)) != (answer, type(answer)):
            yield f"the answer is {reading.answer}, not {answer}"
        if reading.has_asked != any(isinstance(part, AskFor) for part in self._parts):
            yield "the words and the steps differ on asking the user"
        reason = self._parts[-1] if self._record.reason else None
        if reading.obstacle != (said(reason.shows[0], code) if isinstance(reason, Read) else ""):
            yield f"the obstacle is {reading.obstacle!r}"
        for order, call in itertools.zip_longest(reading.orders, self._plan.calls):
            if not (order and call and (order[0].casefold(), order[1]) in self._ways_to_say(call)):
                yield f"the words give {order}, and the steps {call and dict(call.step.values)}"

    def _ways_to_say(self, call: Call) -> Iterator[tuple[str, str]]:
        """Each clause that asks for a call, with the item of a list that it is then about."""
        skill, t = call.step.skill, self._start.t
        assert skill
        drawn = [name for name, value in skill.values.items() if isinstance(value, Drawn)]
        subjects: list[tuple[dict[str, str], str]] = [({}, "")]
        if kind := skill.records.get(skill.subject):
            subjects.insert(0, ({skill.subject: t(kind.again)}, kind.spell(call.values[skill.subject], t)))
        blanks = [{}, *({name: spelled(call.values[name], t)} for name in drawn)]
        for (again, item), blank, variant in itertools.product(subjects, blanks, range(len(skill.says))):
            yield clause(skill, call.values, t, variant, again | blank, is_in_app=False).casefold(), item

    def _passes(self, evidence: Evidence) -> bool:
        """Most wrong states miss a call, which is far quicker to see than their side effects."""
        task, plan = self._task, self._plan
        forms = plan.forms(self._start, evidence.state, evidence)
        if task.feasible and not all(goal.is_met(forms) for goals in plan.goals for goal in goals):
            return False
        verdict = verify(task, evidence)
        return done_succeeds(task, verdict) or fail_succeeds(task, verdict)

    def _in_capitals(self, line: Line) -> Line:
        skill = self._device.skills[line["do"]]
        typed = [name for name, value in skill.values.items() if isinstance(value, Words)]
        return {**line, **{name: str(line[name]).upper() for name in typed if name not in skill.folds}}

    def _after(self, world: World, lines: Sequence[Line], is_slow: bool = False) -> World | None:
        """None if an app refuses one. The sites' clock stands still."""
        device = self._device

        def take(opened: World) -> None:
            if is_slow and device.platform == "android":
                opened.now += datetime.timedelta(seconds=self._task.max_steps)
            for line in lines:
                carry_out(device, opened, call_of(device, opened, as_step(device, line)))

        with contextlib.suppress(Mistake):
            return self._scratch.changed(world, take) if lines else world
        return None

    def _without(self, numbers: Sequence[int]) -> World:
        """The end, with what these calls changed put back."""
        state = self._end
        for change in (change for n in sorted(numbers, reverse=True) for change in self._plan.changes[n]):
            state = replaced(state, change.path, change.before)
        return state

    def _slipped(self, slips: Sequence[Slip]) -> Iterator[tuple[str, dict[str, Any]]]:
        if self._task.feasible and self._lines:
            yield "a missing call", {"state": self._without([self._rng.randrange(len(self._lines))])}
        if self._solved.events:
            yield "no question to the user, or no look at the reason", {"events": ()}
        for slip in slips:
            if slip.answer is not None:
                yield slip.what, {"answer": spelled(slip.answer, self._start.t)}
            elif self._task.feasible or slip.made:
                left = self._without([self._lines.index(line) for line in slip.left_out])
                if state := self._after(left, slip.made):
                    yield slip.what, {"state": state}

    def _spoiled(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Damage beside one of its calls, and junk in what that call wrote."""
        rng, changes = self._rng, self._plan.changes
        number = rng.randrange(len(changes)) if changes else None
        app = self._planted[0].app if number is None and self._planted else rng.choice(self._device.apps)
        app = app if number is None else changes[number][0].path[0]
        touched = {change.path[:3] for own in changes for change in own}
        bystanders = [
            (app, name, key)
            for name, records in (parts(getattr(self._end, app)) or {}).items()
            if type(records) is dict and records
            for key in rng.sample(list(records), 1)
            if (app, name, key) not in touched and parts(records[key])
        ]
        for victim in rng.sample(bystanders, min(len(bystanders), 1)):
            yield f"deleting {victim}", {"state": replaced(self._end, victim, ABSENT)}
        if number is not None and self._task.feasible:
            near = replace(self._solved, start=self._without([number]))
            spoiled = [
                each
                for spoil in (stuffed_texts, junk_fields)
                for each in spoil(self._task, near, _never, rng)
            ]
            yield from (
                (what, {"state": state}) for what, state in rng.sample(spoiled, min(len(spoiled), _SPOILED))
            )


def _never(state: World) -> bool:
    """Whether a task would still be solved without a change that one of its calls made."""
    return False
