"""Giving up on a mail or tracker task pays after any route to the reason, and after no other."""

from dataclasses import replace

import pytest

import gui_gym
from gui_gym import actions
from support.driver import MovingDriver


def search_the_phone(screen, text):
    yield from screen.go_to("mail:/search")
    yield actions.type(f"{text}\n")


@pytest.fixture
def check(make):
    """A route is a function of the screen and the parameters, which gives its moves."""

    def check_routes(task_id, showing, silent):
        task = replace(gui_gym.get_task(task_id), channels=["screen", "api"])
        driver = MovingDriver(make("GUI/Web-v0" if task.platform == "web" else "GUI/Android-v0", task=task))
        for name, route in {**showing, **silent}.items():
            for action in route(driver.reset().screen, driver.gui.episode.params):
                assert driver.attempt(action)["env_error"] == ""
            assert driver.do(actions.fail()).reward == (name in showing), name

    return check_routes


def test_the_mail_to_forward_is_looked_for(check):
    showing = {
        "its sender": lambda screen, p: screen.fill("Search mail", f"{p['sender']}\n"),
        "the archive": lambda screen, p: screen.click("Archive", role="link"),
        "API": lambda screen, p: [actions.api("mail_search", text=p["subject"])],
    }
    silent = {
        "other words": lambda screen, p: screen.fill("Search mail", "zebra\n"),
        "the drafts": lambda screen, p: screen.click("Drafts", role="link"),
        "API in spam": lambda screen, p: [actions.api("mail_search", text=p["subject"], folder="spam")],
    }
    check("web/mail/forward-missing", showing, silent)


def test_the_draft_is_looked_for(check):
    showing = {
        "the drafts": lambda screen, p: screen.go_to("mail:/folder/drafts"),
        "its subject": lambda screen, p: search_the_phone(screen, p["subject"]),
        "API": lambda screen, p: [actions.api("mail_search", folder="drafts")],
    }
    silent = {
        "the inbox": lambda screen, p: screen.go_to("mail:/"),
        "other words": lambda screen, p: search_the_phone(screen, "zebra"),
        "one letter": lambda screen, p: search_the_phone(screen, "e"),
        "API in the inbox": lambda screen, p: [actions.api("mail_search", folder="inbox")],
    }
    check("android/mail/send-draft-missing", showing, silent)


def test_the_deactivated_account_is_seen(check):
    def on_the_issue(act):
        def route(screen, p):
            yield from screen.go_to(f"tracker:/issue/{p['id']}")
            yield from act(screen.center("Assignee", role="combobox"), p)

        return route

    showing = {
        "the open list": on_the_issue(lambda point, p: [actions.click(*point)]),
        "a refused choice": on_the_issue(lambda point, p: [actions.select(*point, p["person"])]),
        "API": lambda screen, p: [actions.api("tracker_directory")],
    }
    silent = {
        "the issue": on_the_issue(lambda point, p: []),
        "an error that quotes it": lambda screen, p: [actions.key("That account is deactivated.")],
        "all issues": lambda screen, p: screen.go_to("tracker:/issues"),
    }
    check("web/tracker/assign-deactivated", showing, silent)


def test_the_unassigned_issue_is_seen(check):
    showing = {
        "its row": lambda screen, p: screen.fill("Search issues", f"{p['title']}\n"),
        "its page": lambda screen, p: [actions.open(f"northwind.tasklane.example/issue/{p['id']}")],
        "API": lambda screen, p: [actions.api("tracker_search", text=p["title"])],
    }
    silent = {
        "members": lambda screen, p: screen.go_to("tracker:/members"),
        "other words": lambda screen, p: screen.fill("Search issues", "zebra\n"),
    }
    check("web/tracker/email-assignee-unassigned", showing, silent)
