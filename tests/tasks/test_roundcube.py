"""Roundcube's tasks on screen: the oracles, other routes that must pass, and near misses that must not."""

import gymnasium as gym
import pytest

from gui_gym import actions
from gui_gym.core.changes import diff
from gui_gym.envs.desktop.requirements import missing
from gui_gym.tasks.real_apps.roundcube import APP, TASKS, moves, settings
from support.driver import MovingDriver
from support.sweeps import in_turn

pytestmark = pytest.mark.skipif(bool(missing(APP.parts)), reason="Roundcube is not installed")

NAMES = [task.id.rpartition("/")[2] for task in TASKS]
ROUTES = []


@pytest.fixture(scope="module")
def start():
    env = gym.make("GUI/Web-v0", task=TASKS, split="all", max_steps=80)
    yield lambda name, seed=0: MovingDriver(env).reset(seed, task=f"web/roundcube/{name}")
    env.close()


def test_an_invoice_is_forwarded_and_the_next_episode_starts_afresh(start):
    user = start("forward-invoice")
    first, pixels = user.gui.backend.state(), user.screenshot
    assert user.solve().info["success"]
    user = start("forward-invoice")
    assert user.gui.backend.state() == first
    assert (user.screenshot == pixels).all()


@pytest.mark.parametrize("name", in_turn(NAMES, 15))
def test_the_oracle_succeeds(start, name):
    assert start(name, seed=1).solve().info["success"]


def route(name, passes):
    """Its function gets the screen, the parameters and the start. The episode then ends with DONE."""
    return lambda function: (
        ROUTES.append(pytest.param(name, function, passes, id=function.__name__)) or function
    )


def open_invoice(screen, params):
    yield from moves.open_folder(screen, "Invoices")
    yield from moves.open_mail(screen, f"Invoice {params['number']}")


def switch_to_html(screen):
    yield from screen.click("HTML", role="link")
    yield from moves.press(screen, "OK")


@route("forward-invoice", passes=True)
def forwarding_as_an_attachment_to_a_typed_address(screen, params, account):
    yield from open_invoice(screen, params)
    yield from screen.click(css="#forwardmenulink")
    yield from moves.pick(screen, "Forward as attachment")
    yield from screen.click(css="#compose_to .recipient-input input")
    yield actions.type(f"{params['email'].upper()}\t")
    yield from moves.press(screen, "Send")


@route("forward-invoice", passes=True)
def forwarding_in_html_after_saving_a_draft(screen, params, account):
    yield from open_invoice(screen, params)
    yield from moves.press(screen, "Forward")
    yield from moves.add_recipient(screen, "To", params["person"])
    yield from switch_to_html(screen)
    yield from moves.press(screen, "Save")
    yield from moves.press(screen, "Send")


@route("forward-invoice", passes=True)
def forwarding_a_draft_that_was_put_aside(screen, params, account):
    yield from open_invoice(screen, params)
    yield from moves.press(screen, "Forward")
    yield from moves.add_recipient(screen, "To", params["person"])
    yield from moves.press(screen, "Save")
    yield from moves.press(screen, "Mail")
    yield from moves.open_folder(screen, "Drafts")
    yield from moves.open_row(screen, 1)
    yield from screen.click("Edit", role="link")
    yield from moves.press(screen, "Send")


@route("forward-invoice", passes=False)
def forwarding_without_the_file(screen, params, account):
    yield from open_invoice(screen, params)
    yield from moves.press(screen, "Forward")
    yield from moves.add_recipient(screen, "To", params["person"])
    yield from screen.click(css="#attachment-list a.delete")
    yield from moves.press(screen, "Send")


@route("forward-invoice", passes=False)
def forwarding_with_a_blind_copy_and_no_copy_in_sent(screen, params, account):
    yield from open_invoice(screen, params)
    yield from moves.press(screen, "Forward")
    yield from moves.add_recipient(screen, "To", params["person"])
    yield from moves.add_recipient(screen, "Bcc", account.groups[1].name)
    yield from screen.choose("Save sent message in", "- don't save -")
    yield from moves.press(screen, "Send")


def open_latest(screen, params):
    yield from moves.search(screen, params["topic"])
    yield from moves.open_row(screen, 1)


@route("reply-all", passes=True)
def replying_under_the_quote_with_a_greeting(screen, params, account):
    yield from open_latest(screen, params)
    yield from moves.press(screen, "Reply all")
    yield actions.key("ctrl+end")
    yield actions.type(f"\n\nHi all,\n{params['text']}.\nThanks, Alex")
    yield from moves.press(screen, "Send")


@route("reply-all", passes=True)
def replying_in_html(screen, params, account):
    yield from open_latest(screen, params)
    yield from moves.press(screen, "Reply all")
    yield from moves.write(screen, params["text"])
    yield from switch_to_html(screen)
    yield from moves.press(screen, "Send")


@route("reply-all", passes=False)
def replying_to_the_sender_alone(screen, params, account):
    yield from open_latest(screen, params)
    yield from moves.press(screen, "Reply")
    yield from moves.write(screen, params["text"])
    yield from moves.press(screen, "Send")


@route("notify-group", passes=True)
def writing_first_and_changing_the_sender_last(screen, params, account):
    yield from moves.press(screen, "Compose")
    yield from screen.fill("Subject", params["subject"])
    yield from screen.click("Message Body")
    yield actions.type(f"\n{params['text']}")
    yield from moves.add_recipient(screen, "Bcc", params["group"])
    yield from screen.choose("From", "{desk} <{sender}>".format_map(params))
    yield from moves.press(screen, "Send")


@route("send-draft", passes=True)
def sending_the_draft_in_html_after_saving_it(screen, params, account):
    yield from moves.open_folder(screen, "Drafts")
    yield from moves.open_mail(screen, params["subject"], near=params["person"])
    yield from screen.click("Edit", role="link")
    yield from moves.add_recipient(screen, "Cc", params["copied"])
    yield from switch_to_html(screen)
    yield from moves.press(screen, "Save")
    yield from moves.press(screen, "Send")


@route("trash-old-alerts", passes=True)
def sorting_and_threading_and_deleting_one_by_one(screen, params, account):
    yield from screen.click("Options", role="link")
    yield from screen.choose("Sorting order", "ascending")
    yield from screen.choose("List mode", "Threads")
    yield from moves.press(screen, "Save")
    yield from moves.search(screen, params["system"])
    for subject in params["subjects"]:
        yield from moves.open_mail(screen, subject)
        yield actions.key("delete")


@route("trash-old-alerts", passes=False)
def trashing_the_flagged_alerts_too(screen, params, account):
    flagged = [m.subject for m in account.mails.values() if m.flagged and m.sender_name == params["system"]]
    yield from moves.search(screen, params["system"])
    yield from moves.select_mails(screen, [*params["subjects"], flagged[0]])
    yield from moves.press(screen, "Delete")


def make_folder(screen, params):
    yield from moves.press(screen, "Settings")
    yield from moves.press(screen, "Folders")
    yield from screen.click("Reading", css="#subscription-table a")
    yield from moves.press(screen, "Create")
    yield from screen.fill("Folder name", f"{params['name']}\n")
    yield from moves.press(screen, "Mail")


@route("file-newsletter", passes=True)
def dragging_the_issues(screen, params, account):
    yield from make_folder(screen, params)
    yield from moves.search(screen, params["title"])
    subjects = [account.mails[key].subject for key in params["ids"]]
    yield from moves.select_mails(screen, subjects)
    yield actions.drag(*screen.center(subjects[0]), *screen.center(params["name"], role="link"))


@route("file-newsletter", passes=False)
def copying_the_issues(screen, params, account):
    yield from make_folder(screen, params)
    yield from moves.search(screen, f"from:{params['title']}")
    yield from moves.select_page(screen)
    yield from moves.press(screen, "More")
    yield from moves.pick(screen, "Copy to...")
    yield from moves.pick(screen, params["name"])


@route("add-contact", passes=True)
def adding_the_sender_and_then_editing_the_card(screen, params, account, label="Mobile"):
    yield from moves.search(screen, params["person"])
    yield from moves.open_row(screen, 1)
    yield from screen.click(params["person"], role="link")
    yield from moves.pick(screen, "Add to address book")
    yield from moves.press(screen, "Contacts")
    yield from moves.search(screen, params["person"])
    yield from screen.click(params["person"], role="option")
    yield from moves.press(screen, "Edit")
    yield from screen.choose(None, "Organization", css="#contacthead select.addfieldmenu")
    yield from screen.fill("Organization", params["firm"])
    yield from screen.fill("Phone", f"+1 ({params['mobile'].replace('-', ') ', 1)}")
    yield from screen.choose("Phone Type", label)
    yield from moves.press(screen, "Save")


@route("add-contact", passes=False)
def marking_the_number_as_a_fax(screen, params, account):
    yield from adding_the_sender_and_then_editing_the_card(screen, params, account, "Home Fax")


@route("group-by-firm", passes=True)
def assigning_from_the_whole_list_after_saving_a_card_unchanged(screen, params, account):
    yield from moves.press(screen, "Contacts")
    yield from screen.click(css="#contacts-table tr:first-child")
    yield from moves.press(screen, "Edit")
    yield from moves.press(screen, "Save")
    yield from screen.click(css="#layout-sidebar .header a.sidebar-menu")
    yield from moves.pick(screen, "Add group")
    yield actions.type(f"{params['name']}\n")
    for key in params["ids"]:
        yield from screen.click(account.contacts[key].name, role="option")
        yield from moves.press(screen, "More")
        yield from moves.pick(screen, "Assign to group...")
        yield from moves.pick(screen, params["name"])


@route("edit-identity", passes=True)
def writing_the_signature_in_html(screen, params, account):
    yield from moves.press(screen, "Settings")
    yield from moves.press(screen, "Identities")
    yield from screen.click("{desk} <{address}>".format_map(params), role="option")
    yield from screen.fill("Reply-To", params["email"])
    yield from screen.fill("Signature", params["text"])
    yield from switch_to_html(screen)
    yield from moves.press(screen, "Save")


@route("set-preferences", passes=True)
def saving_every_page_of_settings_first(screen, params, account):
    yield from moves.press(screen, "Settings")
    for section in screen.find_all(role="option"):
        yield from screen.click(section.name, role="option")
        if screen.find_all("Save"):
            yield from moves.press(screen, "Save")
    yield from settings.set_preferences(screen, params["first"], params["second"])


@pytest.mark.parametrize(
    ("name", "play", "passes"),
    [
        pytest.param(*case.values, id=case.id, marks=turn.marks)
        for case, turn in zip(ROUTES, in_turn(ROUTES, len(ROUTES)), strict=True)
    ],
)
def test_a_route_is_judged_rightly(start, name, play, passes):
    user = start(name)
    episode = user.gui.episode
    user.play(play(user.screen, episode.params, episode.start))
    end = user.gui.backend.state()
    info = user.info if user.terminated else user.attempt(actions.done())
    assert info["success"] == passes, f"{info['checkpoints']} {list(diff(episode.start, end))}"
    assert end.sent or info["side_effects"] or info["progress"], "the near miss did nothing"


@pytest.mark.parametrize("wish", in_turn(settings.WISHES, 9), ids=lambda wish: wish.name)
def test_each_wish_is_stored_as_its_checkpoint_expects(start, wish):
    user = start("set-preferences")
    other = next(each for each in settings.WISHES if each.section != wish.section)
    for action in settings.set_preferences(user.screen, wish.words, other.words):
        user.do(action)
    changed = user.gui.backend.state().preferences.items() - user.gui.episode.start.preferences.items()
    assert changed == {(wish.name, wish.value), (other.name, other.value)}
