"""Moving mail, by hand and with a filter."""

import re
from random import Random

from gui_gym import Checkpoint, Evidence, Locale, Screen, actions
from gui_gym.apps import Moves, added, same_text
from gui_gym.apps.people import colleagues, me
from gui_gym.envs.desktop.files.home import Home
from gui_gym.tasks.real_apps.desktop_kit import THUNDERBIRD, Params, task
from gui_gym.tasks.real_apps.thunderbird import moves
from gui_gym.tasks.real_apps.thunderbird.post import PROJECTS, mailbox_of, post, sender

_MAILS_EACH = 3


def a_sender(state: Home, rng: Random, t: Locale) -> Params:
    person, mails = rng.choice(colleagues(t)[:4]), mailbox_of(state).mails
    keys = [key for key, mail in mails.items() if (mail.sender, mail.folder) == (sender(person), "Inbox")]
    tag = rng.choice(("Important", "Later"))
    return {
        "name": person.name,
        "address": person.email,
        "keys": keys,
        "project": rng.choice(PROJECTS),
        "tag": tag,
    }


def is_filed(index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        mail = mailbox_of(e.state).mails.get(e.params["keys"][index])
        return mail is not None and mail.folder == f"Projects/{e.params['project']}"

    return Checkpoint(check, name=f"mail_{index + 1}_is_filed")


def is_tagged(index: int) -> Checkpoint:
    def check(e: Evidence) -> bool:
        before, now = (mailbox_of(home).mails.get(e.params["keys"][index]) for home in (e.start, e.state))
        return bool(before and now and set(now.tags) == {*before.tags, e.params["tag"]})

    return Checkpoint(check, name=f"mail_{index + 1}_is_tagged")


def file_mail(screen: Screen, address: str, project: str, tag: str) -> Moves:
    yield from moves.narrow_to(address)
    row = screen.find_all(role="listitem")[0].center
    yield actions.click(*row)
    yield actions.key("ctrl+a")
    yield actions.key("1" if tag == "Important" else "5")
    yield actions.right_click(*row)
    yield from screen.click("Move To", role="menu")
    yield from moves.pick_project(screen, project)
    yield actions.done()


def a_rule(rng: Random) -> Params:
    project = rng.choice(PROJECTS)
    word = f"{project[:3].upper()}-{rng.randint(10, 99)}"
    return {
        "name": f"{project} {rng.choice(('mail', 'tickets', 'updates'))}",
        "word": word,
        "project": project,
    }


def filter_is_made(e: Evidence) -> bool:
    condition = rf"(?:AND|OR) \(subject,contains,{re.escape(e.params['word'])}\)"
    return any(
        same_text(rule.name, e.params["name"])
        and re.fullmatch(condition, rule.conditions, re.IGNORECASE)
        and rule.actions == (f"Move to folder: Projects/{e.params['project']}",)
        and rule.is_enabled
        and rule.occasions == ("new mail",)
        for rule in added(mailbox_of(e.start).filters, mailbox_of(e.state).filters)
    )


def make_filter(screen: Screen, t: Locale, name: str, word: str, project: str) -> Moves:
    yield from moves.open_folder(screen, me(t).email)
    yield from screen.click("Manage message filters", role="button")
    yield from screen.click("New", role="button")
    yield actions.type(name)
    yield actions.click(*screen.find_all(role="textbox")[1].center)
    yield actions.type(word)
    yield actions.click(*screen.find_all(role="combobox")[-1].center)
    yield from moves.pick_project(screen, project)
    yield from screen.click("OK", role="button")
    yield actions.done()


TASKS = [
    task(
        "thunderbird/file-mail",
        'Add the tag "{tag}" to every mail from {name} that is in the Inbox, and move those mails to the '
        "folder Projects/{project}.",
        files=[post],
        needs=[THUNDERBIRD],
        start="thunderbird",
        params=a_sender,
        checkpoints=[check(index) for check in (is_tagged, is_filed) for index in range(_MAILS_EACH)],
        oracle=file_mail,
        max_steps=35,
        tags=["medium"],
        split="train",
    ),
    task(
        "thunderbird/add-filter",
        'In Thunderbird, make a filter named "{name}" that moves new mail whose subject contains "{word}" to '
        "the folder Projects/{project}.",
        files=[post],
        needs=[THUNDERBIRD],
        start="thunderbird",
        params=a_rule,
        checkpoints=[filter_is_made],
        oracle=make_filter,
        max_steps=28,
        tags=["medium"],
        split="train",
    ),
]
