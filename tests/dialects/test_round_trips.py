import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gui_gym import ActionType, FormatError, ParseError, actions, dialects
from gui_gym.core.action import Action
from gui_gym.core.keys import parse_chord
from gui_gym.core.spaces import action_space

NAMES, SPACE = dialects.names(), action_space()
POINTERS = ("native", "qwen3-vl", "ui-mate", "ui-venus-computer", "pyautogui", "anthropic", "openai")
MARKUP = [
    "</think>",
    "<think>",
    "</action>",
    "</tool_call>",
    "\nAction: ",
    "```",
    "'",
    '"',
    "\\",
    "\n",
    ")",
    "好",
    " ",
]

shares = st.floats(0, 1, width=32)
sizes = st.sampled_from([(1280, 720), (412, 915), (448, 448), (3840, 2160)])
texts = st.lists(st.sampled_from(MARKUP) | st.text(max_size=4), max_size=6).map("".join)
keys = st.sampled_from(
    [
        "a",
        "5",
        "+",
        "-",
        "/",
        "enter",
        "tab",
        "space",
        "esc",
        "del",
        "backspace",
        "up",
        "pgdn",
        "home",
        "f5",
        "win",
        "capslock",
        "apps",
    ]
)
chords = st.builds(
    lambda held, key: "+".join([*held, key]),
    st.lists(st.sampled_from(["ctrl", "alt", "shift"]), unique=True),
    keys,
)
notches = st.integers(-50, 50).filter(bool)
common = st.one_of(
    *(st.builds(make, shares, shares) for make in (actions.click, actions.double_click, actions.right_click)),
    st.builds(actions.drag, shares, shares, shares, shares),
    st.builds(actions.scroll, shares, shares, dy=notches),
    st.builds(actions.scroll, shares, shares, dx=notches),
    st.builds(actions.key, chords),
    st.builds(actions.type, texts.filter(lambda text: text.strip() and "</parameter>" not in text)),
)
anything = st.builds(
    lambda kind, x, y, text, chord: {
        **actions.drag(x, y, y, x),
        "type": kind,
        "scroll": (0, 5),
        "text": chord if "KEY" in kind.name else text,
    },
    st.sampled_from(ActionType),
    shares,
    shares,
    texts,
    chords,
)


def assert_same(wanted, read, size):
    """A MOVE may come first, and Enter or an answer may be a step of its own."""
    wanted, read = Action.read(wanted), list(map(Action.read, read))
    last, unit = read[-1], max(1 / 999, 1 / min(size)) * 1.1
    assert last.type is wanted.type or wanted.type is ActionType.TYPE
    assert np.allclose([*last.point, *last.end], [*wanted.point, *wanted.end], atol=unit, rtol=0)
    assert last.scroll == wanted.scroll
    if "KEY" in wanted.type.name:
        assert [key for step in read for key in parse_chord(step.text)] == parse_chord(wanted.text)
    elif wanted.type is not ActionType.FAIL:
        assert "".join("\n" if step.type is ActionType.KEY else step.text for step in read) == wanted.text


@pytest.mark.parametrize("name", POINTERS)
@given(common, sizes, st.sampled_from(["", "I should not click(0, 0) yet."]))
def test_a_desktop_dialect_says_every_common_action(name, action, size, thought):
    text = dialects.format(name, action, size, thought=thought)
    assert thought in text
    assert_same(action, dialects.parse(name, text, size), size)


@pytest.mark.parametrize("name", NAMES)
@given(anything, sizes)
def test_an_action_comes_back_or_is_refused(name, action, size):
    try:
        text = dialects.format(name, [action], size=size)
    except FormatError:
        assert name != "native" or action["type"] is ActionType.API
    else:
        assert_same(action, dialects.parse(name, text, size=size), size)


@pytest.mark.parametrize("name", NAMES)
@given(shares, shares, sizes)
@settings(max_examples=20)
def test_every_dialect_says_a_click(name, x, y, size):
    assert_same(
        actions.click(x, y),
        dialects.parse(name, dialects.format(name, actions.click(x, y), size), size),
        size,
    )


@pytest.mark.parametrize("name", NAMES)
@given(st.data(), texts)
@settings(max_examples=50)
def test_a_damaged_reply_gives_valid_actions_or_a_parse_error(name, data, noise):
    text = dialects.format(name, actions.click(0.25, 0.75), (1280, 720))
    with contextlib.suppress(FormatError):
        text = dialects.format(name, data.draw(anything), (1280, 720))
    start = data.draw(st.integers(0, len(text)))
    with contextlib.suppress(ParseError):
        read = dialects.parse(
            name, text[:start] + noise + text[start + data.draw(st.integers(0, 9)) :], (1280, 720)
        )
        assert read and all(action in SPACE for action in read)


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("ui-tars-doubao", "Action: type(content='{}')"),
        ("ui-venus-1.5-mobile", "<action>Type(content='{}')</action><conclusion>It's in.</conclusion>"),
        ("open-autoglm", '<answer>do(action="Type", text="{}")</answer>'),
    ],
)
@given(words=st.lists(st.sampled_from(["it's", '"so"', "'a", "(b)", "好", "1,"]), min_size=1, max_size=5))
@settings(max_examples=50)
def test_quotes_that_a_model_does_not_escape_are_typed(name, reply, words):
    text = " ".join(words)
    assert dialects.parse(name, reply.format(text), (1280, 720))[-1]["text"] == text


@pytest.mark.parametrize("name", NAMES)
def test_a_reply_that_is_cut_off_never_means_something_else(name):
    for action in (
        actions.click(0.255, 0.755),
        actions.type("hello world"),
        actions.drag(0.1, 0.1, 0.755, 0.755),
    ):
        with contextlib.suppress(FormatError):
            text = dialects.format(name, action, (1280, 720), cursor=(0.1, 0.1))
            whole = list(map(Action.read, dialects.parse(name, text, (1280, 720), (0.1, 0.1))))
            for end in range(len(text)):
                if name == "ui-mate" and text[:end].rstrip().endswith("</action>"):
                    continue  # this is how it ends an episode
                with contextlib.suppress(ParseError):
                    assert (
                        list(map(Action.read, dialects.parse(name, text[:end], (1280, 720), (0.1, 0.1))))
                        == whole
                    ), text[:end]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("pyautogui", actions.cli("ls")),
        ("qwen3-vl", actions.answer("and go on")),
        ("ui-tars-1.0", actions.scroll(0.5, 0.5, dx=1, dy=2)),
        ("mai-ui", [actions.back(), actions.back()]),
        ("native", []),
    ],
)
def test_what_a_dialect_cannot_say_is_refused(name, said):
    with pytest.raises(FormatError):
        dialects.format(name, said, (1280, 720))
