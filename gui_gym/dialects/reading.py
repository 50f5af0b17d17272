"""From a model's text to actions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gui_gym.core.action import FIELDS, MAX_BATCH, Action, ActionType
from gui_gym.core.errors import ActionError, ParseError, suggest
from gui_gym.core.keys import parse_chord
from gui_gym.dialects.calls import Arguments, Call, View, cursor_after
from gui_gym.dialects.dialect import Dialect, plain_name
from gui_gym.dialects.subtasks import REPORT

MAX_REPLY = 200_000

KEY_TYPES = (ActionType.KEY, ActionType.KEY_DOWN, ActionType.KEY_UP)
_AIMS = re.compile(
    r"[xy]2?|(?:start_|end_)?(?:coordinates?2?|point|b?box|position)|start|end|direction|button"
)
_ENDINGS = (ActionType.DONE, ActionType.FAIL)


def read_reply(dialect: Dialect, text: str, view: View) -> list[Action]:
    """The actions of a reply. One that does nothing in our envs is a WAIT."""
    return read_actions(dialect, text, view) or [Action(ActionType.WAIT)]


def read_actions(dialect: Dialect, text: str, view: View) -> list[Action]:
    """The actions of a reply, up to an ending or the end of a subtask."""
    if len(text) > MAX_REPLY:
        raise ParseError(f"The reply has {len(text):,} characters, and the limit is {MAX_REPLY:,}.")
    if not (calls := dialect.syntax.read(text)):
        raise ParseError(f"The reply has no action. Write it as:\n{dialect.syntax.form}")
    if dialect.is_one_call and len(calls) > 1:
        raise ParseError(f"The reply has {len(calls)} actions. Give exactly one.")
    actions: list[Action] = []
    for call in calls:
        actions += read_call(dialect, call, replace(view, cursor=cursor_after(actions, view.cursor)))
        if len(actions) > MAX_BATCH:
            raise ParseError(f"A reply holds at most {MAX_BATCH} actions.")
        if actions and (actions[-1].type in _ENDINGS or actions[-1] == REPORT):
            break
    return actions


def read_call(dialect: Dialect, call: Call, view: View) -> list[Action]:
    forms = [form for form in (dialect, dialect.on_phone) if form]
    name = plain_name(call.name)
    if not (verb := next((form.by_name[name] for form in forms if name in form.by_name), None)):
        known = [verb.name for form in forms for verb in (*form.verbs, *form.added)]
        raise ParseError(f"There is no action {call.name[:40]!r}.{suggest(call.name[:40], set(known))}")
    given = Arguments(verb.name, _bound(call, verb.parameters.replace("?", "").split()), view)
    actions = verb.read(given)
    if any("point" in FIELDS[action.type] for action in actions):
        _refuse_unread_aims(given, verb.parameters)
    try:
        for action in actions[: MAX_BATCH + 1]:
            action.check()
            if action.type in KEY_TYPES:
                parse_chord(action.text)
    except ActionError as error:
        raise ParseError(str(error)) from None
    return actions


def _refuse_unread_aims(given: Arguments, parameters: str) -> None:
    """Models add arguments that do not matter. These would, so the pointer cannot go on without them."""
    for key, value in given.values.items():
        if key not in given.asked and _AIMS.fullmatch(key) and value and (key, value) != ("button", "left"):
            raise ParseError(
                f"{given.verb} has no parameter {key!r}: it takes ({', '.join(parameters.split())})."
            )


def _bound(call: Call, parameters: Sequence[str]) -> dict[str, object]:
    """A call's values by their parameters. One that begins with "*" takes all that are left."""
    positional = call.positional
    if parameters and parameters[0].startswith("*") and positional:
        positional = [positional[0] if len(positional) == 1 else positional]
    values = dict(zip((name.lstrip("*") for name in parameters), positional, strict=False))
    if len(positional) > len(parameters) or values.keys() & call.arguments.keys():
        raise ParseError(f"{call.name} has too many arguments: it takes ({', '.join(parameters)}).")
    return {**values, **call.arguments}
