"""A fact that one device has, and that only another can act on."""

import datetime
from random import Random

from gui_gym import Evidence, Locale, actions
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import colleagues
from gui_gym.apps.writing import tells
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.contacts import skills as contacts
from gui_gym.tasks.apps.contacts.evidence import new_contact
from gui_gym.tasks.apps.contacts.numbers import fictional_numbers
from gui_gym.tasks.apps.messages.evidence import new_message
from gui_gym.tasks.apps.messages.skills import TEXT_CONTACT
from gui_gym.tasks.apps.tracker import picks
from gui_gym.tasks.apps.tracker.evidence import new_comment, spellings, the_issue
from gui_gym.tasks.apps.tracker.skills import issues
from gui_gym.tasks.apps.tracker.steps import OPEN_CARD
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import EDITOR, FILES, TERMINAL, documents
from gui_gym.tasks.desktop.servers import SERVICES, logs
from gui_gym.tasks.multi.authoring import Params, multi_task

_NEWCOMERS = (
    _("Ines Duarte"),
    _("Felix Brandt"),
    _("Nadia Rahman"),
    _("Owen Price"),
)


def an_issue(state: World, rng: Random, t: Locale) -> Params:
    return {**picks.named(state, picks.with_a_namesake(state, rng)), "person": rng.choice(colleagues(t)).name}


def id_is_texted(e: Evidence) -> bool:
    message, words = new_message(e, e.params["person"]), "ticket task 工单 任务 问题 中的 上的"
    return message is not None and tells(e, message.body, spellings(e.params["id"]), words=words)


def text_the_id(screen: MultiScreen) -> Moves:
    yield from screen.on_browser(*OPEN_CARD)
    yield from screen.on_phone(TEXT_CONTACT(contact="{person}", body="{id}"))
    yield actions.done()


ISSUE_ID = multi_task(
    "relay/issue-id",
    _(
        'Look up the id of the issue "{title}" in the project {project} on the Tasklane site, and text it to '
        "{person} from my phone, and nothing else."
    ),
    params=an_issue,
    checkpoints=[id_is_texted],
    oracle=text_the_id,
    start="browser",
    max_steps=28,
    tags=["medium"],
)


def a_new_deadline(state: World, rng: Random, t: Locale) -> Params:
    drawn = an_issue(state, rng, t)
    first, due = picks.workdays(state, rng, 2, but=state.tracker.issues[drawn["id"]].due)
    return {**drawn, "first": first, "due": due}


def ask_in_chat(
    state: World, t: Locale, person: str, id: str, first: datetime.date, due: datetime.date
) -> None:
    lines = (
        t("Could you move the due date of {id} to {day}?", id=id, day=t.date(first)),
        t("Sorry, make that {day}.", day=t.date(due)),
    )
    state.chat.receive(person, [(person, line) for line in lines], state.now)


def due_date_is_set(e: Evidence) -> bool:
    return bool(the_issue(e).due == e.params["due"])


def set_due_date(screen: MultiScreen) -> Moves:
    yield from screen.on_phone(read_chat("{person}"))
    yield from screen.on_browser(issues.SET_DUE(issue="{id}"))
    yield actions.done()


DUE_DATE = multi_task(
    "relay/due-date",
    _(
        "{person} has asked me for a change to an issue, in Pipit Chat on my phone. Make it on the "
        "Tasklane site."
    ),
    params=a_new_deadline,
    setup=ask_in_chat,
    checkpoints=[due_date_is_set],
    oracle=set_due_date,
    max_steps=28,
    tags=["medium"],
)


def a_newcomer(rng: Random, t: Locale) -> Params:
    people, numbers = [t(each) for each in rng.sample(_NEWCOMERS, 3)], fictional_numbers(rng, t, (720,), 6)
    rows = [(name, *numbers[2 * index : 2 * index + 2]) for index, name in enumerate(people)]
    name, _desk, mobile = rng.choice(rows)
    return {
        "path": f"{documents(t)}/{t('New hires')}.txt",
        "rows": rows,
        "name": name,
        "mobile": mobile,
    }


def list_newcomers(state: World, t: Locale, path: str, rows: list[tuple[str, ...]]) -> None:
    entry = t("{}\n  Desk: {}\n  Mobile: {}\n")
    state.desktop.write(path, "".join(entry.format(*row) for row in rows))


def contact_is_saved(e: Evidence) -> bool:
    return new_contact(e, e.params["name"], e.params["mobile"]) is not None


def save_contact(screen: MultiScreen, path: str) -> Moves:
    yield from desktop.open_file(screen.desktop, path)
    yield from screen.on_phone(contacts.ADD(name="{name}", mobile="{mobile}"))
    yield actions.done()


NEW_HIRE = multi_task(
    "relay/new-hire",
    _("Add {name} to my phone's contacts, with only the mobile number from {path} on the desktop."),
    needs=[FILES, EDITOR],
    params=a_newcomer,
    setup=list_newcomers,
    checkpoints=[contact_is_saved],
    oracle=save_contact,
    start="desktop",
    max_steps=26,
    tags=["medium"],
)


def a_log(state: World, rng: Random, t: Locale) -> Params:
    path = f"logs/{rng.choice(SERVICES)}.log"
    count = sum(line.split()[2] == "ERROR" for line in state.desktop.text(path).texts)
    return {"id": an_issue(state, rng, t)["id"], "path": path, "count": count}


# Alone, "error" would call the count wrong, so it passes only in these phrases.
_LOG_WORDS = (
    '"level ERROR" error lines, error level, error-level, error entries, error count, log found contains '
    "file ERROR 日志, ERROR 行, ERROR 行数, ERROR 数量, ERROR 级别日志, 错误日志 行数 数量 条 行 中 里 文件"
)


def count_is_posted(e: Evidence) -> bool:
    comment = new_comment(e)
    return comment is not None and tells(e, comment.text, e.params["count"], words=_LOG_WORDS)


def post_the_count(screen: MultiScreen, path: str, count: int) -> Moves:
    yield actions.open("terminal")
    yield desktop.run("grep", "-c", "ERROR", path)
    yield from screen.on_browser(issues.COMMENT(issue="{id}", text=str(count)))
    yield actions.done()


ERROR_COUNT = multi_task(
    "relay/error-count",
    _(
        "Count the lines of level ERROR in {path} on the desktop, and post the number as a comment on {id} "
        "on the Tasklane site, and nothing else."
    ),
    files=[logs],
    needs=[TERMINAL],
    params=a_log,
    checkpoints=[count_is_posted],
    oracle=post_the_count,
    start="desktop",
    max_steps=28,
    tags=["medium"],
    split="test",
)

TASKS = [ISSUE_ID, DUE_DATE, NEW_HIRE, ERROR_COUNT]
