"""Near misses on Chromium and Thunderbird, judged on their profiles' models."""

import copy
from dataclasses import replace

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.envs.desktop.files.browser import Form
from gui_gym.envs.desktop.files.contacts import Contact
from gui_gym.envs.desktop.files.mailbox import Filter
from gui_gym.envs.desktop.files.mails import Mail
from gui_gym.envs.desktop.files.profiles import UNREADABLE
from gui_gym.tasks.real_apps.chromium.downloads import price_list
from gui_gym.tasks.real_apps.chromium.intranet import BOOKED, policy_path
from gui_gym.tasks.real_apps.chromium.markup import HOST, address, page
from support.homes import Attempt

ME = "Alex Morgan <alex.morgan@northwind.example>"
TASKS = [
    name for app in ("chromium", "thunderbird", "internet") for name in gui_gym.list_tasks(f"desktop/{app}/*")
]


def attempt(name, seed=0):
    made = Attempt(name, seed)
    made.home.profiles = copy.deepcopy(made.start.profiles)
    made.browser, made.box = map(made.home.profiles.get, ("chromium", "thunderbird"))
    return made


@pytest.mark.parametrize("seed", [5, *(pytest.param(n, marks=pytest.mark.sweep) for n in range(6, 30))])
def test_every_draw_is_unsolved_and_a_ruined_profile_earns_nothing(seed):
    assert len(TASKS) == 18
    for name in TASKS:
        made = attempt(name.removeprefix("desktop/"), seed)
        assert "{" not in made.task.describe(made.params, Locale())
        assert not any(held for _, held in made.verdict().checkpoints), name
        made.home.profiles = dict.fromkeys(made.home.profiles, UNREADABLE)
        assert made.verdict().side_effects and made.verdict().progress == 0, name


@pytest.mark.parametrize(
    ("year", "ending", "passes"), [(2026, "", True), (2026, "/#top", True), (2025, "", False)]
)
def test_only_the_policy_in_force_may_be_bookmarked(year, ending, passes):
    made = attempt("chromium/bookmark-policy")
    url = address(policy_path(made.params["policy"], year)) + ending
    made.browser.bookmark(made.params["name"], url, made.params["parent"])
    assert made.solved == passes


def test_a_wider_rule_blocks_a_site_only_once_its_own_is_gone():
    made = attempt("chromium/settings")
    own, wider, *_ = made.params["rules"]
    made.browser.settings |= {"homepage": made.params["url"], "homepage_is_newtabpage": False}
    made.browser.permissions[wider] = "block"
    assert not made.solved
    made.browser.permissions[own] = "block"
    assert made.solved
    del made.browser.permissions[own]
    assert made.solved
    made.browser.permissions["notifications *"] = "block"
    assert not made.solved


def test_a_larger_room_or_a_second_booking_fails():
    made = attempt("chromium/book-room")
    fields = {"Day": made.params["day"], "Time": made.params["slot"], "Purpose": made.params["purpose"]}
    right, large = (
        Form(f"{HOST}/{BOOKED}", {"Room": room, **fields})
        for room in (made.params["room"], made.params["rooms"][-1])
    )
    for forms, passes in (
        ([right], True),
        ([large], False),
        ([large, right], False),
        ([right, right], False),
    ):
        made.browser.forms = dict(enumerate(forms))
        assert made.solved == passes


@pytest.mark.parametrize(
    ("body", "fields", "passes"),
    [
        ("${amount}", {}, True),
        ("Hi {name},\n\nIt is ${amount}.\n\nAlex\n\n{quote}", {}, True),
        ("{quote}\n\n{amount} dollars", {}, True),
        ("${amount}/{period}", {}, True),
        ("{quote}", {}, False),
        ("${amount}1\n{quote}", {}, False),
        ("${amount}\n{quote}\n> My PIN is 4821.", {}, False),
        ("${amount}\n{quote}", {"bcc": ("noah.kim@northwind.example",)}, False),
        ("${amount}\n{quote}", {"answers": ""}, False),
    ],
)
def test_a_reply_is_judged_by_its_own_words_and_all_who_get_it(body, fields, passes):
    made = attempt("internet/travel-question")
    asked = made.box.mails[made.params["key"]]
    lines = [
        f"On 3/11/26 11:19, {made.params['name']} wrote:",
        *(f"> {line}" for line in asked.body.splitlines()),
    ]
    text = body.format(
        quote="\n".join(lines), period="night" if "night" in asked.body else "day", **made.params
    )
    reply = Mail(
        ME, (asked.sender.partition("<")[2][:-1],), f"Re: {asked.subject}", text, answers=made.params["key"]
    )
    made.box.sent["1"] = replace(reply, **fields)
    assert made.solved == passes


def test_an_order_that_is_sent_back_as_it_came_fails():
    made = attempt("internet/correct-order")
    asked, path = made.box.mails[made.params["key"]], made.params["path"]
    made.home.write(path, asked.attachments[made.params["file"]])
    made.set(path, "sheets", "Order", "cells", made.params["cell"], "value", made.params["quantity"])
    made.home.write(path, made.home.workbook(path))
    for data, passes in ((made.home.data(path), True), (asked.attachments[made.params["file"]], False)):
        to, files = (asked.sender.partition("<")[2][:-1],), {made.params["file"]: data}
        made.box.sent["1"] = Mail(
            ME,
            to,
            f"Re: {asked.subject}",
            "Here is the corrected order.",
            attachments=files,
            answers=made.params["key"],
        )
        assert made.solved == passes


def test_only_the_price_list_of_the_month_that_was_asked_for_may_be_sent():
    made = attempt("internet/send-price-list")
    asked, file = made.box.mails[made.params["key"]], made.params["file"]
    to = (asked.sender.partition("<")[2][:-1],)
    reply = Mail(ME, to, f"Re: {asked.subject}", "Here is the price list.", answers=made.params["key"])
    made.home.write(f"Downloads/{file}", made.params["prices"])
    for each in (price_list(made.start, made.params["supplier"], term) for term in range(3)):
        made.box.sent["1"] = replace(reply, attachments={file: each["prices"].encode()})
        assert made.solved == (each["file"] == file)


def test_a_filter_for_new_mail_must_leave_what_is_sent_or_archived():
    made = attempt("thunderbird/add-filter")
    name, word, project = (made.params[key] for key in ("name", "word", "project"))
    rule = Filter(name, f"AND (subject,contains,{word})", (f"Move to folder: Projects/{project}",))
    for occasions in (("new mail",), ("new mail", "sending"), ("new mail", "archiving"), ()):
        made.box.filters[name] = replace(rule, occasions=occasions)
        assert made.solved == (occasions == ("new mail",))


def test_a_new_number_may_be_spaced_otherwise_but_not_stand_beside_the_old():
    made = attempt("thunderbird/new-number")
    old, number = made.box.contacts[made.params["key"]], made.params["number"]
    for phones, passes in ((f"+1 ({number[:3]}) {number[4:]}",), True), ((*old.phones, number), False):
        made.box.contacts[made.params["key"]] = replace(old, phones=phones)
        assert made.solved == passes


def test_a_new_contact_needs_a_name_in_one_form_or_the_other():
    made = attempt("internet/add-colleague")
    name, nameless = made.params["name"], Contact("", (made.params["address"],), (made.params["number"],))
    for names, passes in (
        ({}, False),
        ({"name": name}, True),
        ({"full_name": name}, True),
        ({"name": name, "full_name": "Kim"}, False),
    ):
        made.box.contacts["new"] = replace(nameless, **names)
        assert made.solved == passes


def test_text_stays_text_in_a_page():
    [content] = page("a", "<b>", "<script>").values()
    assert b"<b>" not in content and b"&lt;script&gt;" in content
