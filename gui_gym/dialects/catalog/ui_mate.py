"""UI-Mate, which writes its calls in XML."""

import re

from gui_gym.core.action import Action, ActionType
from gui_gym.dialects.additions import Words
from gui_gym.dialects.calls import Arguments, Call
from gui_gym.dialects.dialect import ALL, COMPUTERS, OSWORLD_RESIZE, Dialect, History, Syntax
from gui_gym.dialects.key_names import chord, keys_of
from gui_gym.dialects.prompts import IN_TOOL_RESPONSES
from gui_gym.dialects.scanning import after_thought
from gui_gym.dialects.tool_calls import FIVE_CLICKS, action_call, in_words
from gui_gym.dialects.verbs import Verb, at, between, ending, pressing, waiting, wheel
from gui_gym.dialects.xml_calls import TYPE_WITH_ESCAPES, in_xml, read_xml_calls

_LAST_WORDS = re.compile(r"<action>(.*)</action>(?!.*<)", re.DOTALL | re.IGNORECASE)
_SUCCESSES = ("success", "successful", "yes", "ok")

# Its makers' agent takes all of these, anywhere in a last reply, for giving up.
_CANNOT, _MISSING = "can(?:no|')t", "(?:extension|plugin|account|credentials|hardware|language pack)"
_OBSTACLES = re.compile(
    "|".join(
        (
            r"infeasible|impossible|unavailable|not (?:possible|feasible|available|supported)",
            rf"{_CANNOT} (?:complete|be completed|do this task)|unable to complete",
            r"cannot (?:be done|natively)",
            r"does(?: no|n')t (?:support|have a built-in)|does not include|folder is empty",
            r"do(?: no|n')t have the (?:account )?credentials|no (?:legitimate way|valid account)",
            r"requires (?:purchase|a purchased|(?:a )?sign-up|email verification|a valid account)",
            rf"\b(?:require|need)s? (?:an? )?{_MISSING}\b|drm(?:-protected| protection)",
            r"\bthere is no [a-z0-9 _-]|\bno [a-z0-9 _-]{1,80} in [a-z0-9 _-]{1,80} list\b|could you clarify",
            rf"\b(?:without|no) (?:extension|plugin|terminal|other app).{{0,120}}\b{_CANNOT}\b",
        )
    ),
    re.IGNORECASE,
)


def _read(text: str) -> list[Call]:
    """A reply that names its action and makes no call is a last message, as `call_user` is."""
    if not (calls := read_xml_calls(text, action_call)):
        said = after_thought(text)
        words = _LAST_WORDS.match(said, max(said.lower().find("<action>"), 0))
        calls = [Call("call_user", {"text": words[1]})] if words else []
    for call in calls:
        if call.name == "call_user":
            call.arguments["gives_up"] = bool(_OBSTACLES.search(text))
        elif call.name in ("scroll", "sroll") and call.arguments.get("direction") in ("up", "down"):
            del call.arguments["direction"]  # the sign of `pixels` decides
    return calls


def _write(calls: list[Call], thought: str) -> str:
    tools = (in_xml("computer_use", {"action": call.name, **call.arguments}) for call in calls)
    return "\n".join([f"<think>{thought}</think>", f"<action>{in_words(calls)}</action>", *tools])


def _read_call_user(given: Arguments) -> list[Action]:
    text = given.text("text", default="")
    return [Action(ActionType.FAIL, text=text.strip()) if given.flag("gives_up", False) else ending(text)]


def _read_press(given: Arguments) -> list[Action]:
    keys = given.get("keys")
    return [
        Action(ActionType.KEY, text=chord(keys_of(key)))
        for key in (keys if isinstance(keys, list) else [keys])
    ]


def _read_finished(given: Arguments) -> list[Action]:
    is_success = given.text("status", default="").lower() in _SUCCESSES
    return [Action(ActionType.DONE if is_success else ActionType.FAIL)]


_FORM = _write([Call("the action's name", {"a_parameter": "its value"})], "Your reasoning.")
DIALECTS = [
    Dialect(
        "ui-mate",
        Syntax(_read, _write, _FORM.replace("The action's name.", "What you do, in one sentence.")),
        [
            *FIVE_CLICKS,
            at("mouse_move", ActionType.MOVE),
            between("drag", ActionType.DRAG, "", "coordinate"),
            TYPE_WITH_ESCAPES,
            pressing("hotkey", ActionType.KEY),
            Verb("press", "keys", (ActionType.KEY,), _read_press, note="but one after another"),
            pressing("key_down", ActionType.KEY_DOWN),
            pressing("key_up", ActionType.KEY_UP),
            wheel("scroll sroll", "pixels", "direction"),
            waiting("wait", "time"),
            Verb(
                "finished",
                "status",
                (ActionType.DONE, ActionType.FAIL),
                _read_finished,
                lambda *_: [{"status": "success"}, {"status": "failure"}],
                "end; status is success if the task is done, or failure if it cannot or must not be done",
            ),
            Verb(
                "call_user",
                "text",
                (ActionType.FAIL,),
                _read_call_user,
                note="text says why it is infeasible",
            ),
        ],
        999,
        History(screenshots=3, replies=100, summaries=ALL, keeps_first_screenshot=True),
        OSWORLD_RESIZE,
        sampling={
            **{"max_tokens": 16384, "temperature": 1.0, "top_p": 0.95},
            "chat_template_kwargs": {"enable_thinking": True},
        },
        platforms=COMPUTERS,
        added=Words()("long_press swipe select_option open back home switch_device ask_user answer"),
        template=IN_TOOL_RESPONSES,
    )
]
