import json
import socket
import threading

import gymnasium as gym
import pytest

from gui_gym import EndpointError, SetupError, dialects
from gui_gym.agents.chat_agent import endpoint
from gui_gym.models.chat import ChatEndpoint
from gui_gym.models.connection import ApiConnection, Endpoint
from support.commands import cli
from support.models import completion
from support.processes import cli_process

TASK = "captcha/text/distorted"
GIVE_UP, WAIT = completion("fail()"), completion("wait()")


@pytest.fixture
def run(evaluate, model):
    def run_on_model(*arguments, seeds=1, workers=1, dialect="native", **options):
        agent = [
            "--agent",
            "endpoint",
            "--base-url",
            f"{model.url}/v1",
            "--model",
            "mine",
            "--dialect",
            dialect,
        ]
        return evaluate(*agent, "--task", TASK, "--seeds", seeds, "--workers", workers, *arguments, **options)

    return run_on_model


def ask(model, retries=1, **fields):
    chat = ChatEndpoint(Endpoint(model.url, retries=retries, **fields), "mine", {"max_tokens": 50})
    return chat.reply([{"role": "user", "content": "Hi"}]).text


def test_a_model_that_knows_the_answer_scores_and_its_replies_are_kept(run, model, tmp_path):
    with gym.make("GUI/Captcha-v0", task=TASK) as env:
        env.reset(seed=0)
        focus, typing, verify = env.unwrapped.oracle()
    replies = [
        "Hm.",
        *(
            dialects.format("qwen3-vl", step, (448, 448), thought="I see it.")
            for step in ([focus, typing], verify)
        ),
    ]
    model.script += map(completion, replies)
    (tmp_path / "prompt.txt").write_text("\ufeffMine:\r\n{actions}", encoding="utf-8")
    result = run(
        "--template",
        tmp_path / "prompt.txt",
        "--extra-body",
        '{"top_p": 0.5, "temperature": null}',
        dialect="Qwen3-VL",
    )
    wanted = {
        "success_rate": 1,
        "mean_decisions": 3,
        "mean_steps": 4,
        "input_tokens": 300,
        "output_tokens": 30,
    }
    assert wanted.items() <= result.summary.items() and result.summary["latency_median"] > 0
    assert [(d.step, d.reply) for d in result.episodes[0].decisions] == list(
        zip((0, 1, 3), replies, strict=True)
    )
    last = model.requests[-1]
    assert last.path == "/v1/chat/completions" and last.headers["authorization"].endswith("for-this-test")
    assert last.body.keys() == {"model", "max_tokens", "messages", "top_p"}
    assert last.body["messages"][0]["content"].startswith("Mine:\n- left_click(")
    assert (
        "has no action" in json.dumps(last.body["messages"][3])
        and last.body["messages"][4]["content"] == replies[1]
    )
    assert (
        "Tokens: 300 in, 30 out." in result.stdout
        and model.url not in (tmp_path / "run/run.json").read_text()
    )
    assert "dialect was 'qwen3-vl', and is now 'native'" in run().stderr


def test_requests_run_in_parallel(run, model):
    together = threading.Barrier(4, timeout=60)
    model.script.append(lambda request: (together.wait(), GIVE_UP)[1])
    assert run("--retries", 0, seeds=4, workers=4).summary["outcomes"]["gave_up"] == 4


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((429, "Slow down"), "HTTP 429: 'Slow down'"),
        ((503, ""), "HTTP 503"),
        ("hang", "did not answer within"),
        (completion("", "abort"), "gave up"),
        ({"choices": []}, "gave up"),
        ("<html>", "cannot be read"),
    ],
    ids=range(6),
)
def test_a_failure_is_retried_and_then_named(model, failure, cause):
    failure, timeout = (model.hang, 2) if failure == "hang" else (failure, 60)
    model.script += [failure, GIVE_UP, failure]
    assert ask(model, request_timeout=timeout) == "fail()"
    with pytest.raises(EndpointError, match=cause) as raised:
        ask(model, request_timeout=timeout)
    assert len(model.requests) == 4
    assert raised.value.status == (failure[0] if isinstance(failure, tuple) else None)


def test_what_a_server_took_apart_is_put_together_again(model):
    calls = [{"function": {"name": "computer_use", "arguments": '{"action": "type", "text": "好"}'}}]
    model.script += [
        completion(None, reasoning_content="So.", tool_calls=calls),
        completion("", "length"),
        completion("a\ud800"),
    ]
    reply = ask(model)
    assert (
        reply.startswith("<think>So.</think>")
        and dialects.parse("qwen3-vl", reply, (99, 99))[0]["text"] == "好"
    )
    assert [ask(model), ask(model)] == ["", "a?"]


def test_a_failed_episode_is_left_out_and_played_again_on_resuming(run, model):
    model.script += [WAIT, (429, ""), (429, ""), GIVE_UP]
    result = run("--retries", 1, seeds=2)
    wanted = {"episodes": 2, "env_errors": 1, "endpoint_errors": 1, "success_rate": 0}
    assert result.returncode == 0 and wanted.items() <= result.summary.items() and "HTTP 429" in result.stderr
    wanted = {"episodes": 2, "env_errors": 0, "input_tokens": 300}
    assert wanted.items() <= run(seeds=2).summary.items() and len(model.requests) == 5


def test_a_reply_that_ran_out_of_tokens_is_kept_and_not_run(run, model):
    model.script += [completion("done()\nwould be", "length"), GIVE_UP]
    [episode] = run().episodes
    assert (episode.outcome, episode.decisions[0].reply) == ("gave_up", "done()\nwould be")
    assert "limit of tokens" in episode.steps[0].action_error


def test_silence_scores_as_giving_up_does(run, model):
    model.script += [GIVE_UP, completion("")]
    summary = run("--max-steps", 3, seeds=2).summary
    assert (summary["env_errors"], summary["outcomes"]["out_of_steps"], len(model.requests)) == (0, 1, 4)


def test_a_first_request_that_cannot_fit_stops_the_run(run, model):
    model.script.append((400, "This model's maximum context length is 512 tokens."))
    result = run(seeds=3)
    assert result.returncode == 2 and "Even the first request" in result.stderr and "512" in result.stderr


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("sdk", ["openai", "anthropic"])
def test_loopback_skips_the_proxy(model, monkeypatch, sdk, host):
    model.pages["/models"] = "direct"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert ApiConnection(sdk, Endpoint(model.url.replace("127.0.0.1", host))).get("/models") == "direct"


def test_another_host_is_reached_through_the_proxy(model, monkeypatch):
    monkeypatch.setenv("http_proxy", model.url)
    model.pages["http://models.invalid/models"] = "by proxy"
    assert ApiConnection("openai", Endpoint("http://models.invalid")).get("/models") == "by proxy"


def test_an_index_into_a_list_that_the_model_never_saw_is_refused(run, model):
    model.script.append(completion('{"action_type": "click", "index": 0}'))
    assert "no elements" in run("--max-steps", 1, dialect="android-world").episodes[0].steps[0].action_error


def test_a_server_that_outlasts_the_agents_time_is_asked_again_on_resuming(run, model):
    model.script += [model.hang, GIVE_UP]
    assert run("--agent-timeout", 3).summary["endpoint_errors"] == 1
    assert run().summary["outcomes"]["gave_up"] == 1


def test_episodes_that_keep_failing_take_turns(run, model):
    model.script.append((400, "no"))
    for _ in range(3):
        played = [episode.seed for episode in run(seeds=7).episodes]
    assert min(map(played.count, range(7))) == 2


def test_a_budget_that_finishes_no_episode_says_so(run, model):
    model.script.append(WAIT)
    assert "finished no episode" in run("--max-total-tokens", 200).stderr


def test_a_password_in_the_address_is_blanked_also_as_a_header(model):
    model.script.append(lambda request: completion(request.headers["authorization"]))
    chat = ChatEndpoint(Endpoint(model.url.replace("//", "//me:made-up-word@")), "mine", {"max_tokens": 50})
    assert chat.reply([]).text == "Basic [key]"


def test_an_endpoint_that_is_down_stops_the_run(run, model):
    model.script.append((503, "down"))
    result = run("--retries", 0, seeds=50)
    assert result.returncode == 2 and "5 episodes in a row" in result.stderr
    assert len(model.requests) == 5 and result.summary["success_rate"] is None


def test_a_refused_key_stops_at_once_and_leaves_the_folder_free(run, model):
    model.script += [(401, "no"), GIVE_UP]
    result = run("--temperature", 1, seeds=3)
    assert result.returncode == 2 and "$OPENAI_API_KEY" in result.stderr and "Traceback" not in result.stderr
    assert len(model.requests) == 1 and run().summary["episodes"] == 1


def test_the_token_budget_stops_the_run_and_the_same_command_goes_on(run, model):
    model.script += [WAIT, GIVE_UP, WAIT, WAIT, GIVE_UP]
    result = run("--max-total-tokens", 300, seeds=2)
    assert (result.returncode, len(model.requests), result.summary["episodes"]) == (3, 3, 1)
    result = run("--max-total-tokens", 300, seeds=2)
    assert (result.returncode, result.summary["episodes"], result.summary["input_tokens"]) == (0, 2, 500)


def test_a_budget_needs_a_server_that_counts(run, model):
    model.script.append({**GIVE_UP, "usage": None})
    assert "say how many" in run("--max-total-tokens", 300).stderr


def test_a_key_that_the_server_repeats_reaches_no_file_and_no_output(run, model, tmp_path):
    model.script += [
        lambda request: completion(f"type('{request.headers['authorization']}')"),
        lambda request: (402, json.dumps(request.headers).replace("/", "\\/")),
        lambda request: (403, request.headers),
    ]
    result = run(seeds=2, command=cli_process)
    stored = b"".join(path.read_bytes() for path in (tmp_path / "run").rglob("*") if path.is_file())
    assert b"[key]" in stored and "[key]" in result.stderr
    assert b"for-this-test" not in stored + (result.stdout + result.stderr).encode()


@pytest.mark.parametrize(
    ("fields", "key", "cause"),
    [
        ({"api_key_env": "sk-typed-here"}, "", "The variable that"),
        ({}, "sk-a\nb", "line break"),
        ({"base_url": "mine/v1"}, "", "not an http"),
    ],
)
def test_a_bad_key_or_address_is_named_and_not_repeated(model, monkeypatch, fields, key, cause):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with pytest.raises(SetupError, match=cause) as raised:
        endpoint(**{"base_url": model.url, **fields}, model="mine", dialect="native")
    assert "sk-" not in str(raised.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["endpoint", "--model", "m"], "needs --base-url and --dialect"),
        (["endpoint", "--dialect", "qwen3vl"], "Did you mean 'qwen3-vl'"),
        (["random", "--model", "m"], "does not take --model"),
        (["endpoint", "--extra-body", "[]"], "a JSON object"),
    ],
)
def test_a_mistyped_option_is_named(tmp_path, arguments, cause):
    assert cause in cli("eval", "--task", TASK, "--agent", *arguments, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_a_long_episode_holds_only_the_screenshots_that_it_shows(model):
    model.script.append(completion("?"))
    agent = endpoint(base_url=model.url, model="mine", dialect="ui-mate")
    with gym.make("GUI/Captcha-v0") as env:
        observation, info = env.reset(seed=0)
        agent.reset(env.unwrapped.context())
    for _ in range(9):
        agent.act(observation, info)
    assert [n for n, turn in enumerate(agent._turns) if "screenshot" in turn.observation] == [0, 5, 6, 7, 8]
    assert json.dumps(model.requests[-1].body).count("data:image/png") == 5
