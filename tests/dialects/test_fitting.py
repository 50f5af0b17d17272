"""A wrong dialect stops a run early, and a weak model does not."""

from random import Random

import pytest

from gui_gym import actions, dialects
from gui_gym.dialects.fitting import DialectWatch, Sample, WrongDialect
from gui_gym.dialects.registry import all_dialects
from support.commands import cli
from support.models import completion

PHONE, TALL, WIDE = (412, 915), (1080, 2400), (1280, 720)
SIZES = {"android": PHONE, "captcha": (448, 448)}


def clicks(dialect, platform, size, count=54, seed=0):
    rng = Random(seed)
    moves = [actions.click(rng.random(), rng.random()) for _ in range(count)]
    return [dialects.format(dialect, move, size, platform=platform, thought="It is there.") for move in moves]


def objection(dialect, replies, platform="android", size=PHONE, watch=None):
    watch = watch or DialectWatch()
    try:
        for number, reply in enumerate(replies):
            watch.note_reply(dialect, Sample(reply, size, platform, ("task", number // 3)))
    except WrongDialect as error:
        return str(error)
    return ""


@pytest.mark.parametrize(
    ("spoken", "named", "platform", "size"),
    [
        ("ui-tars-1.5", "qwen3-vl", "android", PHONE),  # another syntax
        ("pyautogui", "ui-mate", "desktop", WIDE),  # which takes a reply with no call for an ending
        ("qwen3-vl", "qwen2.5-vl", "android", PHONE),  # most points are off the screen
        ("qwen2.5-vl", "qwen3-vl", "web", WIDE),  # some are
        ("qwen2.5-vl", "qwen3-vl", "android", PHONE),  # all crowd to the left
        ("qwen3-vl", "qwen2.5-vl", "android", TALL),  # and to the top
        ("ui-tars-1.5", "ui-tars-1.0", "grounding", (448, 448)),
    ],
)
def test_the_dialect_that_fits_is_named(spoken, named, platform, size):
    assert spoken in objection(named, clicks(spoken, platform, size), platform, size).partition("They fit")[2]


@pytest.mark.parametrize("dialect", all_dialects().values(), ids=lambda dialect: dialect.name)
def test_no_dialect_objects_to_its_own_replies(dialect):
    for seed, platform in enumerate(dialect.platforms):
        size = SIZES.get(platform, WIDE)
        assert objection(dialect.name, clicks(dialect.name, platform, size, 24, seed), platform, size) == ""


def test_fractions_in_a_syntax_that_counts_to_999_are_noticed():
    call = '<tool_call>{"name": "mobile_use", "arguments": {"action": "click", "coordinate": [0.%d, 0.5]}}</tool_call>'
    assert "top left corner" in objection("qwen3-vl", [call % n for n in range(11, 40)])


@pytest.mark.parametrize(
    "replies",
    [[""], ["I would tap the blue button."], clicks("qwen3-vl", "android", PHONE, 1)],
    ids=["silent", "chatty", "stuck"],
)
def test_a_weak_model_is_scored(replies):
    assert objection("qwen3-vl", replies * 60) == ""


def test_a_run_stops_early_leaves_its_folder_free_and_can_be_forced(model, tmp_path):
    def run(dialect, *more):
        agent = ["--agent", "endpoint", "--base-url", model.url, "--model", "m", "--dialect", dialect]
        episodes = ["--task", "grounding/basic/button", "--size", "256x256", "--seeds", 20, "--max-steps", 1]
        return cli("eval", *agent, *episodes, "--out", tmp_path, *more)

    model.script = list(map(completion, clicks("ui-tars-1.0", "grounding", (256, 256))))
    stopped = run("qwen3-vl")
    assert stopped.returncode == 2 and "ui-tars-1.0" in stopped.stderr and not stopped.stdout
    assert len(model.requests) <= 10 and not (tmp_path / "summary.json").exists()
    assert "Success: 0.0% (0 of 20)" in run("mai-ui-grounding", "--trust-dialect").stdout


@pytest.mark.parametrize(
    ("endings", "is_stopped"), [([True, False, False], True), ([True, False, True], False)]
)
def test_a_lucky_success_does_not_prove_a_dialect(endings, is_stopped):
    watch = DialectWatch()
    for is_success in endings:
        watch.note_ending(is_success)
    assert bool(objection("qwen3-vl", clicks("qwen2.5-vl", "android", PHONE), watch=watch)) == is_stopped
