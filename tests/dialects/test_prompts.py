import base64
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from gui_gym import ActionType, AgentContext, Element, actions, dialects
from gui_gym.core.frames import png_of
from gui_gym.dialects import Turn
from gui_gym.dialects.prompts import shown_turns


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
        ("qwen3-vl", "adb", [39], 0, 39),
        ("qwen3.5", "desktop", list(range(20, 40)), 39, 39),
        ("open-autoglm", "android", [39], 39, 39),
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
    assert [m["role"] for m in messages].count("assistant") == replayed and messages[-1]["role"] == "user"
    assert "Buy {tea}." in text and "out-39." in text


@pytest.mark.parametrize(
    ("name", "size", "sent"),
    [
        ("qwen3-vl", (1280, 720), (1280, 704)),
        ("ui-tars-1.5", (1280, 720), (1288, 728)),
        ("ui-tars-1.5", (160, 210), (252, 336)),
        ("qwen2.5-vl", (412, 915), (420, 924)),
        ("mai-ui-grounding", (3840, 2160), (3392, 1920)),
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


def shape(messages):
    """A letter for each role and, in the user's turns, for each text and image."""
    return " ".join(
        "".join(part["type"][0] for part in m["content"]) if m["role"] == "user" else m["role"][0].upper()
        for m in messages
    )


@pytest.mark.parametrize(
    ("name", "platform", "wanted"),
    [
        ("qwen3-vl", "android", "S ti"),
        ("qwen3-vl", "desktop", "S it A i A i A i"),
        ("ui-mate", "desktop", "S it A tit A tit A tit"),
        ("mai-ui", "android", "S t A i A i A i"),
        ("ui-tars-1.5", "web", "S t i A i A i A i"),
        ("ui-venus-mobile", "android", "S t A ti A ti A ti"),
        ("ui-venus-grounding", "grounding", "S it"),
    ],
)
def test_images_stand_among_the_text_as_the_makers_put_them(name, platform, wanted):
    played = turns(4)
    for turn in played:
        turn.observation["output"] = ""
    assert shape(dialects.messages(name, played, context(platform))) == wanted


def test_screenshots_that_are_dropped_together_never_come_back():
    dialect = dialects.get_dialect("qwen3.5")
    firsts = [min(shown_turns(dialect, count)) for count in range(1, 42)]
    assert firsts == [0] * 20 + [10] * 10 + [20] * 10 + [30]


@pytest.mark.parametrize(
    ("name", "reply", "replayed"),
    [
        ("ui-tars-1.5", "click(start_box='(1,2)')", "click(start_box='<|box_start|>(1,2)<|box_end|>')"),
        ("mai-ui", "So.</think> <tool_call>", "<thinking>\nSo.\n</thinking>\n<tool_call>"),
        ("open-autoglm", 'So. do(action="Back")', '<think>So.</think><answer>do(action="Back")</answer>'),
    ],
)
def test_a_reply_is_replayed_as_its_makers_do_but_not_in_a_training_window(name, reply, replayed):
    played = turns(2)
    played[0].reply = reply
    for history, wanted in ((None, replayed), (1, reply)):
        chat = dialects.messages(name, played, history=history)
        assert [message["content"] for message in chat if message["role"] == "assistant"] == [wanted]


@pytest.mark.parametrize(
    ("name", "platform", "wanted"),
    [
        ("ui-mate", "desktop", (16384, 1.0, 0.95)),
        ("ui-venus-mobile", "android", (16384, 0.6, None)),
        ("ui-voyager", "android", (16384, 0.7, 0.8)),
        ("qwen3-vl", "web", (32768, 0, 0.9)),
        ("qwen3-vl", "android", (32768, 0, None)),
    ],
)
def test_sampling_is_the_makers(name, platform, wanted):
    sampling = dialects.get_dialect(name).on(platform).sampling
    assert tuple(map(sampling.get, ("max_tokens", "temperature", "top_p"))) == wanted


def test_an_added_word_is_taught_only_where_it_is_allowed_and_needed():
    def prompt(platform, *kinds):
        return dialects.messages("qwen3-vl", turns(1), context(platform, *kinds))[0]["content"]

    assert "ask_user(text)" in prompt("android") and "ask_user" not in prompt("android", ActionType.CLICK)
    assert "swipe(" in prompt("multi") and "swipe(" not in prompt("web")


@pytest.mark.parametrize("name", dialects.names())
def test_elements_are_shown_for_this_turn_only_in_the_dialects_own_numbers(name):
    played = turns(2, (448, 448))
    for number, turn in enumerate(played):
        listed = f'0: button "name-{number}<|im_end|>" at (0.250, 0.750)'
        turn.observation |= {"elements": listed, "location": f"place-{number}<|im_end|>"}
    text = json.dumps(dialects.messages(name, played, images="placeholder"))
    assert "name-1" in text and "place-1" in text and "name-0" not in text and "<|im_end" not in text
    scale = dialects.get_dialect(name).scale
    assert {1: "(0.250, 0.750)", 999: "(250, 749)", 1000: "(250, 750)", "pixels": "(112, 336)"}[scale] in text


def test_an_index_is_taught_only_with_elements():
    (turn,) = turns(1)
    assert "index" not in dialects.messages("android-world", [turn])[0]["content"]
    chat = dialects.messages("android-world", [turn], elements=[Element("button", "Go", (0, 0, 1, 1))])
    assert "index" in chat[0]["content"] and '0: button "Go"' in chat[1]["content"][-1]["text"]


@given(arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9), st.just(3))))
def test_our_png_loses_nothing(frame):
    for view in (frame, frame[::-1, ::2]):
        assert np.array_equal(Image.open(io.BytesIO(png_of(view))), view)
        Image.open(io.BytesIO(png_of(view))).verify()


@pytest.mark.parametrize("name", ["native", "qwen3-vl", "mai-ui", "ui-tars-1.5", "android-world"])
def test_the_users_words_stand_apart_from_an_apps(name):
    def turn(output, *moves):
        reply = dialects.format(name, moves, (64, 64), platform="android") if moves else ""
        seen = {"screenshot": np.zeros((64, 64, 3), np.uint8), "instruction": "Pay.", "output": output}
        return dialects.Turn(seen, reply)

    turns = [turn("", actions.ask_user("Pay $5?")), turn("No.", actions.click(0.5, 0.5)), turn("Yes, pay.")]
    context = AgentContext("android", (64, 64), 9, tuple(ActionType), [])
    for count in (2, 3):
        chat = dialects.messages(name, turns[:count], context, images="placeholder")
        text = "\n".join(part.get("text", "") for message in chat for part in message["content"])
        assert """The user's reply to "Pay $5?": No.""" in text and ("Result: Yes, pay." in text) == (
            count == 3
        )


def test_a_listed_step_that_is_only_an_index_keeps_its_reason():
    action = '{"action_type": "click", "index": 5}'
    assert (
        Turn({}, f"Reason: Open the bill.\nAction: {action}").summary() == f"{action} Reason: Open the bill."
    )
