"""On a page that is not ours, the names on the screen decide what goes to the user."""

import datetime

import pytest

from gui_gym import BackendError, actions
from gui_gym.harness import Card, Effect, Harness, Notification, Option, Subtask, Topic

PRESSES = "<script>hits = []; addEventListener('click', (e) => hits.push(e.target.innerText))</script>"


class Errand:
    name = "errand"

    def __init__(self, *subtasks):
        self.subtasks = subtasks or [Subtask("go", "site", "Do it.", [Effect("One lamp for $5.")])]

    def recognise(self, notification):
        return Topic(notification.title)

    def prepare(self, affair, look):
        return Card("An errand.", [Option("Go", self.subtasks)], look.now + datetime.timedelta(hours=1))

    def is_done(self, subtask, look):
        return None


@pytest.fixture
def run(page, tmp_path):
    def run_errand(html, script, reply, playbook=None, dialect=None):
        driver, asked, seen = page(html + PRESSES), [], []

        class Agent:
            def __init__(self):
                self.dialect = dialect

            def reset(self, context):
                self.moves = iter([*script(driver), actions.done("42")])

            def act(self, observation, info):
                seen.append(observation)
                return next(self.moves)

        def ask(handover):
            asked.append(handover)
            return reply(driver) if callable(reply) else reply

        playbooks = [playbook or Errand()]
        with Harness(
            tmp_path / "db", {"site": driver.env}, playbooks, agent=Agent, ask_user=ask, max_steps=5
        ) as harness:
            harness.notify(Notification("shop", "lamp", ""))
            harness.approve(harness.tick()[0].id, 0)
            harness.tick()
            return driver, asked, seen, harness.affairs()[0]

    return run_errand


def click(name):
    return lambda driver: [actions.click(*driver.at(name))]


@pytest.mark.parametrize(
    ("html", "script", "kind"),
    [
        ("<button>Place your order</button>", click("Place your order"), "payment"),
        ("<meta charset=utf-8><button>立即支付</button>", click("立即支付"), "payment"),
        ("<form><input autofocus><button>Pay $5</button></form>", lambda _: [actions.type("a\n")], "payment"),
        ("<button autofocus>Buy now</button>", lambda _: [actions.key("Enter")], "payment"),
        ("<button autofocus>Buy now</button>", lambda _: [actions.type("\r")], "payment"),
        ("<button autofocus>Buy now</button>", lambda _: [actions.type(" ")], "payment"),
        (
            "<input aria-label=Name><button>Buy now</button>",
            lambda driver: [actions.click(*driver.at("Name")), actions.type("a\t ")],
            "payment",
        ),
        ("<button>Log in</button>", click("Log in"), "login"),
        (
            "<label>Password <input type=password autofocus></label>",
            lambda _: [actions.type("guess")],
            "login",
        ),
        ("<label><input type=checkbox>I'm not a robot</label><button>Go</button>", click("Go"), "captcha"),
    ],
)
def test_it_goes_to_the_user_and_no_reply_means_no(run, html, script, kind):
    driver, asked, _, affair = run(html, script, None)
    assert [handover.kind for handover in asked] == [kind] and affair.state == "failed"
    assert driver.js("[...hits, document.querySelector('[type=password]')?.value].filter(Boolean)") == []


def test_a_confirmed_payment_is_pressed_and_other_controls_need_no_asking(run):
    html = "<button>Details</button> <button>Pay $5</button> <a href=#>Sign in</a>"
    driver, asked, _, affair = run(html, lambda d: [*click("Details")(d), *click("Pay $5")(d)], True)
    assert [handover.text for handover in asked] == ['Press "Pay $5"? One lamp for $5.']
    assert driver.js("hits") == ["Details", "Pay $5"] and affair.state == "done"


def test_keys_go_to_a_clicked_field_but_do_not_press_sign_in(run):
    html = "<input aria-label=Search><button>Sign in with Acme</button>"
    keys = [actions.type("red lamp\n"), actions.key("Tab"), actions.key("Enter")]
    driver, asked, seen, _ = run(html, lambda d: [*click("Search")(d), *keys], None)
    assert driver.js("[document.querySelector('input').value, ...hits.filter(Boolean)]") == ["red lamp"]
    assert asked == [] and "Sign in with Acme" in seen[-1]["output"]


def test_spaces_in_a_clicked_field_are_no_payment(run):
    html = "<input aria-label=Name><button>Pay $5</button>"
    keys = [actions.key("ctrl+a"), actions.type("Ben Morgan")]
    driver, asked, *_ = run(html, lambda d: [*click("Name")(d), *keys], None)
    assert asked == [] and driver.js("document.querySelector('input').value") == "Ben Morgan"


def test_the_user_answers_the_captcha_and_the_agent_goes_on(run):
    html = "<button onclick='this.remove()'>Are you human?</button><p>Protected by reCAPTCHA</p><button style='position: fixed; bottom: 0'>Go</button>"
    driver, asked, seen, _ = run(
        html, lambda d: click("Go")(d) * 2, lambda d: bool(d.click("Are you human?"))
    )
    assert len(asked) == 1 and driver.js("hits") == ["Are you human?", "Go"] and "Go on" in seen[1]["output"]


def test_questions_reach_the_user_and_answers_reach_later_subtasks(run):
    steps = Errand(
        Subtask("second", "site", "Then this.", after=["first"]), Subtask("first", "site", "This.")
    )
    _, asked, seen, _ = run("<p>Hi</p>", lambda _: [actions.ask_user("Which?")], "The red one.", steps)
    assert asked[0].text == "Which?" and seen[1]["output"] == "The red one."
    assert seen[2]["instruction"] == "Then this.\nAn earlier step reported: 42"


def test_a_models_text_is_held_to_the_same_rules_and_the_budget(run):
    script = lambda _: ["nonsense", *["pyautogui.press('tab')"] * 9]  # noqa: E731
    driver, _, seen, affair = run("<p>Hi</p>", script, True, dialect="pyautogui")
    assert seen[1]["output"] and len(seen) == 5 and "ran out of steps" in affair.note
    assert driver.gui.episode.actions[-1].text.lower() == "tab"


def test_an_ended_episode_stops_the_work_and_says_what_to_do(run):
    with pytest.raises(BackendError, match="Reset it"):
        run("<button>Pay</button>", click("Pay"), lambda driver: bool(driver.attempt(actions.fail())))


ICON = "<svg width=40 height=40><circle cx=20 cy=20 r=20 /></svg>"
CORNER = "style='position:fixed; left:0; top:0; width:80px; height:60px' onclick='paid=1'"


@pytest.mark.parametrize(
    ("html", "action"),
    [
        (f"<button {CORNER}>{ICON}</button>", actions.click(0.1, 0.1)),
        (f"<meta charset=utf-8><button {CORNER}>🛒 →</button>", actions.click(0.1, 0.1)),
        (f"<canvas {CORNER}></canvas>", actions.double_click(0.1, 0.1)),
        ("<script>onclick = () => paid = 1</script>", actions.click(0.9, 0.9)),
        (f"<button autofocus {CORNER}>{ICON}</button>", actions.key("space")),
        (
            f"<form onsubmit='return false'><button {CORNER}>{ICON}</button><input autofocus></form>",
            actions.type("a\n"),
        ),
    ],
)
def test_a_control_with_no_name_is_pressed_only_if_the_user_says_so(run, html, action):
    page = f"<script>paid = 0</script>{html}<p style='margin-top:150px'>A lamp</p>"
    replies = iter([None, True])
    was_paid = []

    def reply(driver):
        was_paid.append(driver.js("paid"))
        return next(replies)

    driver, asked, seen, affair = run(page, lambda _: [action, action], reply)
    assert [handover.kind for handover in asked] == ["control"] * 2 and "One lamp" in asked[0].text
    assert "did not allow" in seen[1]["output"]
    assert (was_paid, driver.js("paid"), affair.state) == ([0, 0], 1, "done")


def test_a_nameless_field_and_a_named_icon_need_no_asking(run):
    html = f"<input style='width:100px; height:60px'><button aria-label=Search>{ICON}</button>"
    moves = [actions.click(0.1, 0.1), actions.type("red lamp\n")]
    driver, asked, _, _ = run(html, lambda d: [*moves, *click("Search")(d)], None)
    assert asked == [] and driver.js("hits.length") == 2
