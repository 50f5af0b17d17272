"""Only what a policy cannot have caused leaves a score. The errors are worded as their servers word them."""

import json
from dataclasses import replace

import pytest

from gui_gym import EndpointError, SetupError, actions
from gui_gym.agents import chat_agent
from gui_gym.agents.chat_agent import endpoint, sampling_of
from gui_gym.core.action import Action
from gui_gym.dialects.registry import get_dialect
from gui_gym.models.blame import CUT_OFF, EMPTY, MALFORMED, TOO_SLOW
from support.models import FINE, completion, seen, started

OK = completion("ok")
PUBLISHED = {"max_tokens": 16_384, "temperature": 0.7, "top_p": 0.8, "top_k": 20}
CONTEXT = {
    "vLLM": (400, "This model's maximum context length is 16384 tokens. However, you requested 17000"),
    "vLLM, the limit": (400, "max_tokens=8192 cannot be greater than max_model_len=max_total_tokens=4096."),
    "SGLang": (400, "Input length (9000 tokens) exceeds the maximum allowed length (8186 tokens)."),
    "SGLang, images": (400, "Multimodal prompt is too long after expanding multimodal tokens."),
    "SGLang, the limit": (400, "max_completion_tokens is too large: 4096.This model supports at most 2304"),
    "llama.cpp": (400, "request (2611 tokens) exceeds the available context size (2048 tokens)"),
    "TGI": (422, "Input validation error: `inputs` must have less than 4096 tokens. Given: 5000"),
    "TGI, the sum": (422, "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096."),
    "Ollama": (500, "prompt too long; exceeded max context length by 12 tokens"),
    "transformers": (
        400,
        "The prompt has 9000 tokens, but the model takes at most 8192 (`--max-model-len`).",
    ),
    "OpenAI": (400, {"error": {"code": "context_length_exceeded"}}),
    "a gateway": (200, {"error": {"message": "Your input exceeds the context window of this model"}}),
}
IMAGES = {
    "vLLM": (400, "At most 2 image(s) may be provided in one prompt."),
    "SGLang": (400, "Image count 3 exceeds limit 2 per request."),
    "Ollama": (500, "vision model only supports a single image per message"),
    "nginx": (413, "<html>Request Entity Too Large</html>"),
}


@pytest.fixture
def make(model):
    def agent(dialect="ui-mate", **options):
        return started(endpoint(base_url=model.url, model="m", dialect=dialect, **options))

    return agent


@pytest.fixture
def published(monkeypatch):
    form = get_dialect("ui-mate")
    form = replace(form, sampling=PUBLISHED, on_phone=replace(form, sampling={"temperature": 0.1}))
    monkeypatch.setattr(chat_agent, "get_dialect", lambda name: form)


def images_in(request):
    return json.dumps(request.body).count("data:image/png")


def replies_in(request):
    return [message["content"] for message in request.body["messages"] if message["role"] == "assistant"]


def refusal_of(action):
    return Action.read(action).refusal


@pytest.mark.parametrize("answer", [completion(""), completion(" \n"), completion(None)])
def test_silence_costs_a_step_and_is_not_asked_again(make, model, answer):
    model.script += [answer, OK]
    assert refusal_of(make().act(seen(), FINE)) == EMPTY and len(model.requests) == 1


@pytest.mark.parametrize(
    "answer",
    [
        completion("done()", "content_filter"),
        completion(None, refusal="I will not."),
        {"choices": [{"finish_reason": "content_filter"}]},
        (400, {"error": {"code": "content_filter"}}),
        (400, {"error": {"code": "data_inspection_failed"}}),
        (400, "Invalid prompt: your prompt was flagged as potentially violating our usage policy."),
    ],
)
def test_a_refusal_gives_up(make, model, answer):
    model.script += [answer, OK]
    agent = make()
    assert Action.read(agent.act(seen(), FINE)) == Action.read(actions.fail())
    assert agent.reply and agent.usage.requests == 1


@pytest.mark.parametrize(
    "said",
    [
        "error parsing tool call: raw='the text is too long'",
        "Failed to parse input at pos 13: <tool_call>",
        "The model produced output that does not match the expected peg-native format",
        "unexpected tokens remaining in message header",
    ],
)
def test_a_reply_that_chokes_the_servers_parser_is_a_mistake(make, model, said):
    model.script += [(500, said), OK]
    assert refusal_of(make().act(seen(), FINE)) == MALFORMED and len(model.requests) == 1


@pytest.mark.parametrize("error", CONTEXT.values(), ids=CONTEXT)
def test_a_full_context_shortens_the_history(make, model, error):
    model.script.append(lambda request: error if len(replies_in(request)) > 3 else OK)
    agent = make()
    assert [agent.act(seen(), FINE) for _ in range(6)] == ["ok"] * 6
    assert len(replies_in(model.requests[-1])) == 3
    assert all(request.body.get("max_tokens") != 16 for request in model.requests), "it was not recognised"


@pytest.mark.parametrize("error", IMAGES.values(), ids=IMAGES)
def test_a_limit_on_images_costs_no_text(make, model, error):
    said = "A long thought. " * 500
    model.script.append(lambda request: error if images_in(request) > 2 else completion(said))
    agent = make()
    assert [agent.act(seen(), FINE) for _ in range(6)] == [said] * 6
    assert images_in(model.requests[-1]) == 2 and replies_in(model.requests[-1]) == [said] * 5


@pytest.mark.parametrize("key", ["output", "elements"])
def test_a_huge_text_loses_its_middle_before_any_turn_is_dropped(make, model, key):
    model.script.append(lambda request: CONTEXT["vLLM"] if json.dumps(request.body).count("@") > 3000 else OK)
    agent = make()
    for text in ("", "", f"Head{'@' * 40_000}tail"):
        assert agent.act(seen(**{key: text}), FINE) == "ok"
    said = json.dumps(model.requests[-1].body)
    assert "Head@" in said and "@tail" in said and said.count("@") > 1500
    assert len(replies_in(model.requests[-1])) == 2


@pytest.mark.parametrize("error", [CONTEXT["SGLang"], IMAGES["nginx"]])
def test_only_a_first_request_that_cannot_fit_is_a_fault_of_the_setup(make, model, error):
    model.script += [OK, error]
    agent = make()
    assert agent.act(seen(), FINE) == "ok" and refusal_of(agent.act(seen(), FINE))
    with pytest.raises(SetupError, match="first request"):
        started(agent).act(seen(), FINE)


@pytest.mark.parametrize("status", [400, 500])
def test_a_reply_that_the_server_cannot_take_back_is_dropped(make, model, status):
    model.script += [completion("<poison>"), lambda r: (status, "?") if "<poison>" in str(r.body) else OK]
    agent = make(retries=1)
    assert [agent.act(seen(), FINE) for _ in range(3)] == ["<poison>", "ok", "ok"]


@pytest.mark.parametrize("error", [(400, "?"), (500, "The content filter is down."), (504, "")])
def test_a_server_that_fails_without_the_policys_words_is_to_blame(make, model, error):
    model.script += [OK, error]
    agent = make(retries=1)
    agent.act(seen(), FINE)
    with pytest.raises(EndpointError):
        agent.act(seen(output="Mine."), FINE)
    assert not replies_in(model.requests[-1]) and "Mine." not in str(model.requests[-1].body)


@pytest.mark.parametrize("status", [500, 504])
def test_a_failure_that_passes_costs_nothing(make, model, status):
    model.script += [OK, (status, ""), OK]
    agent = make(retries=0)
    assert [agent.act(seen(), FINE) for _ in range(2)] == ["ok"] * 2 and replies_in(model.requests[-1])


def test_a_reply_that_outlasts_a_healthy_server_is_a_mistake(make, model, caplog):
    model.script.append(lambda request: model.hang(request) if request.body["max_tokens"] > 16 else OK)
    assert refusal_of(make(request_timeout=1).act(seen(), FINE)) == TOO_SLOW
    assert "--request-timeout" in caplog.text


@pytest.mark.parametrize(("limit", "seconds"), [(100, 120), (16_384, 1638.4)])
def test_the_wait_allows_for_the_whole_reply(make, model, limit, seconds):
    model.script.append(OK)
    make(max_tokens=limit).act(seen(), FINE)
    assert float(model.requests[0].headers["x-stainless-read-timeout"]) == seconds


def test_the_published_sampling_is_sent_and_the_users_overrides_it(make, model, published):
    model.script.append(OK)
    options = {"temperature": 0, "extra_body": {"top_k": None, "seed": 1}}
    for agent in (make(), make(**options), started(make(), "android")):
        agent.act(seen(), FINE)
    sent = [{k: v for k, v in r.body.items() if k not in ("model", "messages")} for r in model.requests]
    own = {"max_tokens": 16_384, "temperature": 0, "top_p": 0.8, "seed": 1}
    assert sent == [PUBLISHED, own, {"max_tokens": 2048, "temperature": 0.1}]
    assert sampling_of("ui-mate", "web", **options) == own


def test_a_published_setting_that_the_server_lacks_is_left_out_and_the_users_is_not(make, model, published):
    refusal = 422, {"detail": "Unexpected fields in the request: {'top_k'}"}
    model.script.append(lambda request: refusal if "top_k" in request.body else OK)
    assert make().act(seen(), FINE) == "ok" and model.requests[-1].body["top_p"] == 0.8
    with pytest.raises(EndpointError, match="top_k"):
        make(extra_body={"top_k": 5}).act(seen(), FINE)


THOUGHT = "Hm" * 6000


def tokens_in(request):
    return 1000 + 1000 * images_in(request) + sum(map(len, replies_in(request))) // 3


def server_of(context, needs):
    """As vLLM, it wants room for the whole limit. Each reply `needs` so many tokens."""

    def answer(request):
        prompt, limit = tokens_in(request), request.body.get("max_tokens")
        if prompt + (limit or 1) > context:
            return CONTEXT["vLLM"]
        written = min(needs, limit or context - prompt)
        usage = {"prompt_tokens": prompt, "completion_tokens": written}
        return {**completion(THOUGHT, "stop" if written == needs else "length"), "usage": usage}

    return answer


@pytest.mark.parametrize("context", [8192, 32_768])
@pytest.mark.parametrize("needs", [100, 3000])
def test_a_long_limit_costs_the_history_only_what_a_reply_needs(make, model, published, context, needs):
    model.script.append(server_of(context, needs))
    agent = make()
    assert all(agent.act(seen(), FINE) == THOUGHT for _ in range(10))
    assert tokens_in(model.requests[-1]) > 0.7 * (context - needs)


def test_a_reply_that_fills_the_context_by_itself_is_cut_off(make, model, published):
    model.script.append(server_of(8192, 99_999))
    agent = make()
    assert [refusal_of(agent.act(seen(), FINE)) for _ in range(2)] == [CUT_OFF] * 2


def test_a_context_that_leaves_a_first_reply_no_room_is_a_fault_of_the_setup(make, model):
    model.script.append(server_of(2020, 100))
    with pytest.raises(SetupError, match="reply of only 20"):
        make().act(seen(), FINE)
