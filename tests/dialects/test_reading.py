"""What each family of models writes, and what it means at 1000x500."""

import json

import pytest

from gui_gym import Element, ParseError, UsageError, dialects
from gui_gym import actions as a
from gui_gym.core.action import Action

SIZE, CURSOR = (1000, 500), (0.1, 0.2)
ELEMENTS = [Element("button", "Go", (0, 0, 0.2, 0.4)), Element("option", "Red", (0.5, 0.5, 0.7, 0.7))]
THIRD = 333 / 999


def call(tool="computer_use", **arguments):
    return f"<tool_call>\n{json.dumps({'name': tool, 'arguments': arguments})}\n</tool_call>"


def phone(**arguments):
    return call("mobile_use", **arguments)


def xml(**values):
    inner = "".join(f"<parameter={name}>\n{value}\n</parameter>\n" for name, value in values.items())
    return f"<tool_call>\n<function=computer_use>\n{inner}</function>\n</tool_call>"


def venus(code):
    return f"<think>Hm.</think><action>{code}</action>"


def code(text):
    return f"I will act.\n```python\nimport pyautogui\n{text}\n```"


def world(**action):
    return f"Reason: So.\nAction: {json.dumps(action)}"


def claude(name, **given):
    return json.dumps(
        {"type": "tool_use", "id": "t", "toolset_name": "computer", "name": name, "input": given}
    )


def gpt(*listed):
    return json.dumps({"type": "computer_call", "call_id": "c", "actions": listed})


MEANINGS = {
    "native": [
        (
            '<think>not done()</think>\nclick(0.5, 0.25)\ntype("a\\nfail()")',
            [a.click(0.5, 0.25), a.type("a\nfail()")],
        ),
        ('actions.scroll(0.5, 0.5, dy=-2); key("Control_L+A")', [a.scroll(0.5, 0.5, dy=-2), a.key("ctrl+a")]),
        ('api("notes_pin", id=3)', [a.api("notes_pin", id=3)]),
        ('done("42")\nclick(0, 0)', [a.done("42")]),
        ("I will not call `done()` yet; fail() is wrong too.\n`click(0, 0)`", [a.click(0, 0)]),
        ('click(0, 0), type("a")', [a.click(0, 0), a.type("a")]),
    ],
    "qwen3-vl": [
        ("Action: Open it.\n" + call(action="left_click", coordinate=[333, 999]), [a.click(THIRD, 1)]),
        (call(action="right_click"), [a.right_click(*CURSOR)]),
        (
            call(action="mouse_move", coordinate=[0, 0])
            + call(action="left_click_drag", coordinate=[333, 333]),
            [a.move(0, 0), a.drag(0, 0, THIRD, THIRD)],
        ),
        (call(action="scroll", pixels=3), [a.scroll(*CURSOR, dy=-3)]),
        (call(action="hscroll", pixels=3), [a.scroll(*CURSOR, dx=3)]),
        (call(action="key", keys=["['ctrl", "+']"]), [a.key("ctrl++")]),
        (call(action="wait", time=60), [a.wait(5)]),
        (call(action="terminate", status="failure"), [a.fail()]),
        (call(action="answer", text="7").removesuffix("</tool_call>"), [a.done("7")]),
        (phone(action="answer", text="Not possible") + phone(action="wait"), [a.done("Not possible")]),
        (phone(action="ask_user", text="Which?"), [a.ask_user("Which?")]),
        (phone(action="key", text="ctrl+a"), [a.key("ctrl+a")]),
        (call(action="terminate"), [a.done()]),
        (
            call(action="left_click_drag", start_coordinate=[0, 0], coordinate=[333, 333]),
            [a.drag(0, 0, THIRD, THIRD)],
        ),
        (call(action="key", keys="['ctrl', 'a']"), [a.key("ctrl+a")]),
        (call(action="click", coordinate=[0, 0], button="left", why="So."), [a.click(0, 0)]),
        (phone(action="key", text="66"), [a.key("enter")]),
        (phone(action="key", text="del"), [a.key("backspace")]),
        (phone(action="system_button", button="Menu"), [a.recents()]),
        (phone(action="long_press", coordinate=[0, 0], time=2), [a.long_press(0, 0, 2)]),
        (
            f"Thought: not {phone(action='wait')}\nAction: Type.\n"
            + phone(action="type", text=phone(action="wait")),
            [a.type(phone(action="wait"))],
        ),
        (call(action="wait") + "</think>" + call(action="type", text="</think>"), [a.type("</think>")]),
    ],
    "qwen2.5-vl": [  # it sees 1008x504
        (call(action="left_click", coordinate=[504, 126]), [a.click(0.5, 0.25)]),
        (phone(action="swipe", coordinate=[504, 504], coordinate2=[1008, 0]), [a.swipe(0.5, 1, 1, 0)]),
    ],
    "qwen3.5": [
        (
            "Action: Add it.\n" + xml(action="left_click", coordinate="[333, 0]", text="ctrl+shift"),
            [a.key_down("ctrl+shift"), a.click(THIRD, 0), a.key_up("ctrl+shift")],
        ),
        (xml(action="key", keys='["ctrl", "s"]'), [a.key("ctrl+s")]),
        (xml(action="answer", text="[1] 007"), [a.done("[1] 007")]),
        (xml(action="system_button", button="Back").replace("computer", "mobile"), [a.back()]),
    ],
    "ui-voyager": [
        (
            phone(action="swipe", coordinate=[333, 999], coordinate2=[333, 0]) + phone(action="wait"),
            [a.swipe(THIRD, 1, THIRD, 0)],
        ),
        (phone(action="wait") + phone(action="wait")[:-20], [a.wait()]),
        (phone(action="type", text="tea"), [a.type("tea\n")]),
        (phone(action="answer", text="7"), [a.done("7")]),
        (phone(action="open_app", text="Notes"), [a.open("Notes")]),
    ],
    "mai-ui": [
        (
            "<thinking>Lower.</thinking>" + phone(action="swipe", direction="up", coordinate=[333, 999]),
            [a.swipe(THIRD, 1, THIRD, 0.2, 0.4)],
        ),
        (phone(action="click", coordinate=[0, 0, 666, 666]), [a.click(THIRD, THIRD)]),
        (phone(action="terminate", status="fail"), [a.fail()]),
        (phone(action="ask_user", text="Which?"), [a.ask_user("Which?")]),
        (call("notes_pin", id=3), [a.api("notes_pin", id=3)]),
        (phone(action="answer", text="There is no fee."), [a.done("There is no fee.")]),
        (phone(action="swipe"), [a.swipe(0.5, 0.5, 0.5, 0, 0.4)]),
    ],
    "mai-ui-grounding": [
        (
            '<grounding_think>[1,2]</grounding_think><answer>{"coordinate": [333,0]}</answer>',
            [a.click(0.333, 0)],
        ),
        ("<answer>\n{coordinate:[250,500]}\n</answer>", [a.click(0.25, 0.5)]),
        ("It is at [250,500].", [a.click(0.25, 0.5)]),
        ('<answer>{"coordinate": [-1, -1]}</answer>', [a.fail()]),
    ],
    "open-autoglm": [
        ('我需要点击它。do(action="Tap", element=[250,500], message="支付")', [a.click(0.25, 0.5)]),
        (
            '<think>Not finish(message="x").</think><answer>do(action="Long Press", element=[0,0])</answer>',
            [a.long_press(0, 0, 3)],
        ),
        ('do(action="Type", text="a "b"\nc")', [a.key("ctrl+a"), a.type('a "b"\nc')]),
        ('do(action="Type_Name", text="")', [a.key("ctrl+a"), a.key("backspace")]),
        ('do(action="Wait", duration="2 seconds")', [a.wait(2)]),
        ('do(action="Take_over", message="Log in.")', [a.ask_user("Log in.")]),
        ('do(action="Note", message="True")', [a.wait()]),
        ('<answer>finish(message="It is "Oak".")</answer>', [a.done('It is "Oak".')]),
        ('finish(message="该任务无法完成")', [a.fail("该任务无法完成")]),
    ],
    "ui-mate": [
        (
            xml(action="hotkey", keys='["ctrl", "s"]') + xml(action="press", keys='["a", "tab"]'),
            [a.key("ctrl+s"), a.key("a"), a.key("tab")],
        ),
        (xml(action="type", text=" 007\\n "), [a.type("007\n")]),
        (xml(action="sroll", pixels="-4"), [a.scroll(*CURSOR, dy=4)]),
        (xml(action="scroll", pixels="4", direction="horizontal"), [a.scroll(*CURSOR, dx=4)]),
        (xml(action="key_up", keys='["ctrl", "shift"]'), [a.key_up("shift+ctrl")]),
        (xml(action="finished", status="ok"), [a.done()]),
        (xml(action="finished"), [a.fail()]),
        (xml(action="scroll", pixels="-4", direction="down"), [a.scroll(*CURSOR, dy=4)]),
        (xml(action="left_click").replace("</function>", ""), [a.click(*CURSOR)]),
        *(
            (xml(action="call_user", text=said), [a.fail(said)])
            for said in ("That is not possible.", "Dark mode is Not Available.", "There is no such file.")
        ),
        ("<think>It is unavailable.</think>" + xml(action="call_user", text="Sorry."), [a.fail("Sorry.")]),
        (xml(action="call_user", text="It is available: 4."), [a.done("It is available: 4.")]),
        ("<think>There is no more.</think>" + xml(action="answer", text="4"), [a.done("4")]),
        ("<think>So.</think><action>This cannot be done.</action>", [a.fail("This cannot be done.")]),
    ],
    "ui-venus-mobile": [
        (venus("Click(point=(140, 655))"), [a.click(0.14, 0.655)]),
        (venus("Type(content='a\nb</action>')"), [a.type("a\nb</action>")]),
        (venus("PressHome()"), [a.home()]),
        (venus("Finished(content='Room 4 is not available.')"), [a.done("Room 4 is not available.")]),
        (venus("Finished(content='The task is infeasible.')"), [a.fail("The task is infeasible.")]),
        (venus("Finished(content='Sent: I cannot do Friday.')"), [a.done("Sent: I cannot do Friday.")]),
    ],
    "ui-venus-web": [
        (venus("Scroll(point=(500, 500), direction='down')"), [a.scroll(0.5, 0.5, dy=10 / 3)]),
        (venus("press_home()"), [a.key("home")]),
        ("<ACTION>Scroll(point=(0, 0))</ACTION>", [a.scroll(0, 0, dy=10 / 3)]),
        (venus("SelectOption(index=0)"), [a.select(*CURSOR, "Red")]),
        (venus("CallUser(content='Which?')"), [a.ask_user("Which?")]),
    ],
    "ui-venus-computer": [
        (
            venus("Sequence(actions=[TripleClick(box=(333, 0)), Type(content='42\\n')])"),
            [a.triple_click(THIRD, 0), a.type("42\n")],
        ),
        ("Swipe(amount=-5, axis='vertical')", [a.scroll(*CURSOR, dy=5)]),
        (venus("Hotkey(keys=['down'], repeat=2)"), [a.key("down")] * 2),
        (venus("CallUser(content='No.')"), [a.fail("No.")]),
    ],
    "ui-venus-captcha": [
        (
            venus("\n  Click(bbox=[333.0,0]),\n  Drag(start=(0,0),end=(999,999))"),
            [a.click(THIRD, 0), a.drag(0, 0, 1, 1)],
        ),
        (venus("Click(box=(0,0)) Type(content='it's')"), [a.click(0, 0), a.type("it's")]),
    ],
    "ui-venus-grounding": [
        ("[274,903]", [a.click(0.274, 0.903)]),
        ("[[0, 0], [200, 400]]", [a.click(0.1, 0.2)]),
        ("[-1,-1]", [a.fail()]),
        ("Item 2 is at [274, 903].", [a.click(0.274, 0.903)]),
        ("x=274, y=903", [a.click(0.274, 0.903)]),
    ],
    "ui-venus-1.5-mobile": [
        (
            venus("Scroll(start=(500, 800), end=(500, 200))") + "<conclusion>Down.</conclusion>",
            [a.swipe(0.5, 0.8, 0.5, 0.2)],
        ),
        (venus("Type(content='Bob's')") + "<conclusion>It's typed.</conclusion>", [a.type("Bob's")]),
        (venus("Scroll(start=(0,800), end=(0,200), direction='down')"), [a.swipe(0, 0.8, 0, 0.2)]),
        (venus("Launch(app=Google Maps)"), [a.open("Google Maps")]),
    ],
    "ui-venus-1.5-web": [
        (venus("Type(content='tea')"), [a.type("tea\n")]),
        (venus("CallUser(content='7')"), [a.done("7")]),
        (venus("Type(content='tea', enter=False)"), [a.type("tea")]),
    ],
    "ui-tars-1.0": [
        (
            "Thought: Action: wait() is wrong.\nAction: scroll(start_box='<|box_start|>(640,410)<|box_end|>', direction='up')",
            [a.scroll(0.64, 0.41, dy=-5)],
        ),
        ("Action: hotkey(key='ctrl c')\n\ntype(content='it's\\n')", [a.key("ctrl+c"), a.type("it's\n")]),
        ("Action: type(content='Action: wait()')", [a.type("Action: wait()")]),
        ("Action: click(start_box='[0, 0, 200, 400]'", [a.click(0.1, 0.2)]),
        ("Action: press(key='shift')[EOS]", [a.key_down("shift")]),
        ("Action: call_user()", [a.fail()]),
        ("Thought: 点击按钮Action: long_press(start_box='(0,0)', time='')", [a.long_press(0, 0)]),
        ("Action: type(content='it's ok')\nclick(start_box='(0,0)')", [a.type("it's ok"), a.click(0, 0)]),
        ("Action: type(content='say '' now')", [a.type("say '' now")]),
    ],
    "ui-tars-1.5": [("Action: click(start_box='(504,126)')", [a.click(0.5, 0.25)])],  # it sees 1008x504
    "ui-tars-doubao": [
        (
            "Action: drag(start_point='<point>0 100</point>', end_point='<point>500 0</point>')",
            [a.drag(0, 0.1, 0.5, 0)],
        ),
        ("Action: click(point='<point>300 700</point>)", [a.click(0.3, 0.7)]),
        ("Action: click(point='<point>300 700</point>'')", [a.click(0.3, 0.7)]),
        ("Action: scroll(point='<point>0 0</point>, direction='up')", [a.scroll(0, 0, dy=-5)]),
        ("Action: type(content='it's (1), </point>)')", [a.type("it's (1), </point>)")]),
        ("Action: finished(content='Not available')", [a.done("Not available")]),
    ],
    "pyautogui": [
        (
            code("pyautogui.click(500, 125); pyautogui.write('a;```b')"),
            [a.click(0.5, 0.25), a.type("a;```b")],
        ),
        (code("pyautogui.click(y=250, clicks=2)"), [a.double_click(0.1, 0.5)]),
        (
            code("pyautogui.moveRel(100, 0)\npyautogui.dragTo(0, 0, duration=1)"),
            [a.move(0.2, 0.2), a.drag(0.2, 0.2, 0, 0, 1)],
        ),
        (
            code("pyautogui.scroll(-3)\npyautogui.hscroll(2, 0, 0)"),
            [a.scroll(*CURSOR, dy=3), a.scroll(0, 0, dx=2)],
        ),
        (
            code("with pyautogui.hold('shift'):\n    pyautogui.press('left', presses=2)"),
            [a.key_down("shift"), *[a.key("left")] * 2, a.key_up("shift")],
        ),
        (code("time.sleep(0.5)  # it's slow\nDONE"), [a.wait(0.5), a.done()]),
        (code("time.sleep(1)  # `a`'s\ntime.sleep(2)  # `b`'s"), [a.wait(1), a.wait(2)]),
        ("Thought: So.\n```WAIT```\nAction: Then.\n```Python\nDONE\n```", [a.wait(), a.done()]),
        ("important: pyautogui.click will do.\n```WAIT```", [a.wait()]),
        ("FAIL", [a.fail()]),
        ("```WAIT```", [a.wait()]),
    ],
    "android-world": [
        (world(action_type="input_text", text=7, x=500, y=125), [a.click(0.5, 0.25), a.type("7\n")]),
        ("Action: {'action_type': 'click', 'index': '0'} now", [a.click(0.1, 0.2)]),
        (
            'Reason: {"action_type": "wait"} failed. Action: {"action_type": "navigate_home", "a": True}',
            [a.home()],
        ),
        (world(action_type="scroll", direction="down"), [a.swipe(0.5, 0.5, 0.5, 0)]),
        (world(action_type="swipe", direction="up"), [a.swipe(0.5, 0.9, 0.5, 0.1)]),
        (world(action_type="swipe", direction="left"), [a.swipe(0.1, 0.5, 0.9, 0.5)]),
        (world(action_type="status", goal_status="infeasible"), [a.fail()]),
    ],
    "anthropic": [
        (claude("key", text="Page_Down", repeat=2), [a.key("pagedown")] * 2),
        (
            claude("left_click", coordinate=[500, 125], text="shift"),
            [a.key_down("shift"), a.click(0.5, 0.25), a.key_up("shift")],
        ),
        (
            '{"type": "tool_use", "name": "computer", "input": {"action": "scroll", "scroll_direction": "up", "scroll_amount": 2}}',
            [a.scroll(*CURSOR, dy=-2)],
        ),
        (claude("zoom", region=[0, 0, 500, 125]), [a.zoom(0, 0, 0.5, 0.25)]),
        (f"<think>Hm.</think>\n```json\n{claude('left_click')}\n```", [a.click(*CURSOR)]),
        *((said, [a.done(said)]) for said in ("[1] is it", "Mission: Impossible", 'It says "infeasible".')),
        *((said, [a.fail(said)]) for said in ("Sorry, I can't complete this task.", "该任务无法完成。")),
    ],
    "openai": [
        (
            gpt(
                {"type": "keypress", "keys": ["CTRL", "L"]},
                {"type": "click", "button": "wheel", "x": 0, "y": 0},
            ),
            [a.key("ctrl+l"), a.middle_click(0, 0)],
        ),
        (
            gpt({"type": "scroll", "x": 0, "y": 0, "scroll_x": -50, "scroll_y": 300}),
            [a.scroll(0, 0, -0.5, 3)],
        ),
        (
            gpt({"type": "drag", "path": [{"x": 0, "y": 0}, {"x": 500, "y": 0}, {"x": 500, "y": 125}]}),
            [a.mouse_down(0, 0), a.move(0.5, 0), a.mouse_up(0.5, 0.25)],
        ),
        (gpt({"type": "click", "button": "back", "x": 0, "y": 0}), [a.back()]),
    ],
}
REFUSALS = [
    ("native", "I would click it.", "has no action"),
    ("native", "<think>click(0, 0)", "cut off inside its thought"),
    ("native", 'click(0, 0)\ntype("hel', "cut off"),
    ("native", "click(500, 125)", "off screen"),
    ("native", "clik(0, 0)", "Did you mean 'click'"),
    ("native", "click(0, 0, x=1)", "too many arguments"),
    ("native", "wait()\n" * 33, "at most 32"),
    ("native", "x" * 200_001, "limit is 200,000"),
    ("native", "type(" + "[" * 50_000 + ")", "nested|cannot be read"),
    ("qwen3-vl", call(action="left_click", coordinate=[1, 2])[:-16], "cut off"),
    ("qwen3-vl", call(action="left_click", coordinate=[float("nan"), 2]), "made of numbers"),
    ("qwen3-vl", call(action="key", keys=["hyperspace"]), "hyperspace"),
    ("qwen3-vl", '<tool_call>{"action": "type", "text": "a", "text": "b"}', "twice"),
    ("qwen3-vl", "<tool_call>" + "[" * 100_000, "nested too deeply"),
    ("qwen3-vl", "</think>" * 18_000, "more than 500"),
    ("native", f"type(0x{'f' * 5000})", "too long"),
    ("native", 'done(text="42")', "no parameter 'text'"),
    ("qwen3-vl", call(action="left_click", x=500, y=500), "no parameter 'x'"),
    ("qwen3-vl", call(action="scroll", pixels=5, direction="down"), "no parameter 'direction'"),
    ("qwen3-vl", 'Not <tool_call>{"action": "terminate", "status": "success"}</tool_call> yet', "no action"),
    ("qwen3-vl", '<tool_call>{"action": "wait"}{"action": "wait"}</tool_call>', "of its own"),
    ("ui-mate", xml(action="hotkey", keys='["ctrl"] ["s"]'), "more than one value"),
    ("ui-venus-captcha", "<action>Click(box=(120,340)),", "cut off"),
    ("ui-tars-1.5", "<think>Maybe\nAction: wait()", "inside its thought"),
    ("android-world", 'Reason: {"action_type": "navigate_home"} failed, so', "no action"),
    ("android-world", '{"action_type": "wait", "action_type": "navigate_home"}', "twice"),
    ("anthropic", "<think>Let me th", "inside its thought"),
    ("anthropic", "[] " * 60_000, "at most 32"),
    ("mai-ui-grounding", "<grounding_think>Near [250,500], or", "inside its thought"),
    ("open-autoglm", 'do(action="Type", text="hel', "cut off"),
    ("open-autoglm", "I have looked everywhere.", "no action"),
    ("mai-ui", phone(action="wait") * 2, "exactly one"),
    ("ui-mate", xml(action="type", text="hello")[:-40], "cut off"),
    ("ui-venus-mobile", venus("Wait()") * 2, "more than one"),
    ("ui-venus-mobile", "<action>Click(point=(140, 65", "cut off"),
    ("ui-venus-computer", venus("Sequence(actions=[Finished(), Wait()])"), "only its last"),
    ("ui-venus-grounding", "[274,90", "cut off"),
    ("ui-tars-1.0", "Action: click(start_box='(640,41", "cut off"),
    ("ui-tars-1.0", "Action: type(content='hel", "cut off"),
    ("pyautogui", "```python\npyautogui.click(1, 2)\n", "cut off"),
    ("pyautogui", code("for i in range(3): pyautogui.click(1, 2)"), "not a plain call"),
    ("pyautogui", code("pyautogui.click(1 + 1, 2)"), "plain numbers"),
    ("android-world", world(action_type="click", index=0, x=1, y=2), "not both"),
    ("android-world", world(action_type="click", index=2), "no element 2"),
    ("anthropic", claude("left_click", coordinate=[1, 2])[:-3], "cut off"),
    ("openai", gpt({"type": "drag", "path": []}), "two points"),
]


def described(listed):
    return [Action.read(action).described() for action in listed]


def test_every_dialect_has_examples():
    assert sorted(MEANINGS) == dialects.names()


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [pytest.param(name, *case, id=name) for name in MEANINGS for case in MEANINGS[name]],
)
def test_a_reply_means_what_its_model_meant(name, text, meant):
    assert described(dialects.parse(name, text, size=SIZE, cursor=CURSOR, elements=ELEMENTS)) == described(
        meant
    )


@pytest.mark.parametrize(("name", "text", "cause"), REFUSALS, ids=[case[0] for case in REFUSALS])
def test_a_reply_that_is_unclear_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(ParseError, match=cause):
        dialects.parse(name, text, SIZE, CURSOR, ELEMENTS)


@pytest.mark.parametrize("name", MEANINGS)
def test_every_dialect_can_give_up(name):
    assert dialects.parse(name, dialects.format(name, a.fail(), SIZE), SIZE)[0]["type"] == a.fail()["type"]


def test_a_click_at_a_cursor_that_is_nowhere_is_refused():
    with pytest.raises(ParseError, match="no place yet"):
        dialects.parse("qwen3-vl", call(action="left_click"), SIZE)


@pytest.mark.parametrize("line", ["open({!r}, 'w')", "pyautogui.write(open({!r}, 'w').name)"])
def test_code_is_never_run(tmp_path, line):
    with pytest.raises(ParseError):
        dialects.parse("pyautogui", code(line.format(str(tmp_path / "made"))), SIZE)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("qwen3vl", "", SIZE), "qwen3-vl"),
        (("native", b"", SIZE), "not a bytes"),
        (("native", "", SIZE, (640, 360)), "fractions"),
    ],
)
def test_the_callers_mistake_is_no_parse_error(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        dialects.parse(*arguments)
