import json
from functools import partial

import gymnasium as gym
import pytest

from gui_gym import ActionType, UsageError, actions, dialects
from gui_gym.agents.anthropic_agent import AnthropicAgent
from gui_gym.agents.chat_agent import endpoint
from gui_gym.agents.openai_agent import OpenAIAgent
from gui_gym.dialects.calls import Call
from gui_gym.dialects.registry import all_dialects
from gui_gym.dialects.subtasks import REPORT
from gui_gym.wrappers import ActionBatch, FollowWorkflow, TextActions
from support.lamps import make_lamps, toggle
from support.models import completion

CAN_END = [n for n, d in all_dialects().items() if any(ActionType.DONE in verb.types for verb in d.verbs)]


def saying(dialect, name="subtask_complete"):
    return all_dialects()[dialect].syntax.write([Call(name, {"evidence": "It shines."})], "")


@pytest.fixture
def guided(save):
    return lambda max_steps=20: FollowWorkflow(make_lamps(max_steps=max_steps), save())


def played(env, *moves):
    """The pointer after each move, and what the env got."""
    env.reset(seed=0)
    pointers = [env.step(move)[-1]["subtask"] for move in moves]
    return pointers, " ".join(action.type.name for action in env.unwrapped.episode.actions)


def play(agent, env):
    observation, info = env.reset(seed=0)
    agent.reset(env.unwrapped.context())
    while "outcome" not in info:
        observation, *_, info = env.step(agent.act(observation, info))
    return info


def test_the_current_subtask_comes_ahead_of_the_instruction(guided):
    env = guided()
    first, _ = env.reset(seed=0)
    assert '1. Click the switch "a".' in first["instruction"] and 'switch "b"' not in first["instruction"]
    assert first["instruction"].endswith("\nTask: Turn on a and b.") and first in env.observation_space
    assert env.step(toggle("a"))[0]["instruction"] == first["instruction"]  # the verifier moves nothing
    second = env.step(actions.done())[0]
    assert "[done] subtask 0: Light a.\n[current] subtask 1: Light b.\n[upcoming]" in second["instruction"]
    assert "Subtask 1 is now the current one" in second["output"]
    assert (
        gym.make(env.spec).reset(seed=0)[0]["instruction"]
        == env.reset()[0]["instruction"]
        == first["instruction"]
    )


def test_an_early_done_moves_on_and_fail_passes_through(guided):
    done = actions.done()
    assert played(guided(), done, toggle("a"), done, done) == ([1, 1, 2, 2], "WAIT CLICK WAIT DONE")
    assert played(guided(), actions.wait(), actions.fail()) == ([0, 0], "WAIT FAIL")
    assert played(guided(max_steps=2), done, done) == ([1, 1], "WAIT DONE")


def test_on_the_last_subtask_only_a_second_report_in_a_row_ends(guided):
    env, report = TextActions(guided(), "ui-mate"), saying("ui-mate")
    pointers, got = played(env, report, report, report, saying("ui-mate", "wait"), report, report)
    assert (pointers, got) == ([1, 2, 2, 2, 2, 2], "WAIT WAIT WAIT WAIT WAIT DONE")


def test_a_report_counts_only_as_a_call_and_once_in_a_reply(guided):
    report, wait = saying("ui-mate"), saying("ui-mate", "wait")
    quoted = f"<think>{report.partition('</action>')[2]}</think><action>subtask_complete()</action>"
    own_tool = "<tool_call><function=subtask_complete></function></tool_call>"
    replies = [quoted + wait.partition("</action>")[2], own_tool + own_tool]
    assert played(TextActions(guided(), "ui-mate"), *replies)[0] == [0, 1]


@pytest.mark.parametrize("dialect", CAN_END)
def test_every_dialect_that_can_end_is_taught_to_move_on(guided, dialect):
    env = TextActions(guided(), dialect)
    systems = [dialects.messages(dialect, each.reset()[0])[0]["content"] for each in (env, make_lamps())]
    assert ["subtask_complete" in system for system in systems] == [True, False]
    assert played(env, saying(dialect), dialects.format(dialect, actions.done(), (64, 32)))[0] == [1, 2]


def test_a_chat_models_prompt_is_built_anew_for_each_subtask(guided, model):
    model.script = [completion(saying("ui-mate"))]
    play(endpoint(base_url=model.url, model="m", dialect="ui-mate"), TextActions(guided(), "ui-mate"))
    prompts = [json.dumps(request.body) for request in model.requests]
    assert [prompt.count("<current_subtask>") for prompt in prompts] == [1] * 4
    assert all(f"index: {index}" in prompt for index, prompt in zip((0, 1, 2, 2), prompts, strict=True))


def claude(name):
    block = (
        {"type": "tool_use", "id": "1", "name": name, "input": {}}
        if name
        else {"type": "text", "text": "Ok."}
    )
    return {"content": [block], "stop_reason": "end_turn"}


def gpt(name):
    message = {"type": "message", "content": [{"type": "output_text", "text": "Ok."}]}
    item = {"type": "function_call", "call_id": "1", "name": name, "arguments": "{}"} if name else message
    return {"id": "r", "output": [item]}


@pytest.mark.parametrize(
    ("agent", "answer", "key"), [(AnthropicAgent, claude, "messages"), (OpenAIAgent, gpt, "input")]
)
def test_a_vendors_model_gets_the_tool_and_hears_of_each_new_subtask(guided, model, agent, answer, key):
    model.script = [answer("subtask_complete"), answer(None), answer("done")]
    info = play(partial(agent, model="m", base_url=model.url)(), ActionBatch(guided()))
    assert (info["subtask"], len(model.requests)) == (2, 3)
    for index, request in enumerate(model.requests):
        assert f"index: {index}" in json.dumps(request.body[key][-1])
        assert [tool.get("name") for tool in request.body["tools"]].count("subtask_complete") == 1


def test_batches_go_outside(save):
    with pytest.raises(UsageError, match="put ActionBatch or TextActions outside"):
        FollowWorkflow(ActionBatch(make_lamps()), save())


@pytest.mark.parametrize(
    ("moves", "kept"),
    [
        ([actions.done("42"), actions.done(), actions.done()], "42"),
        ([actions.done("41"), actions.done("42"), actions.done(" ")], "42"),
        ([actions.done("Lit."), actions.done(), actions.done("42")], "42"),
        ([actions.done("41"), actions.answer("42"), actions.done(), actions.done()], "42"),
        ([actions.done("42"), *[REPORT.to_dict()] * 3], "42"),
    ],
)
def test_an_early_done_keeps_its_answer_until_a_later_one(guided, moves, kept):
    env = guided()
    assert played(env, *moves)[1].endswith("DONE") and env.unwrapped.episode.answer == kept
    played(env, *[actions.done()] * 3)
    assert env.unwrapped.episode.answer == ""
