"""What dialects are made of. A verb reads a call, and offers calls that may say an action."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from gui_gym.core.action import Action, ActionType, Point
from gui_gym.core.errors import ParseError
from gui_gym.core.keys import parse_chord
from gui_gym.dialects.calls import CENTER, Arguments, View, scroll
from gui_gym.dialects.key_names import chord, keys_of, spelled

Values = dict[str, Any]
Read = Callable[[Arguments], list[Action]]
Write = Callable[[Action, View], Iterable[Values]]

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ENTER = Action(ActionType.KEY, text="enter")
DONE, FAIL = Action(ActionType.DONE), Action(ActionType.FAIL)

GIVING_UP, NOT_DOABLE = "infeasible", "cannot or must not be done"

# Only what is said of the task counts, since an answer or a summary may hold such words too.
_CANNOT = r"(?:cannot|can['’]t|could not|couldn['’]t|unable to|not able to|impossible to|not possible to)"
_TASK = r"(?:task|request)"
_GIVES_UP = re.compile(
    rf"\b(?:{GIVING_UP}|I(?: am|['’]m)? giv(?:e|ing) up|{_TASK} is (?:impossible|not possible|not feasible)"
    rf"|(?:{_TASK}|^this|^it) {_CANNOT} be (?:completed|done|finished|performed|accomplished|fulfilled)"
    rf"|{_CANNOT} (?:complete|do|finish|perform|accomplish|fulfil+) (?:this|that|the|your) {_TASK})"
    r"|任务(?:无法完成|无法执行|不可行)|无法(?:完成|执行)(?:该|此|这个|这项)?任务|^无法完成",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]{0,300}"|“[^”]{0,300}”')


@dataclass(frozen=True)
class Verb:
    """One call of a dialect, and the actions that it stands for.

    Args:
        names: Its name, and then others that are tolerated, with spaces between.
        parameters: In their order, with spaces between. One that ends in "?" is optional.
        types: The prompt lists it where one of these is allowed.
        read: Gives the actions of a call, from its `Arguments`.
        write: Offers arguments that may say an action. The first that read back as it are used.
        note: Follows the first type's meaning in the prompt.
        is_all_in_note: Leave the type's meaning out.
        note_with_elements: Added where the prompt lists elements.
    """

    names: str
    parameters: str
    types: tuple[ActionType, ...]
    read: Read
    write: Write = lambda action, view: ()
    note: str = ""
    is_all_in_note: bool = False
    note_with_elements: str = ""

    @property
    def name(self) -> str:
        return self.names.split()[0]

    def unlisted(self) -> "Verb":
        """This verb, understood but neither taught nor written."""
        return replace(self, types=())


def _first(keys: str) -> str:
    """The first of a parameter's spellings, such as "point|box"."""
    return keys.split("|")[0]


def put(key: str, point: Point, view: View) -> Values:
    spot = view.write(point)
    return dict(zip(key.split(), spot, strict=True)) if " " in key else {_first(key): spot}


def tidy(number: float) -> float:
    """The number without the noise of float32, and as an int if it is whole."""
    rounded = round(float(number), 4)
    return int(rounded) if rounded.is_integer() else rounded


def ending(text: str) -> Action:
    """DONE or FAIL by the words of a last message, for a model that has no status to give."""
    gives_up = _GIVES_UP.search(_QUOTED.sub("", text).strip())
    return Action(ActionType.FAIL if gives_up else ActionType.DONE, text=text.strip())


def finishing(names: str, key: str) -> Verb:
    """A verb that is the only way to end, so the text in its parameter `key` tells DONE from FAIL."""
    return Verb(
        names,
        f"{key}?",
        (ActionType.DONE, ActionType.FAIL),
        lambda given: [ending(given.text(key, default=""))],
        lambda action, _: [{key: action.text}, {key: GIVING_UP}],
        f"end; {key} is only the answer to the task's question, or '{GIVING_UP}' if it {NOT_DOABLE}",
    )


def answering(names: str, key: str = "text") -> Verb:
    """A verb that ends the episode with the answer in its parameter `key`, whatever its words."""
    note = f"end with the answer to the task's question; {key} is that answer and nothing else"
    return replace(saying(names, ActionType.DONE, key, note=note), is_all_in_note=True)


def terminating(names: str, failure: str) -> Verb:
    """A verb that ends with a `status`: "success", which is the default, or the word `failure`."""
    options = {"success": DONE, failure: FAIL}
    verb = choosing(names, "status", options, {"fail": FAIL, "failure": FAIL}, default="success")
    return replace(verb, note=f"end; status is success if the task is done, or {failure} if it {NOT_DOABLE}")


def strict(verb: Verb, *tolerated: str) -> Verb:
    """The verb, refusing any parameter that it lacks, as a Python function does."""
    known = {*verb.parameters.replace("?", "").split(), *tolerated}

    def read(given: Arguments) -> list[Action]:
        if unknown := given.values.keys() - known:
            takes = ", ".join(verb.parameters.split())
            raise ParseError(f"{given.verb} has no parameter {min(unknown)[:40]!r}: it takes ({takes}).")
        return verb.read(given)

    return replace(verb, read=read)


def plain(names: str, action: Action | None, note: str = "") -> Verb:
    """A verb with no parameter that stands for `action`. With None, it does nothing in our envs."""
    actions = [action] if action else []
    return Verb(names, "", tuple(a.type for a in actions), lambda _: actions, lambda *_: [{}], note)


def choosing(
    names: str,
    key: str,
    options: Mapping[str, Action],
    tolerated: Mapping[str, Action] = {},
    default: str | None = None,
) -> Verb:
    return Verb(
        names,
        key,
        tuple(action.type for action in options.values()),
        lambda given: [given.choice(key, {**options, **tolerated}, default)],
        lambda *_: [{key: name} for name in options],
        f"{key} is {' or '.join(options)}",
    )


def at(names: str, kind: ActionType, key: str = "coordinate", *, optional: bool = False) -> Verb:
    """A verb for an action of `kind` at the point in its parameter `key`.

    With no `key`, or with an `optional` one left out, it acts at the cursor.
    """

    def read(given: Arguments) -> list[Action]:
        keys = key.split("|")
        is_at_cursor = not key or (optional and not given.has(*keys))
        return [Action(kind, given.cursor() if is_at_cursor else given.point(*keys))]

    def write(action: Action, view: View) -> list[Values]:
        return [put(key, action.point, view) if key else {}]

    return Verb(names, _first(key) + "?" * optional, (kind,), read, write, "" if key else "at the pointer")


def holding(names: str, key: str, time: str, default: float = 0) -> Verb:
    """A verb for a long press at the point in its parameter `key`, for the seconds in `time` or `default`."""

    def read(given: Arguments) -> list[Action]:
        seconds = given.seconds(time, default=default)
        return [Action(ActionType.LONG_PRESS, given.point(*key.split("|")), duration=seconds)]

    def write(action: Action, view: View) -> list[Values]:
        return [{**put(key, action.point, view), time: tidy(action.duration or 1)}]

    return Verb(
        names, f"{_first(key)} {time}?", (ActionType.LONG_PRESS,), read, write, f"{time} is in seconds"
    )


def waiting(names: str, time: str) -> Verb:
    return Verb(
        names,
        f"{time}?",
        (ActionType.WAIT,),
        lambda given: [Action(ActionType.WAIT, duration=given.seconds(time))],
        lambda action, _: [{time: tidy(action.duration or 1)}],
        f"{time} is in seconds",
    )


def between(names: str, kind: ActionType, start: str, end: str, *, optional: bool = False) -> Verb:
    """A verb for an action of `kind` between the points in its parameters `start` and `end`.

    With no `start`, or with an `optional` one left out, it starts at the cursor.
    """

    def read(given: Arguments) -> list[Action]:
        starts = start.split("|")
        is_at_cursor = not start or (optional and not given.has(*starts))
        return [
            Action(
                kind, given.cursor() if is_at_cursor else given.point(*starts), given.point(*end.split("|"))
            )
        ]

    def write(action: Action, view: View) -> list[Values]:
        return [{**(put(start, action.point, view) if start else {}), **put(end, action.end, view)}]

    parameters = f"{_first(end)} {_first(start)}?" if optional else f"{_first(start)} {_first(end)}"
    return Verb(names, parameters, (kind,), read, write, "" if start else "from the pointer")


def saying(
    names: str, kind: ActionType, key: str = "text", *, optional: bool = False, note: str = ""
) -> Verb:
    """A verb for an action of `kind` with the text in its parameter `key`, which may be `optional`."""
    return Verb(
        names,
        _first(key) + "?" * optional,
        (kind,),
        lambda given: [Action(kind, text=given.text(*key.split("|"), default="" if optional else None))],
        lambda action, _: [{_first(key): action.text}],
        note,
    )


def submitting(names: str, key: str = "text") -> Verb:
    """Typing that ends with Enter. `enter` is our addition."""
    return Verb(
        names,
        f"{key} enter?",
        (ActionType.TYPE,),
        lambda given: [Action(ActionType.TYPE, text=given.text(key) + "\n" * given.flag("enter", True))],
        lambda action, _: [{key: action.text.removesuffix("\n")}, {key: action.text, "enter": False}],
        "and then press Enter, unless enter is false",
    )


def selecting(names: str, point: str, option: str) -> Verb:
    return Verb(
        names,
        f"{_first(point)} {option}",
        (ActionType.SELECT,),
        lambda given: [Action(ActionType.SELECT, given.point(*point.split("|")), text=given.text(option))],
        lambda action, view: [{**put(point, action.point, view), option: action.text}],
        f"the point is on the list, and {option} is the option's label",
    )


def with_keys_held(verb: Verb, *keys: str) -> Verb:
    """`keys` are the spellings of the parameter that names them."""

    def read(given: Arguments) -> list[Action]:
        if not (held := given.get(*keys, default="")):
            return verb.read(given)
        down, up = (
            Action(kind, text=chord(keys_of(held))) for kind in (ActionType.KEY_DOWN, ActionType.KEY_UP)
        )
        return [down, *verb.read(given), up]

    return replace(verb, read=read)


def pressing(
    names: str, kind: ActionType, key: str = "keys", *, style: str = "pyautogui", join: str = ""
) -> Verb:
    """A verb for an action of `kind` with the chord in its parameter `key`.

    The chord is a list or, with `join`, one text. `style` is the spelling of its keys. They are let go in
    reverse.
    """
    order = -1 if kind is ActionType.KEY_UP and not join else 1

    def read(given: Arguments) -> list[Action]:
        value = given.get(*key.split("|"))
        keys = keys_of(value.split() or value if join == " " and isinstance(value, str) else value)
        repeat = given.count("repeat", 32) if kind is ActionType.KEY else 1
        return [Action(kind, text=chord(keys[::order]))] * repeat

    def write(action: Action, view: View) -> list[Values]:
        keys = spelled(parse_chord(action.text)[::order], style)
        return [{_first(key): join.join(keys) if join else keys}]

    example = spelled(["Control", "a"], style)
    return Verb(
        names, _first(key), (kind,), read, write, f"as in {join.join(example) if join else example!r}"
    )


def wheel(names: str, amount: str, axis_key: str = "", *, horizontal: bool = False) -> Verb:
    """A verb that scrolls by the notches in its parameter `amount`.

    As in pyautogui, up or right is positive. The parameter `axis_key` chooses the axis. With none,
    `horizontal` does.
    """

    def read(given: Arguments) -> list[Action]:
        notches, point = given.number(amount), given.point("coordinate", default=given.view.cursor or CENTER)
        axes = {"vertical": False, "horizontal": True}
        is_across = given.choice(axis_key, axes, "vertical") if axis_key else horizontal
        return [scroll(point, notches, 0) if is_across else scroll(point, 0, -notches)]

    def write(action: Action, view: View) -> list[Values]:
        dx, dy = action.scroll
        axis = {axis_key: "horizontal" if dx else "vertical"} if axis_key else {}
        return [{amount: tidy(dx or -dy), **axis}]

    sign = (
        f"up or right, and {axis_key} is vertical or horizontal"
        if axis_key
        else "right"
        if horizontal
        else "up"
    )
    note = f"at the pointer, by wheel notches: positive is {sign}"
    return Verb(names, f"{amount} {axis_key}", (ActionType.SCROLL,), read, write, note)


def revealing(names: str, key: str, usual: Callable[[View], Point], default: str | None = None) -> Verb:
    """A scroll of a fixed length, which names the side that comes into view. `notches` is our addition."""

    def read(given: Arguments) -> list[Action]:
        (x, y), (across, down) = given.choice("direction", DIRECTIONS, default), usual(given.view)
        notches = abs(given.number("notches", default=across if x else down))
        point = given.point(*key.split("|"), default=given.view.cursor or CENTER)
        return [scroll(point, x * notches, y * notches)]

    def write(action: Action, view: View) -> list[Values]:
        ways = [{**put(key, action.point, view), "direction": name} for name in DIRECTIONS]
        return [*ways, *({**way, "notches": tidy(max(map(abs, action.scroll)))} for way in ways)]

    note = "direction is up, down, left or right: the side to bring into view; a notch is 100 px"
    return Verb(names, f"{_first(key)}? direction notches?", (ActionType.SCROLL,), read, write, note)
