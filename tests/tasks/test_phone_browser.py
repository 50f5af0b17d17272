"""The phone's browser: the sites' own pages in it, its own features, and the rewards of its tasks."""

import pickle

import pytest

from gui_gym import Locale
from gui_gym.apps import get_device
from gui_gym.envs.android.painter import paint
from support.dry_phone import (
    DryEpisode,
    DryPhone,
    check_rehearsal,
    check_skill,
    check_tour,
    skills_of,
    tasks_of,
)
from support.sweeps import in_turn

DEVICE, TASKS = "phone-v1", tasks_of("browser")


@pytest.fixture
def browser():
    phone = DryPhone(DEVICE)
    phone.phone.launch("browser")
    return phone


def open_issue(browser):
    issue = next(iter(browser.world.tracker.issues.values()))
    browser.phone.launch("browser", f"/web/tracker/issue/{issue.id}")
    return issue


@pytest.mark.parametrize("task", in_turn(TASKS, 4))
def test_a_task_is_unsolved_at_first_and_solved_by_its_steps(task):
    check_rehearsal(task, seeds=[1])


@pytest.mark.sweep
@pytest.mark.parametrize("task", TASKS)
def test_it_is_so_on_many_seeds(task):
    check_rehearsal(task, seeds=range(30))


@pytest.mark.parametrize("skill", in_turn(skills_of("browser"), 16))
def test_a_skill_makes_a_task_that_the_planner_can_do(skill):
    check_skill(skill)


@pytest.mark.sweep
def test_every_control_of_every_site_does_something():
    check_tour(DryPhone(DEVICE, 0, Locale("en")), "browser")


def test_only_a_phone_with_a_browser_has_the_sites_functions():
    assert {"tracker_comment", "calendar_save"} <= get_device(DEVICE).functions.keys()
    assert "calendar_save" not in get_device("phone-v0").functions


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("northwind.tasklane.example/sprints", "/web/tracker/sprints"),
        ("HTTPS://Juniper.example", "/web/shop/"),
        ("daybook.example?q=a#top", "/web/calendar/?q=a"),
        ("www.juniper.example/no/such/page", "/web/shop/no/such/page"),
        ("nowhere.example", "/search?q=nowhere.example"),
        ("<b>x", "/search?q=%3Cb%3Ex"),
    ],
)
def test_the_address_bar_opens_our_sites_and_searches_for_all_else(browser, typed, address):
    browser.tap("'address'")
    browser.use("fill", "typed", typed)
    browser.use("enter", "typed")
    assert "<b>x" not in browser.html() and browser.session.page.address == address


def test_two_fields_of_one_name_stay_apart_and_a_sent_form_is_emptied(browser):
    issue = open_issue(browser)
    browser.use("fill", "text", "An item")
    browser.use("fill", "text#2", "<b>A comment")
    browser.tap("tracker.comment")
    assert list(issue.comments.values())[-1].text == "<b>A comment" and "<b>A comment" not in browser.html()
    assert browser.session.page.drafts == {"text": "An item"}


def test_a_refused_form_keeps_what_was_typed(browser):
    browser.phone.launch("browser", "/web/tracker/new")
    browser.use("fill", "title", "No project")
    browser.tap("create_issue")
    assert browser.session.toast == "Choose a project." and "No project" in browser.html()


def test_ticked_rows_go_to_the_function_as_a_list(browser):
    first, second, *_ = sorted(browser.world.tracker.issues)
    browser.phone.launch("browser", "/web/tracker/issues")
    browser.tap("'put'", first)
    browser.tap("'put'", second)
    browser.use("fill", "priority#2", "urgent")
    browser.tap("update_issues")
    assert browser.phone.events[-3].data["ids"] == [first, second]
    assert {browser.world.tracker.issues[key].priority for key in (first, second)} == {"urgent"}


def test_a_closed_dialog_forgets_its_fields_and_keeps_the_scrolling(browser):
    open_issue(browser)
    browser.session.page.scrolls["main"] = (0, 90)
    browser.tap("dialog=edit")
    browser.use("fill", "title", "Never saved")
    browser.tap("'forget'", "'go'")
    assert (browser.session.page.drafts, browser.session.page.scrolls) == ({}, {"main": (0, 90)})


def test_a_snapshot_has_the_page_with_its_drafts(browser):
    open_issue(browser)
    browser.use("fill", "text", "Half written")
    twin = type(browser.phone)(browser.phone.apps, pickle.loads(pickle.dumps(browser.session)))
    assert paint(twin).parts == paint(browser.phone).parts


def test_webmail_shares_its_mailbox_with_the_app(browser):
    unread = next(each for each in browser.world.mail.messages.values() if not each.read)
    browser.phone.launch("browser", f"/web/mail/message/{unread.id}")
    assert unread.read and browser.world.browser.newest_first()[0].title == f"{unread.subject} - Postbox"


def test_find_in_page_counts_and_steps_through_matches(browser):
    issue = open_issue(browser)
    issue.description = "Zebra (a) and zebra (a)"
    browser.tap("'menu'")
    browser.tap("finding")
    browser.use("fill", "find", "ZEBRA (")
    assert browser.session.focus.name == "find" and "1/2" in browser.html()
    browser.tap("'match': 1")
    assert '<mark class="current">zebra (</mark>' in browser.html()


def test_closing_the_tab_in_front_shows_the_last_and_then_the_start_page(browser):
    browser.tap("/tabs")
    for _ in list(browser.world.browser.tabs):
        browser.tap("close_tab", browser.world.browser.current)
    browser.use("back")
    assert browser.session.page.address == "/" and [
        tab.url for tab in browser.world.browser.tabs.values()
    ] == [""]


def test_browsing_is_no_side_effect_and_closing_another_tab_is():
    episode = DryEpisode("android/browser/close-tab")
    open_issue(episode)
    episode.do("browser_new_tab")
    episode.do("browser_close_tab", tab_id=episode.p.id)
    assert episode.verdict().solved
    other = next(key for key, tab in episode.start.browser.tabs.items() if tab.url and key != episode.p.id)
    episode.do("browser_close_tab", tab_id=other)
    assert not episode.verdict().solved


def test_the_planner_fills_a_sites_form():
    assert DryEpisode("android/browser/file-issue").played().solved
