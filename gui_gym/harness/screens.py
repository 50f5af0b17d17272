"""Tell from the names on a screen that an action would sign in, answer a CAPTCHA, pay, or press blindly."""

import re
from collections.abc import Sequence

from gui_gym.core.action import FIELDS, Action, ActionType
from gui_gym.core.backend import Element

_CAPTCHA = re.compile(
    r"captcha|not a robot|(you are|you're|are you) (a )?human|人机验证|安全验证|拖动.{0,4}滑块", re.I
)
_SECRET = re.compile(
    r"pass(word|code|phrase)|\bpin\b|(verification|security|one-time|sms) code|密码|验证码|口令", re.I
)
_SIGN_IN = re.compile(r"\b(sign|log)[ -]?(in|on)\b|continue (with|as) |登录|登入", re.I)
_PAY = re.compile(
    r"\b(pay|buy|purchase|subscribe|donate|transfer|send money|(book|order) now|card number"
    r"|(place|submit|confirm|complete) (my |your |the )?(order|payment|booking))\b"
    r"|支付|付款|购买|下单|提交订单|转账|充值|卡号",
    re.I,
)
_KEYBOARD = (ActionType.TYPE, ActionType.KEY, ActionType.KEY_DOWN)
_LOOKING = (ActionType.MOVE, ActionType.SCROLL, ActionType.ZOOM, ActionType.PINCH)
_PRESSING_KEYS = re.compile(r"enter|return|(?<!back)space|center|(^|\+)\s$", re.I)
_EDITING_KEYS = re.compile(r"backspace|del(ete)?|home|end|(ctrl|control|cmd|meta)\+[acvxz]|\w", re.I)
_LONGEST_LABEL = 60  # longer text merely speaks of these things
_LARGEST_CONTROL = 0.25  # of the screen. The name of anything larger does not say what a press on it does.


def is_input(action: Action) -> bool:
    return action.type in _KEYBOARD or ("point" in FIELDS[action.type] and action.type not in _LOOKING)


def captchas(elements: Sequence[Element]) -> set[str]:
    return {element.name for element in elements if _says(element, _CAPTCHA)}


def touches_captcha(action: Action, elements: Sequence[Element]) -> bool:
    return bool(captchas(_under(action, elements)))


def login_control(action: Action, elements: Sequence[Element]) -> Element | None:
    """The login control that an action may use.

    Keys may go to any field, since a screen does not say which has the focus.
    """
    if action.type in _KEYBOARD:
        return next((element for element in elements if _is_secret(element)), None)
    return next((e for e in _under(action, elements) if _is_secret(e) or _says(e, _SIGN_IN)), None)


def sign_in_by_keys(action: Action, elements: Sequence[Element], in_field: bool) -> Element | None:
    controls = [e for e in elements if e.interactive] if _may_press(action, in_field) else []
    return next((element for element in controls if _says(element, _SIGN_IN)), None)


def payment_control(action: Action, elements: Sequence[Element], in_field: bool) -> Element | None:
    """The payment control that an action may press. Enter in a field submits its form."""
    presses = _may_press(action, in_field) or _has_key(action, "\r\n")
    near = [e for e in elements if e.interactive] if presses else _under(action, elements)
    return next((element for element in near if _says(element, _PAY)), None)


def presses_unnamed(action: Action, elements: Sequence[Element], in_field: bool) -> bool:
    """Whether it may press something with no words: an icon, a drawing, or a place with no element."""
    if action.type in _KEYBOARD:
        is_free = _may_press(action, in_field)  # else only Enter presses anything: its form's button
        reached = [e for e in elements if e.interactive and (is_free or e.role == "button")]
        return (is_free or _has_key(action, "\r\n")) and not all(_is_named(e, elements) for e in reached)
    hit = [element for element in elements if _holds(element, action.point)]
    target = min(hit, key=lambda element: (not element.interactive, _area(element)), default=None)
    return target is None or not _is_named(target, elements)


def is_in_field_after(action: Action, elements: Sequence[Element], was: bool) -> bool:
    """A click beside all buttons and links takes the focus off them, until something may have moved it."""
    if action.type is ActionType.TYPE:
        return was and not re.search(r"[\t\r\n]", action.text)
    if action.type in _KEYBOARD:
        return was and bool(_EDITING_KEYS.fullmatch(action.text))
    if is_input(action):
        return not any(element.role in ("button", "link") for element in _under(action, elements))
    return was and action.type in (*_LOOKING, ActionType.WAIT)


def _may_press(action: Action, in_field: bool) -> bool:
    """Enter and the space bar press the control that has the focus."""
    leaves = action.type is ActionType.TYPE and re.search(
        r"[\t\r\n].", action.text.replace("\r\n", "\n"), re.S
    )
    return _has_key(action, "\r\n ") and (not in_field or bool(leaves))


def _has_key(action: Action, typed: str) -> bool:
    """Whether it types one of these characters, or is a key that presses."""
    if action.type is ActionType.TYPE:
        return any(letter in action.text for letter in typed)
    return action.type in _KEYBOARD and bool(_PRESSING_KEYS.search(action.text))


def _is_named(element: Element, elements: Sequence[Element]) -> bool:
    """By its own words or those inside it. Pressing a field only gives it the focus."""
    if element.role == "textbox":
        return True
    words = [
        element,
        *(other for other in elements if _holds(element, other.center) and not other.interactive),
    ]
    names = [each.name for each in words if _area(each) <= _area(element)]
    return _area(element) <= _LARGEST_CONTROL and any(letter.isalnum() for name in names for letter in name)


def _area(element: Element) -> float:
    left, top, right, bottom = element.box
    return (right - left) * (bottom - top)


def _is_secret(element: Element) -> bool:
    return element.role == "textbox" and (_says(element, _SECRET) or set(element.value) == {"•"})


def _says(element: Element, words: re.Pattern[str]) -> bool:
    return (element.interactive or len(element.name) <= _LONGEST_LABEL) and bool(words.search(element.name))


def _under(action: Action, elements: Sequence[Element]) -> list[Element]:
    """With the label of a control that has no name of its own."""
    if action.type in _KEYBOARD:
        return []
    hit = [element for element in elements if _holds(element, action.point)]
    nameless = [element for element in hit if element.interactive and not element.name]
    return [*hit, *(e for e in elements if any(_holds(control, e.center) for control in nameless))]


def _holds(element: Element, point: tuple[float, float]) -> bool:
    left, top, right, bottom = element.box
    return left <= point[0] <= right and top <= point[1] <= bottom
