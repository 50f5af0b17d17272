"""Play a task's steps from any state: undo what is amiss, skip what is done, and plan the rest."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from gui_gym import actions
from gui_gym.apps.aims import Aim, Calls, PlanningScreen, is_at, records_named, titles_of, words_of
from gui_gym.apps.authoring import Moves
from gui_gym.apps.binding import Params, bound, bound_text
from gui_gym.apps.calls import Call, call_of, lasting
from gui_gym.apps.devices import Device
from gui_gym.apps.forms import at
from gui_gym.apps.functions import Refused
from gui_gym.apps.goals import Mistake, goal_of
from gui_gym.apps.rehearsal import Plan, rehearse
from gui_gym.apps.skills import Do
from gui_gym.apps.steps import Answer, Ask, ByHand, Look, Step
from gui_gym.apps.world import Draft, World
from gui_gym.core.changes import ABSENT, Change
from gui_gym.core.errors import OracleError
from gui_gym.core.task import call_with
from gui_gym.text.facts import Code, members

Simple = Do | Look | Ask | Answer | ByHand

# Much damage cannot be undone, and the search for a way then runs to its end.
_SCREENS_FOR_UNDOING = 80


class Playthrough:
    """One run of an oracle. `start` is the world after the task's set-up."""

    def __init__(
        self,
        device: Device,
        screen: PlanningScreen,
        start: World,
        params: Params,
        left_out: Sequence[str] = (),
    ) -> None:
        self._device, self._screen, self._start, self._params = device, screen, start, params
        self._left_out = left_out

    def moves(self, steps: Sequence[Simple], met: Collection[Simple], is_feasible: bool) -> Moves:
        """`met` are the steps whose checkpoints hold, by whatever route."""
        try:
            yield from self._moves(steps, met, is_feasible)
        except Mistake as mistake:
            raise OracleError(f"The task's {mistake}") from None

    def _moves(self, steps: Sequence[Simple], met: Collection[Simple], is_feasible: bool) -> Moves:
        is_resumed = self._has_begun()
        calls = [step for step in steps if isinstance(step, Do) and not step.is_refused]
        if is_resumed:
            yield from self._undo()
        done = self._done(calls) | set(met) if is_resumed else set()
        # What comes before a call that is done has served its purpose.
        last_done = max((index for index, step in enumerate(steps) if step in done), default=-1)
        text = ""
        for index, step in enumerate(steps):
            if isinstance(step, Answer):
                text = self._answer(step)
            elif isinstance(step, Do):
                yield from () if step in done else self._call(step)
            elif isinstance(step, Ask):
                if not step.reply.was_given(self._screen.evidence()):
                    yield actions.ask_user(bound_text(step.question, self._start, self._params))
            elif index > last_done and isinstance(step, Look):
                aim = self._aim_at_screen(step)
                is_last = not any(isinstance(later, Do | Look) for later in steps[index + 1 :])
                if is_last or not (is_resumed and self._was_visited(aim)):
                    yield from self._screen.pursue(aim)
            elif index > last_done and isinstance(step, ByHand):
                yield from call_with(step.moves, self._screen, **{"t": self._start.t, **self._params})
        yield actions.done(text) if is_feasible else actions.fail()

    def take(self, step: Do | Look) -> Moves:
        """One step from the open screen, whether or not it was done before."""
        return self._call(step) if isinstance(step, Do) else self._screen.pursue(self._aim_at_screen(step))

    @property
    def _world(self) -> World:
        world: World = self._screen.evidence().state
        return world

    def _has_begun(self) -> bool:
        """The first page's own visit is there from the start."""
        events = self._screen.evidence().events
        return any(event.kind != "visit" for event in events) or len({event.name for event in events}) > 1

    def _done(self, steps: Sequence[Do]) -> set[Simple]:
        """Those whose changes are there. One that a later step takes back is done once a later step is."""
        plan, worlds = self._rehearsed(self._start, steps)
        forms = [plan.forms(self._start, world) for world in worlds]
        evidence = self._screen.evidence()
        now, done = plan.forms(self._start, evidence.state, evidence), set[Simple]()
        called = {event.name for event in evidence.events if event.kind == "call"}
        for index, step in reversed(list(enumerate(steps))):
            # Removing what an earlier step made leaves nothing to look for.
            changes = [
                c
                for c in plan.changes[index]
                if c.after is not ABSENT or at(self._start, c.path) is not ABSENT
            ]
            goals = [goal_of(change, forms[index + 1 : index + 2]) for change in changes]
            later = [goal_of(change, forms[index + 1 :]) for change in changes]
            if all(goal.is_met(forms[0]) for goal in goals):  # the state cannot tell
                is_there = bool(done) or (step.function in called and all(goal.is_met(now) for goal in goals))
            else:
                is_taken_back = all(goal.is_met(forms[0]) for goal in later)
                is_there = all(goal.is_met(now) for goal in (goals if is_taken_back else later))
            if is_there or (done and not any(goal.is_met(forms[-1]) for goal in goals)):
                done.add(step)
        return done

    def _rehearsed(self, world: World, steps: Sequence[Do]) -> tuple[Plan, list[World]]:
        return rehearse(self._device, world, steps, self._params, ends=(), left_out=self._left_out)

    def _call(self, step: Do) -> Moves:
        """It is tried again after a mishap, which comes at most once to a function."""
        before = len(self._screen.evidence().events)
        yield from self._try(step)
        if any(event.kind == "mishap" for event in self._screen.evidence().events[before:]):
            yield from self._call(step)

    def _try(self, step: Do) -> Moves:
        world = self._world
        call = call_of(self._device, world, step, self._params)
        if step.skill and step.skill.moves:
            yield from call_with(
                step.skill.moves, self._screen, **{"world": world, "t": world.t, **call.values}
            )
        else:
            yield from self._screen.pursue(self._aim_at_call(call, world))

    def _aim_at_call(self, call: Call, world: World) -> Aim:
        step, function = call.step, self._device.functions[call.step.function]
        try:
            wanted = {
                name: value
                for name, value in function.check(call.arguments, world.t).items()
                if name in call.arguments
            }
        except Refused:
            wanted = dict(call.arguments)
        plan, worlds = self._rehearsed(world, [] if step.is_refused else [step])
        changes = [change for own in plan.changes for change in own]
        goals = [goal_of(change, [plan.forms(world, worlds[-1])]) for change in changes]
        places = set(map(_place, changes))
        ids = {name: set(words_of(value)) for name, value in wanted.items() if name.endswith(("id", "ids"))}

        def accepts(calls: Calls) -> bool:
            own = [arguments for name, arguments in calls if name == step.function]
            if not goals:  # it changes nothing, so only the call itself can be compared
                return any(_same_arguments(arguments, wanted) for arguments in own)
            if not all(
                set(words_of(each.get(name, keys))) == keys for each in own for name, keys in ids.items()
            ):
                return False
            if not own and not _mentions(calls, aim.strong_clues):
                return False
            if (after := self._tried(world, calls)) is None:
                return False
            made = plan.forms(world, after)
            return all(goal.is_met(made) for goal in goals) and all(
                _place(change) in places or any(change.is_within(each, {}) for each in self._left_out)
                for change in lasting(self._device, world, after)
            )

        app = step.app or (step.skill.app if step.skill else step.function.partition("_")[0])
        kinds = step.skill.records if step.skill else {}
        plain = {name: value for name, value in call.values.items() if name not in kinds}
        texts = [value for value in (plain | wanted).values() if value and isinstance(value, str)]
        description, is_systems = (
            f"{step.name} with {dict(call.arguments)}",
            step.function.startswith("system_"),
        )
        aim = self._with_records(
            Aim(
                app,
                description,
                plain | wanted | dict(call.clues),
                accepts=accepts,
                is_for_the_system=is_systems,
            ),
            [call.values[name] for name in kinds],
            [kind.title(call.values[name]) for name, kind in kinds.items()] or texts[:1],
        )
        return aim

    def _aim_at_screen(self, step: Look) -> Aim:
        world, params = self._world, self._params
        place = str(bound(step.place, world, params, lambda value: quote(str(value), safe="/")))
        aim, texts = Aim.at(place), [bound_text(text, world, params) for text in step.texts]
        fields = {**aim.fields, **bound(dict(step.fields), world, params)}
        aim = replace(aim, description=f"{place} {texts or ''}".strip(), fields=fields, texts=texts)
        return self._with_records(aim, [*aim.about, bound(step.about, world, params)], texts)

    def _with_records(self, aim: Aim, about: Sequence[Any], titles: Sequence[str]) -> Aim:
        listed = [each for value in about for each in (value if isinstance(value, list | tuple) else [value])]
        face = self._device.faces.get(aim.app)
        apps = [aim.app, *((*face.app.requires, *face.requires) if face else ())]
        records = records_named(self._world, apps, replace(aim, about=listed).strong_clues)
        searches = dict.fromkeys([*titles, *titles_of(records)[:2]])
        return replace(aim, about=[*listed, *records], searches=list(searches))

    def _was_visited(self, aim: Aim) -> bool:
        visits = [
            event.name.partition(":") for event in self._screen.evidence().events if event.kind == "visit"
        ]
        there = [app == aim.app and is_at(address, aim.address) for app, _, address in visits]
        # No visit shows what was entered in a form, so that is checked for as long as its page is open.
        has_form = aim.fields.keys() - Aim.at(f":{aim.address}").fields.keys()
        return any(there) and not (has_form and there[-1])

    def _undo(self) -> Moves:
        """Take back each side effect that one control can."""
        hopeless: set[str] = set()
        while effects := set(self._screen.verdict().side_effects) - hopeless:
            world = self._world
            amiss = lasting(self._device, self._start, world)
            if not (change := next((each for each in amiss if str(each) in effects), None)):
                break
            hopeless.add(str(change))
            try:
                yield from self._screen.pursue(self._aim_at_undoing(change, amiss, world))
            except OracleError:
                continue

    def _aim_at_undoing(self, change: Change, amiss: Sequence[Change], world: World) -> Aim:
        others = {each.label for each in amiss} - {change.label}

        def accepts(calls: Calls) -> bool:
            after = self._tried(world, calls) if _mentions(calls, aim.strong_clues) else None
            return (
                after is not None and {c.label for c in lasting(self._device, self._start, after)} <= others
            )

        app, *keys = change.path
        fields = {} if ABSENT in (change.before, change.after) else {str(keys[-1]): change.before}
        aim = self._with_records(
            Aim(
                app,
                f"undoing {change}",
                fields,
                accepts=accepts,
                is_for_the_system=app == "system",
                most_screens=_SCREENS_FOR_UNDOING,
            ),
            keys,
            [],
        )
        return aim

    def _tried(self, world: World, calls: Calls) -> World | None:
        draft = Draft(original=world)
        try:
            for function, arguments in calls:
                self._device.call(draft, function, arguments)
        except Refused:
            return None
        return draft.finished()

    def _answer(self, step: Answer) -> str:
        if step.says is not None:
            return bound_text(step.says, self._start, self._params)
        first = members(bound(step.value, self._start, self._params))[0]
        return first.text if isinstance(first, Code) else bound_text(first, self._start, {})


def play(device: Device, screen: PlanningScreen, *steps: Step) -> Moves:
    """For a hand-written oracle: the moves that take these steps on a `device`, with no DONE at the end.

    Each of the `steps` is a skill with its values, a `do` or a `look`, and may use the task's parameters.
    """
    evidence = screen.evidence()
    playthrough = Playthrough(device, screen, evidence.start, evidence.params)
    for step in steps:
        if not isinstance(step, Do | Look):
            raise OracleError(f"play takes skills with their values, do and look, and not {step!r:.80}.")
        try:
            yield from playthrough.take(step)
        except Mistake as mistake:
            raise OracleError(f"The oracle's {mistake}") from None


def _place(change: Change) -> tuple[Any, ...]:
    """A new record's key may follow from how its text was spelled."""
    return change.path[:-1] if change.before is ABSENT else change.path


def _mentions(calls: Calls, clues: frozenset[str]) -> bool:
    words: Iterator[str] = (
        word for _, arguments in calls for value in arguments.values() for word in words_of(value)
    )
    return not clues.isdisjoint(words)


def _same_arguments(found: Any, wanted: Any) -> bool:
    return all(
        str(found.get(name, "")) == str(value) or found.get(name) == value for name, value in wanted.items()
    )
