"""The real SDKs against a scripted server. Each request is checked against the SDK's own types."""

import base64
import io
import json
import os
import pty
import subprocess
from itertools import pairwise

import gymnasium as gym
import pytest
from anthropic.types import CacheControlEphemeralParam, MessageParam, ToolUnionParam
from anthropic.types.beta import BetaToolUnionParam
from openai.types.responses import ResponseInputParam, ToolParam
from PIL import Image
from pydantic import TypeAdapter

from gui_gym import ActionType, EndpointError, SetupError
from gui_gym.agents.anthropic_agent import AnthropicAgent
from gui_gym.agents.openai_agent import OpenAIAgent
from gui_gym.wrappers import ActionBatch
from support.models import FINE, seen, signature, started
from support.processes import cli_process

USAGE = {"input_tokens": 100, "output_tokens": 10}
CHECK = {"id": "s1", "code": "malicious_instructions", "message": "Careful\x1b[2J"}
TASK = "captcha/text/distorted"


def claude(*blocks, stop="tool_use"):
    return {"content": blocks, "stop_reason": stop, "usage": {**USAGE, "cache_read_input_tokens": 5}}


def thinking(*blocks, **fields):
    def answer(request):
        thought = {"type": "thinking", "thinking": "So.", "signature": signature(request.body)}
        return claude(thought, *blocks, **fields)

    return answer


def use(id, name, own=False, **given):
    return {
        "type": "tool_use",
        "id": id,
        "name": name,
        "input": given,
        **({} if own else {"toolset_name": "computer"}),
    }


def gpt(id, *items, **fields):
    return {"id": id, "status": "completed", "output": items, "usage": USAGE, **fields}


def computer(id, *listed, checks=()):
    return {"type": "computer_call", "call_id": id, "actions": listed, "pending_safety_checks": checks}


def function(id, name, **arguments):
    return {"type": "function_call", "call_id": id, "name": name, "arguments": json.dumps(arguments)}


def conforms(kind, value):
    """Dumping makes it check the parts that it reads lazily, and drops keys that the SDK does not know."""
    adapter = TypeAdapter(kind)
    return json.loads(json.dumps(adapter.validate_python(value), default=list)) == value


def play(agent, env):
    env = ActionBatch(env)
    observation, info = env.reset(seed=0)
    agent.reset(env.unwrapped.context())
    while "outcome" not in info:
        observation, *_, info = env.step(agent.act(observation, info))
    return [action.described() for action in env.unwrapped.episode.actions]


@pytest.fixture
def solution():
    """Two pixels to click, and the text to type between them."""
    with gym.make("GUI/Captcha-v0", task=TASK) as env:
        env.reset(seed=0)
        focus, typing, verify = env.unwrapped.oracle()
    return (
        [round(n * 448) for n in focus["point"].tolist()],
        typing["text"],
        [round(n * 448) for n in verify["point"].tolist()],
    )


def test_anthropic_gets_a_result_for_each_call_of_a_batch(evaluate, model, solution):
    focus, text, verify = solution
    model.script += [
        thinking(use("a", "screenshot")),
        claude(
            use("b", "left_click", coordinate=focus),
            use("c", "left_click", coordinate=[999, 0]),
            use("d", "type", text="x"),
        ),
        (529, "overloaded"),
        claude(
            use("e", "zoom", region=[0, 0, 99, 99]), use("f", "type", text=text), use("g", "cursor_position")
        ),
        claude(use("h", "left_click", coordinate=verify)),
    ]
    result = evaluate(
        "--agent", "anthropic", "--model", "claude", "--base-url", model.url, "--task", TASK, "--seeds", 1
    )
    wanted = {"success_rate": 1, "mean_steps": 5, "input_tokens": 420, "output_tokens": 40}
    assert wanted.items() <= result.summary.items(), result.stderr
    last = model.requests[-1]
    assert last.path == "/v1/messages" and last.headers["authorization"].endswith("for-this-test")
    assert conforms(list[MessageParam], last.body["messages"]) and conforms(
        list[ToolUnionParam], last.body["tools"]
    )
    assert [tool.get("name") for tool in last.body["tools"]] == [None, "done", "fail"]
    assert last.body["messages"][1]["content"][0]["signature"] and not model.faults
    blocks = [block for message in last.body["messages"][2::2] for block in message["content"]]
    results = {block["tool_use_id"]: block for block in blocks if block["type"] == "tool_result"}
    assert {id: block["is_error"] for id, block in results.items()} == {id: id in "cd" for id in "abcdefg"}
    said = {id: block["content"][0]["text"] for id, block in results.items()}
    assert "off screen" in said["c"] and "Not executed" in said["d"] and str(tuple(focus)) in said["g"]
    assert (
        results["e"]["content"][1] != results["g"]["content"][1]
        and results["e"]["toolset_name"] == "computer"
    )
    assert json.dumps(last.body).count("image/png") == 5


def test_anthropics_older_tool_sees_a_large_screen_made_smaller(model):
    click = {
        "type": "tool_use",
        "id": "a",
        "name": "computer",
        "input": {"action": "left_click", "coordinate": [715, 402]},
    }
    model.script.append(claude(click))
    agent = AnthropicAgent(model="claude", base_url=model.url, computer_tool="computer_20251124")
    env = gym.make("GUI/Grounding-v0", task="grounding/basic/button", size=(1920, 1080))
    assert play(agent, env) == ["click(0.5, 0.5)"]
    (request,) = model.requests
    tool, data = request.body["tools"][0], request.body["messages"][0]["content"][1]["source"]["data"]
    assert (
        Image.open(io.BytesIO(base64.b64decode(data))).size
        == (tool["display_width_px"], tool["display_height_px"])
        == (1429, 804)
    )
    assert request.headers["anthropic-beta"] == "computer-use-2025-11-24" and conforms(
        BetaToolUnionParam, tool
    )


def test_the_extra_tools_press_a_phones_buttons_and_ask_the_user(model, phone):
    calls = [
        use("a", "open", True, name_or_url="Notes"),
        use("b", "recents", True),
        use("c", "ask_user", True, question="Which?"),
    ]
    model.script += [claude(*calls), claude(use("d", "fail", True))]
    env = phone("android/calendar/ask-time").env
    assert play(AnthropicAgent(model="claude", base_url=model.url), env) == [
        "open('Notes')",
        "recents()",
        "ask_user('Which?')",
        "fail()",
    ]
    assert {"back", "home", "swipe", "ask_user"} <= {
        tool.get("name") for tool in model.requests[0].body["tools"]
    }
    assert "toolset_name" not in model.requests[1].body["messages"][2]["content"][0]


def test_a_reply_that_is_cut_off_or_only_looks_costs_steps_and_plain_text_ends(model):
    model.script += [
        claude(use("a", "type", text="hal"), stop="max_tokens"),
        thinking(stop="max_tokens"),
        *[claude(use("b", "screenshot"))] * 3,
        claude({"type": "text", "text": "42"}, stop="end_turn"),
    ]
    agent = AnthropicAgent(model="claude", base_url=model.url)
    assert play(agent, gym.make("GUI/Captcha-v0")) == ["no action", "no action", "wait()", "done('42')"]
    assert conforms(list[MessageParam], model.requests[-1].body["messages"]) and not model.faults


REFUSAL = {"type": "message", "content": [{"type": "refusal", "refusal": "No."}]}
PAUSE = computer("a", {"type": "wait"})
FILTERED = gpt("r", status="incomplete", incomplete_details={"reason": "content_filter"})
WAIT = {AnthropicAgent: thinking(use("a", "wait", duration=1)), OpenAIAgent: gpt("r", PAUSE)}
GIVE_UP = {AnthropicAgent: claude(use("z", "fail", True)), OpenAIAgent: gpt("z", function("z", "fail"))}


@pytest.mark.parametrize(
    ("agent", "answer", "first"),
    [
        (AnthropicAgent, claude(stop="refusal"), []),
        (AnthropicAgent, (400, "Output blocked by content filtering policy"), []),
        (AnthropicAgent, claude(stop="end_turn"), ["no action"]),
        (AnthropicAgent, thinking({"type": "text", "text": " "}, stop="end_turn"), ["no action"]),
        (AnthropicAgent, claude({"type": "text", "text": "Next I"}, stop="pause_turn"), ["no action"]),
        (AnthropicAgent, claude(use("a", "wait"), stop="schema_enforcement_failed"), ["no action"]),
        (OpenAIAgent, gpt("r", REFUSAL), []),
        (OpenAIAgent, FILTERED, []),
        (OpenAIAgent, gpt("r", status="failed", error={"code": "misalignment_policy_violation"}), []),
        (OpenAIAgent, gpt("r", {"type": "reasoning", "summary": []}), ["no action"]),
    ],
)
def test_silence_costs_a_step_and_a_refusal_gives_up(model, agent, answer, first):
    model.script += [answer, GIVE_UP[agent]]
    assert play(agent(model="m", base_url=model.url), gym.make("GUI/Captcha-v0")) == [*first, "fail()"]
    assert len(model.requests) == 1 + len(first) and not model.faults


@pytest.mark.parametrize(
    ("agent", "answer"),
    [
        (AnthropicAgent, (529, "Overloaded")),
        (AnthropicAgent, (500, "Internal server error")),
        (OpenAIAgent, gpt("r", PAUSE, status="failed", error={"code": "server_error"})),
    ],
)
def test_no_answer_is_not_the_policys_failure(model, agent, answer):
    model.script += [WAIT[agent], answer]
    with pytest.raises(EndpointError):
        play(agent(model="m", base_url=model.url, retries=0), gym.make("GUI/Captcha-v0"))


def test_anthropics_history_only_grows_but_for_rare_cuts_that_it_accepts(model):
    model.script.append(WAIT[AnthropicAgent])
    agent = started(AnthropicAgent(model="m", base_url=model.url, template="Do this: {instruction}"))
    for step in range(45):
        agent.act(seen(instruction=f"Part {step}."), FINE)
    bodies = [request.body for request in model.requests]
    cuts = [b for a, b in pairwise(bodies) if b["messages"][: len(a["messages"])] != a["messages"]]
    assert (
        not model.faults and len(bodies) == 45 and [json.dumps(cut).count("image/png") for cut in cuts] == [3]
    )
    assert all(conforms(CacheControlEphemeralParam, body["cache_control"]) for body in bodies)
    assert json.dumps(bodies[-1]).count("signature") == 4 and "Part 44." in json.dumps(bodies[-1])


@pytest.mark.parametrize(
    ("agent", "overflow"),
    [
        (AnthropicAgent, (400, "prompt is too long: 213462 tokens > 200000 maximum")),
        (AnthropicAgent, (413, "request_too_large")),
        (AnthropicAgent, claude(use("x", "fail", True), stop="model_context_window_exceeded")),
        (OpenAIAgent, (400, {"error": {"code": "context_length_exceeded"}})),
        (OpenAIAgent, (400, "No tool output found for computer call a.")),
    ],
)
def test_a_vendors_episode_goes_on_after_an_overflow(model, agent, overflow):
    model.script.append(lambda request: overflow if len(json.dumps(request.body)) > 9000 else wait(request))
    wait = WAIT[agent] if callable(WAIT[agent]) else lambda request: WAIT[agent]
    player = started(agent(model="m", base_url=model.url))
    for output in [*[""] * 20, f"Head{'x' * 9000}tail", ""]:
        assert [ActionType(action["type"]) for action in player.act(seen(output=output), FINE)] == [
            ActionType.WAIT
        ]
        assert "call_id" in player.reply or "tool_use" in player.reply
    said = next(text for r in model.requests if "[...]" in (text := json.dumps(r.body)) and len(text) <= 9000)
    assert (
        all(words in said for words in ("Wait.", "Your steps so far", "Headx", "xtail")) and not model.faults
    )


@pytest.mark.parametrize("agent", [AnthropicAgent, OpenAIAgent])
def test_a_vendors_slow_reply_costs_a_step_and_its_results_are_sent_again(model, agent):
    slow = 504, "The upstream took too long."
    model.script += [WAIT[agent], slow, WAIT[agent], slow, WAIT[agent], GIVE_UP[agent]]
    played = play(agent(model="m", base_url=model.url), gym.make("GUI/Captcha-v0"))
    assert played[1:] == ["no action", "fail()"] and not model.faults
    assert model.requests[-1].body == model.requests[1].body


@pytest.mark.parametrize("agent", [AnthropicAgent, OpenAIAgent])
def test_a_vendors_model_is_shown_the_elements_and_the_location(model, agent):
    model.script.append(WAIT[agent])
    player = started(agent(model="m", base_url=model.url))
    for page in ("cart", "till"):
        player.act(seen(location=f"shop/{page}", elements=f"0: button {page} at (0.5, 0.25)"), FINE)
        body = model.requests[-1].body
        said = json.dumps(body.get("input") or body["messages"][-1])
        assert f"shop/{page}" in said and f"0: button {page} at (32, 16)" in said


@pytest.mark.parametrize("template", ["Do {nonsense}.", "Act.\n[[user]]\n{instruction}{image}"])
def test_a_template_that_a_vendors_agent_cannot_fill_is_refused(model, template):
    with pytest.raises(SetupError):
        OpenAIAgent(model="m", base_url=model.url, template=template)


def test_openai_gets_an_output_for_each_call_id(evaluate, model, solution):
    (x, y), text, (right, bottom) = solution
    model.script += [
        gpt("r1", computer("a", {"type": "screenshot"})),
        gpt("r2", computer("b", {"type": "type", "text": "x"}), function("c", "done")),
        gpt(
            "r3",
            computer(
                "d", {"type": "click", "button": "left", "x": x, "y": y}, {"type": "type", "text": text}
            ),
        ),
        gpt("r4", computer("e", {"type": "click", "button": "left", "x": right, "y": bottom})),
    ]
    result = evaluate(
        "--agent", "openai", "--model", "gpt", "--base-url", model.url, "--task", TASK, "--seeds", 1
    )
    assert {"success_rate": 1, "mean_steps": 4, "input_tokens": 400}.items() <= result.summary.items(), (
        result.stderr
    )
    bodies = [request.body for request in model.requests]
    assert [body.get("previous_response_id") for body in bodies] == [None, "r1", "r2", "r3"]
    assert [[item.get("call_id") for item in body["input"]] for body in bodies] == [
        [None],
        ["a"],
        ["b", "c", None],
        ["d"],
    ]
    assert "Not executed" in bodies[2]["input"][1]["output"] and "Click the field" in json.dumps(
        bodies[2]["input"][2]
    )
    assert all(
        conforms(ResponseInputParam, body["input"]) and conforms(list[ToolParam], body["tools"])
        for body in bodies
    )


@pytest.mark.parametrize("typed", [None, "\n", "y\n"])
def test_only_a_person_acknowledges_a_safety_check(evaluate, model, typed):
    model.script += [
        gpt("r1", computer("a", {"type": "wait"}, checks=[CHECK])),
        gpt("r2", function("b", "fail")),
    ]
    person, terminal = pty.openpty()
    os.write(person, (typed or "").encode())
    arguments = ["--agent", "openai", "--model", "gpt", "--base-url", model.url, "--task", TASK, "--seeds", 1]
    result = evaluate(*arguments, command=cli_process, stdin=terminal if typed else subprocess.DEVNULL)
    os.close(person), os.close(terminal)
    assert "malicious_instructions" in result.stderr and "\x1b[2J" not in result.stderr
    if typed == "y\n":
        assert model.requests[1].body["input"][0]["acknowledged_safety_checks"] == [CHECK]
    else:
        assert len(model.requests) == 1 and result.summary["outcomes"]["gave_up"] == 1
        assert [step.action["type"] for step in result.episodes[0].steps] == ["fail"]
