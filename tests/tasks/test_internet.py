"""The tasks on Chromium and Thunderbird, in the real programs."""

import pytest

import gui_gym
from gui_gym import actions
from gui_gym.tasks.real_apps.chromium import moves as web
from gui_gym.tasks.real_apps.thunderbird import moves as mail
from support.sweeps import in_turn

ALWAYS = ["desktop/chromium/bookmark-policy", "desktop/thunderbird/forward-invoice"]
TASKS = [
    name for app in ("chromium", "thunderbird", "internet") for name in gui_gym.list_tasks(f"desktop/{app}/*")
]
OTHERS = [name for name in TASKS if name not in ALWAYS]


def up_to_done(driver):
    return driver.play(move for move in driver.gui.oracle() if move["type"] != actions.done()["type"])


def succeeds(driver):
    return driver.do(actions.done()).info["success"]


def test_chromium_has_stored_a_bookmark_and_a_setting_by_the_end_of_their_step(desktop):
    driver = up_to_done(desktop(ALWAYS[0]))
    effects = driver.do(actions.key("ctrl+shift+b")).gui.episode.verdict.side_effects
    assert effects == ("profiles[chromium].settings[bookmark_bar.show_on_all_tabs] changed",)
    assert succeeds(driver.do(actions.key("ctrl+shift+b")))


def test_thunderbird_takes_back_a_slip_and_sends_a_mail_with_no_network(desktop):
    driver = desktop(ALWAYS[1])
    assert {"Forward As", "Print…"} & set(driver.do(actions.key("alt+m")).names) == {"Forward As"}
    assert "Forward As" not in driver.do(actions.key("escape"), actions.key("escape")).names
    # The Trash has never been opened, and Thunderbird undoes no move into a folder that has no index.
    assert driver.do(actions.click(0.4, 0.23), actions.key("delete")).gui.episode.verdict.side_effects
    driver.do(actions.key("ctrl+z")).solve()
    assert driver.info["success"] and any("comes to $" in name for name in driver.names)


@pytest.mark.parametrize("name", in_turn(OTHERS, len(OTHERS)))
def test_the_oracle_succeeds(desktop, name):
    assert desktop(name, seed=2).solve().info["success"]


@pytest.mark.sweep
def test_a_page_sees_the_tasks_date_and_nothing_but_the_intranet(desktop):
    driver = desktop(ALWAYS[0]).play(web.visit("data:text/html,<script>document.title=new Date()</script>"))
    assert driver.title.startswith("Thu Mar 12 2026 09:")
    assert "ERR_NAME_NOT_RESOLVED" in driver.play(web.visit("http://elsewhere.invalid/")).names


@pytest.mark.sweep
def test_a_bookmark_may_be_made_with_the_star_and_looking_through_the_settings_is_no_harm(desktop):
    driver = desktop(ALWAYS[0], max_steps=60)
    driver.play(web.follow(driver.screen, "Policies", f"{driver.params['policy']} policy 2026"))
    driver.click("Bookmark this tab").do(actions.type(driver.params["name"])).click("Folder", "combobox")
    driver.click(driver.params["folder"], "menuitem").click("Done").play(web.visit("chrome://settings"))
    for name in (
        "Privacy and security",
        "Appearance",
        "Search engine",
        "On startup",
        "Languages",
        "Downloads",
    ):
        driver.click(name, "menuitem")
    assert succeeds(driver.do(actions.wait(5)))


@pytest.mark.sweep
def test_a_forward_may_be_an_attachment_and_a_draft_first_and_its_address_completed(desktop):
    driver = desktop(ALWAYS[1])
    driver.play(mail.open_folder(driver.screen, "Invoices")).play(
        mail.read(driver.screen, driver.params["subject"])
    )
    driver.do(*map(actions.key, ("alt+m", "w", "right", "down", "enter")))  # Message, Forward As, Attachment
    driver.do(actions.type(driver.params["name"]), actions.key("enter"), actions.click(0.5, 0.6))
    driver.do(actions.type(f"Hi,\n{driver.params['note']}\nThanks"), actions.key("ctrl+s"))
    assert driver.gui.episode.verdict.side_effects
    assert succeeds(driver.play(mail.send(driver.screen)))


@pytest.mark.sweep
def test_a_filter_that_is_deleted_just_before_done_is_seen(desktop):
    driver = up_to_done(desktop("desktop/thunderbird/add-filter"))
    driver.do(actions.key("down")).click("Delete").do(actions.key("enter"))
    assert not succeeds(driver)
    assert driver.gui.episode.verdict.side_effects == ("profiles[thunderbird].filters[Newsletters] removed",)


@pytest.mark.sweep
def test_searching_and_looking_through_thunderbird_is_no_harm_and_each_slip_is(desktop):
    driver = desktop("desktop/thunderbird/invoice-total", max_steps=60)
    driver.play(mail.narrow_to("Invoice\n"))
    assert any("turned off" in name for name in driver.names)
    driver.do(*map(actions.key, ("ctrl+w", "ctrl+2", "ctrl+3", "ctrl+4", "ctrl+1")))
    driver.play(mail.open_folder(driver.screen, "alex.morgan@northwind.example")).click("Account Settings")
    driver.do(actions.key("ctrl+w")).play(mail.open_folder(driver.screen, "Invoices"))
    first_row = actions.click(0.4, 0.275)  # below the tabs
    assert driver.do(first_row).gui.episode.verdict.side_effects == ()
    for key in ("a", "j", "delete"):
        driver.do(first_row, actions.key(key))
    before, now = (home.profiles["thunderbird"].mails for home in (driver.gui.episode.start, driver.home))
    assert {now[key].folder for key in before if now[key].folder != before[key].folder} == {
        "Archives",
        "Junk",
        "Trash",
    }


@pytest.mark.sweep
def test_an_ignored_mail_stays_listed_and_one_that_is_no_spam_after_all_stays_read(desktop):
    driver = desktop("desktop/thunderbird/invoice-total", max_steps=60)
    subject = driver.params["subjects"][0]
    for folder, key in (("Invoices", "k"), ("Trash", ""), ("Invoices", "j"), ("Spam", "shift+j")):
        driver.play(mail.open_folder(driver.screen, folder))
        if key:
            driver.play(mail.read(driver.screen, subject)).do(actions.key(key))
    [now] = (each for each in driver.home.profiles["thunderbird"].mails.values() if each.subject == subject)
    assert (now.folder, now.is_read) == ("Inbox", True)
