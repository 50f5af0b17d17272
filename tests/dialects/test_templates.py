import contextlib
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import ActionType, AgentContext, UsageError, dialects
from gui_gym.dialects import Turn
from gui_gym.dialects.prompts import system_prompt

WHOLE = """Be brief.
[[user]]
Goal: {user_task}
Done: {% if previous_actions %}{previous_actions}{% else %}nothing{% endif %}
Screen: <image> Go on.
[[later]]
<seen>{% if image %}{image}{% else %}gone{% endif %}</seen>
[[step]]
#{index} {summary};
[[between steps]]
"""


def chat(template, count=1, name="native", tools=(), locale="en", **texts):
    """Each message as its role and its text, where an image is "@"."""
    seen = {"screenshot": np.zeros((32, 64, 3), np.uint8), "instruction": "Type {width}.", **texts}
    turns = [Turn(seen, f"Action: did-{n}") for n in range(count)]
    context = AgentContext("desktop", (64, 32), 9, tuple(ActionType), tools, locale)
    messages = dialects.messages(name, turns, context, template=template, images="placeholder")
    return [(m["role"], "".join(part.get("text", "@") for part in m["content"])) for m in messages]


def test_a_plain_template_is_the_system_prompt_and_is_filled_in_once():
    assert chat("{task} {width} {self.display_height_px} {language}\n", locale="zh") == [
        ("system", "Type {width}. 64 32 Chinese\n"),
        ("user", "Task: Type {width}.\n@"),
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((same, same) for same in ('{"a": {"b": {}}}', "{x, y} {1} }} 50%} <image>", "[[1, 2]]\n[[x,y]]")),
        ('{{"a": {{"b": {width}}}}}', '{"a": {"b": 64}}'),
        ('{"a": {"b": {width}}} {{width}} {{{width}}}', '{"a": {"b": 64}} {width} {64}'),
        ("a\n{% if tools -%}\n{{ tools }}\n{%- endif %}!", 'a\n{"name": "pin"}!'),
        ("{% if not tools %}a{% else %}b{% if steps %}c{% endif %}{% endif %}", "b"),
    ],
)
def test_braces_of_json_stay_and_doubled_ones_become_single(written, meant):
    assert chat(written, tools=[{"name": "pin"}])[0][1] == meant


@pytest.mark.parametrize("template", [WHOLE, "\ufeff" + WHOLE.replace("\n", "\r\n"), "[[System]] \n" + WHOLE])
def test_a_template_gives_the_users_turns(template):
    assert chat(template) == [
        ("system", "Be brief."),
        ("user", "Goal: Type {width}.\nDone: nothing\nScreen: @ Go on."),
    ]
    _, first, reply, later, *_, last = chat(template, 13)
    assert first == ("user", "Goal: Type {width}.\nDone: #0 did-0;#1 did-1;\nScreen:  Go on.")
    assert [reply[1], later[1], last[1]] == ["Action: did-2", "<seen>gone</seen>", "<seen>@</seen>"]


def test_each_section_is_a_message_unless_its_conditions_leave_nothing():
    template = "[[user]]\n{task}\n[[user]]\n{image}\n[[later]]\n{% if current %}Now {image}{% endif %}\n"
    assert [text for _, text in chat(template, 3)] == [
        *("Type {width}.", "", "Action: did-0", "Action: did-1", "Now @")
    ]


def test_what_a_template_does_not_place_is_still_shown():
    texts = {"output": "Blue.", "location": "Mail", "elements": "0: link"}
    assert chat("[[user]]\nGo.", **texts) == [
        ("user", "Task: Type {width}.\nGo.\nResult: Blue.@Location: Mail\nElements:\n0: link")
    ]
    assert chat("In {current_app}: {ui_elements}\n[[user]]\n{goal} {result}", **texts) == [
        ("system", "In Mail: 0: link"),
        ("user", "Type {width}. Blue.@"),
    ]
    assert "did-0 (Result: Blue.)" in chat("[[step]]\n{summary}", 13, **texts)[1][1]


def test_steps_in_the_system_prompt_are_not_listed_again():
    assert json.dumps(chat("{previous_actions}", 2, "ui-venus-1.5-web")).count("did-0") == 1


@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("Today is {current_date}.", r"\{current_date\}.*its value"),
        ("{instrucion}", "Did you mean 'instruction'"),
        ("{{ name }}", r"\{name\}"),
        ("{% if x %}{% endif %}", r"\{x\}"),
        ("{image}", r"in \[\[user\]\], not in \[\[system\]\]"),
        ("{guided}", "has no text"),
        ("[[user]]\n{image}<image>", "image twice"),
        ("a\n[[usr]]\nb", "Did you mean 'user'"),
        ("a\n[[system]]\nb", "twice"),
        ("{% if steps %}\n[[user]]\n{% endif %}", "no {% endif"),
        *((tag, "cannot be followed") for tag in ("{% for a in b %}", "{% else %}", "{% if steps %}" * 999)),
        (b"bytes", "not a bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_template_that_cannot_be_filled_is_refused_with_its_cause(template, cause):
    for use in (dialects.check_template, chat):
        with pytest.raises(UsageError, match=cause):
            use(template)


def test_an_agent_with_turns_of_its_own_refuses_ours():
    assert system_prompt(dialects.get_dialect("openai"), (64, 32), None, "{task}!", "Go") == "Go!"
    with pytest.raises(UsageError, match=r"leave \[\[user\]\] out"):
        system_prompt(dialects.get_dialect("openai"), (64, 32), None, "a\n[[user]]\nb", "Go")


values = st.recursive(
    st.integers() | st.text("ab ", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab", max_size=2), inner, max_size=3),
)


@given(values)
def test_any_json_stays_whether_or_not_its_braces_are_doubled(value):
    text = json.dumps(value)
    assert chat(text)[0][1] == chat(text.replace("{", "{{").replace("}", "}}"))[0][1] == text


PIECES = [
    "{",
    "}",
    "{image}",
    "{task}",
    "{% if image %}",
    "{% if not current %}",
    "{% else %}",
    "{% endif %}",
]
PIECES += [f"\n[[{name}]]\n" for name in ("system", "user", "later", "step")] + ["a", "\r"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.sampled_from(dialects.names()))
def test_any_template_is_refused_or_shows_the_task_and_each_image_once(template, name):
    with contextlib.suppress(UsageError):
        said, usual = ("".join(text for _, text in chat(each, 3, name)) for each in (template, None))
        assert said.count("@") == usual.count("@")
        assert "Type {width}." in said or "{% if" in template
