"""In a hard world the sites behave as real ones do. Each habit is tried in the browser."""

import gymnasium as gym
import pytest

from gui_gym import actions
from gui_gym.envs.web import interruptions
from gui_gym.envs.web.paging import Paged


class User:
    def __init__(self, env):
        self.env, self.gui = env, env.unwrapped

    def do(self, *moves):
        for move in moves:
            for action in [move] if isinstance(move, dict) else move:
                self.observation, *_ = self.env.step(action)

    def __getattr__(self, name):
        return getattr(self.gui.screen(), name)

    @property
    def shown(self):
        return self.gui.evidence().shown()

    @property
    def mailbox(self):
        return self.gui.evidence().state.mail


@pytest.fixture(scope="module")
def env():
    env = gym.make("GUI/Web-v0", apps="sites-v0", difficulty="hard")
    yield env
    env.close()


@pytest.fixture
def user(env, monkeypatch):
    monkeypatch.setattr(interruptions, "_RATE", 0)
    env.reset(seed=0)
    return User(env)


@pytest.mark.parametrize(
    "closing", [actions.key("escape"), actions.click(0.1, 0.9)], ids=["escape", "backdrop"]
)
def test_a_dialog_closes_and_back_does_not_reopen_it(user, closing):
    user.do(user.click("Archive", css=".entry"), user.click("New label"))
    assert "Label name" in user.shown
    user.do(closing)
    assert user.gui.evidence().url.endswith("/folder/archive")
    user.do(actions.back())
    assert user.gui.evidence().url.endswith(".example/")


def test_each_recipient_is_completed(user):
    first, second = list(user.mailbox.contacts.values())[4:6]
    user.do(user.click("Compose"), actions.type(f"{first.email}, {second.name[:-2]}"))
    user.do(user.click(f"{second.email} ({second.name})"))
    assert user.find("To", role="textbox").value == f"{first.email}, {second.email}"


def test_select_all_takes_the_page_and_the_toast_is_only_on_screen(user):
    inbox = user.mailbox.newest_first("inbox")
    user.do(user.click("Select all on this page"), user.click("Archive", css=".tool"))
    assert user.mailbox.newest_first("inbox") == inbox[30:]
    assert "Archived" in user.gui.backend.stage.drawing.html and not user.observation["output"]


def test_an_empty_search_says_where_it_did_not_look(user):
    user.do(user.fill("Search mail", 'from:"Prize Desk"\n'))
    assert "Spam and the trash were not searched." in user.shown
    user.do(user.click("Search there too"))
    assert "You have been selected" in user.shown


def test_find_scrolls_to_a_match(user):
    subject = user.mailbox.newest_first("inbox")[28].subject
    assert subject not in user.shown
    user.do(actions.key("ctrl+f"), actions.type(subject))
    assert subject in user.shown


def test_interruptions_cover_a_site_add_steps_and_come_to_an_end(user, monkeypatch):
    monkeypatch.setattr(interruptions, "_RATE", 1)
    budget = user.gui.budget
    for site in ("Juniper", "Farwing", "Tasklane"):
        user.do(user.click(site, css=".bookmarks a"))
        assert len(user.find_all(css="[data-past]")) == 1
        user.do(user.past_interruptions(iter(())))
    user.do(user.click("Postbox"))
    assert not user.find_all(css="[data-past]")
    assert user.gui.budget == budget + 3 * interruptions.STEPS_OWED


def test_a_failed_send_loses_nothing(user, monkeypatch):
    monkeypatch.setattr("gui_gym.envs.shared.apps.host._MISHAP_CHANCE", 1)
    count = len(user.mailbox.messages)
    user.do(user.click("Compose"), actions.type("kim@post.example\t\tLunch"), user.click("Send"))
    assert "was not sent" in user.shown and len(user.mailbox.messages) == count
    user.do(user.click("Send"))
    assert user.mailbox.newest_first("sent")[0].subject == "Lunch"


@pytest.mark.parametrize(
    ("asked", "rows"), [("2", [2, 3]), ("99", [4]), ("0", [0, 1]), ("-1", [0, 1]), ("x", [0, 1])]
)
def test_any_number_gives_a_page(asked, rows):
    assert list(Paged.of(range(5), 2, asked)) == rows
