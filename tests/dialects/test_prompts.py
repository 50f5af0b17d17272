import base64
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from gui_gym import ActionType, AgentContext, dialects
from gui_gym.core.frames import png_of
from gui_gym.dialects import Turn


def context(platform, *kinds, tools=()):
    return AgentContext(platform, (64, 64), 10, kinds or tuple(ActionType), tools)


def turns(count, size=(64, 64)):
    """Turn n's screenshot has the value n."""
    return [
        Turn(
            {
                "screenshot": np.full((*size[::-1], 3), n, np.uint8),
                "instruction": "Buy {tea}.",
                "output": f"out-{n}.",
            },
            f"<think>why-{n}.</think>\nAction: did-{n}.",
        )
        for n in range(count)
    ]


def images(messages):
    parts = [
        part for message in messages if isinstance(message["content"], list) for part in message["content"]
    ]
    urls = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
    return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]


@pytest.mark.parametrize(
    ("name", "platform", "shown", "replayed", "listed"),
    [
        ("qwen3-vl", "desktop", [35, 36, 37, 38, 39], 4, 39),
        ("qwen3-vl", "android", [39], 0, 39),
        ("ui-voyager", "android", [39], 0, 30),
        ("mai-ui", "android", [37, 38, 39], 39, 39),
        ("ui-mate", "desktop", [0, 36, 37, 38, 39], 39, 39),
        ("ui-venus-computer", "desktop", [37, 38, 39], 39, 39),
        ("ui-venus-web", "web", [37, 38, 39], 2, 39),
        ("ui-tars-1.5", "desktop", [35, 36, 37, 38, 39], 39, 39),
        ("pyautogui", "desktop", [36, 37, 38, 39], 3, 3),
        ("android-world", "android", [39], 0, 39),
    ],
)
def test_each_dialect_has_its_history_with_the_reasoning(name, platform, shown, replayed, listed):
    messages = dialects.messages(name, turns(40), context(platform))
    text = json.dumps(messages)
    assert [image.getpixel((9, 9))[0] for image in images(messages)] == shown
    assert (text.count("why-"), text.count("did-")) == (replayed, listed)
    assert [m["role"] for m in messages] == ["system", *["user", "assistant"] * replayed, "user"]
    assert "Buy {tea}." in text and "out-39." in text


@pytest.mark.parametrize(
    ("name", "size", "sent"),
    [
        ("qwen3-vl", (1280, 720), (1280, 704)),
        ("ui-tars-1.5", (1280, 720), (1288, 728)),
        ("ui-tars-1.5", (160, 210), (252, 336)),
        ("pyautogui", (1280, 720), (1280, 720)),
    ],
)
def test_the_image_has_the_size_that_the_model_expects(name, size, sent):
    observation = turns(1, size)[0].observation
    assert images(dialects.messages(name, observation))[0].size == sent
    parts = dialects.messages(name, observation, images="pil")[-1]["content"]
    assert [part["image"].size for part in parts if part["type"] == "image"] == [sent]


def test_the_prompt_teaches_only_what_is_allowed():
    def prompt(*kinds, **fields):
        return dialects.messages("native", turns(1), context("android", *kinds, **fields))[0]["content"]

    assert "click(x, y)" in prompt(ActionType.CLICK) and "drag" not in prompt(ActionType.CLICK)
    assert "notes_pin" in prompt(ActionType.API, tools=[{"name": "notes_pin"}])


def test_a_template_is_filled_in_once_and_keeps_other_braces():
    (turn,) = turns(1)
    turn.observation["instruction"] = "Type {width}."
    messages = dialects.messages("native", [turn], template='{instruction} {width} {"a": {"b": 1}} {x, y}')
    assert messages[0]["content"] == 'Type {width}. 64 {"a": {"b": 1}} {x, y}'


@given(arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9), st.just(3))))
def test_our_png_loses_nothing(frame):
    for view in (frame, frame[::-1, ::2]):
        assert np.array_equal(Image.open(io.BytesIO(png_of(view))), view)
        Image.open(io.BytesIO(png_of(view))).verify()
