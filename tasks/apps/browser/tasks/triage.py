"""A hard task: rules in two mails, and the facts for them in the descriptions and comments of 14 issues."""

import datetime
from collections.abc import Callable
from random import Random
from typing import Any

from gui_gym import Locale
from gui_gym.apps import Params, Step, World, _, look, step, task
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.browser.skills import tracker
from gui_gym.tasks.apps.browser.steps import add_issue, new_keys, open_issue
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import Label, Priority

Case = dict[str, Any]

LEVELS: tuple[Priority, ...] = ("low", "medium", "high", "urgent")
_LABEL, _SUBJECT = _("Intake"), _("Triage rules")
_RULES = _(
    "How we set the priority of a customer's report:\n\n"
    "1. Go by the latest count of affected users in the issue or its comments. Under {few}: Low. "
    "From {few}: Medium. From {many}: High.\n\n"
    "2. A key account goes one level up, so High becomes Urgent. The key accounts are {accounts}.\n\n"
    "3. If the customer has confirmed that a workaround works, and has not taken that back, the report is "
    "Low whatever the count. Key accounts are exempt from this rule."
)
_AMENDMENT = _(
    "Two changes, which hold for all that is waiting. High now starts at {many} users. "
    "And {dropped} is no longer a key account, while {added} has become one."
)
_SYMPTOMS = _(
    "Export stops halfway|Invoices open blank|Sign-in loops|Labels print twice|Totals are rounded|"
    "Photos do not upload|Search misses new items|Reminders come late|Map shows old stops|Refunds hang|"
    "Filters are forgotten|Dates are a day off|Receipts lack the tax|Lists jump to the top"
)
_COMMENTS = {
    "offered": _("I sent them a workaround. No answer yet."),
    "confirmed": _("The customer confirms that the workaround works."),
    "withdrawn": _("The customer called again: the workaround fails after all."),
    "chatter": _("I can reproduce this on the test system."),
}
# The account of each report, the band of its latest count, and its comments. "between" was High at first.
_CASES = (
    ("key", "many", ("chatter",)),
    ("key", "some", ("offered", "confirmed")),
    ("key", "few", ("recount",)),
    ("added", "between", ()),
    ("added", "many", ("confirmed", "recount")),
    ("dropped", "many", ("chatter",)),
    ("dropped", "some", ("offered", "confirmed")),
    ("alike", "many", ("offered",)),
    ("alike", "some", ("recount", "chatter")),
    ("alike", "between", ("chatter",)),
    ("other", "many", ("confirmed", "chatter", "withdrawn")),
    ("other", "many", ("recount", "confirmed")),
    ("other", "few", ("chatter", "recount")),
    ("other", "some", ("confirmed", "withdrawn", "recount")),
)


def reports(state: World, rng: Random, t: Locale) -> Params:
    few, was_many, many = rng.choice((15, 20, 25)), rng.choice((80, 100)), rng.choice((130, 150, 160))
    bands = {
        "few": (2, few - 1),
        "some": (few, was_many - 1),
        "between": (was_many, many - 1),
        "many": (many, 400),
    }
    # With its last two digits swapped, each is an account that no rule names.
    stems = rng.sample(range(20, 99), 9)
    numbers = [f"K-{stem}{rng.randint(1, 4)}{rng.randint(5, 9)}" for stem in stems]
    alike = [number[:-2] + number[:-3:-1] for number in numbers[:5]]
    accounts = {
        "key": numbers[:3],
        "added": numbers[3:4],
        "dropped": numbers[4:5],
        "other": numbers[5:],
        "alike": alike,
    }
    titles, cases = rng.sample(t(_SYMPTOMS).split("|"), len(_CASES)), []
    for key, title, (whose, band, comments) in zip(
        new_keys(state, rng, len(_CASES)), titles, _CASES, strict=True
    ):
        is_key, is_worked_around = (
            whose in ("key", "added"),
            "confirmed" in comments and "withdrawn" not in comments,
        )
        level = 0 if is_worked_around and not is_key else {"few": 0, "many": 2}.get(band, 1) + is_key
        users = rng.randint(*bands[band])
        first = (
            rng.randint(*bands["some" if band in ("few", "many") else "many"])
            if "recount" in comments
            else users
        )
        facts = {
            "account": rng.choice(accounts[whose]),
            "first": first,
            "users": users,
            "comments": list(comments),
        }
        guess = rng.choice([each for each in LEVELS if each != LEVELS[level]])
        cases.append({"id": key, "title": title, **facts, "guess": guess, "priority": LEVELS[level]})
    lead = rng.choice(teammates(state)[:10])
    listed = t(", ").join(sorted([*accounts["key"], *accounts["dropped"]]))
    return {
        "cases": sorted(cases, key=lambda case: case["id"]),
        "lead": lead.name,
        "email": lead.email,
        "rules": t(_RULES, few=few, many=was_many, accounts=listed),
        "amendment": t(_AMENDMENT, many=many, dropped=numbers[4], added=numbers[3]),
    }


def _comments(t: Locale, case: Case) -> list[str]:
    recount = t("New count from the customer: {count} users are affected.", count=case["users"])
    return [recount if kind == "recount" else t(_COMMENTS[kind]) for kind in case["comments"]]


def file_the_reports(
    state: World, rng: Random, t: Locale, cases: list[Case], lead: str, email: str, rules: str, amendment: str
) -> None:
    TRACKER.of(state).labels["intake"] = Label("intake", t(_LABEL))
    team = [member.id for member in teammates(state)]
    for case in cases:
        issue = add_issue(state, case["id"], case["title"], rng.choice(team))
        issue.labels, issue.priority = ["intake"], case["guess"]
        issue.description = t(
            "Reported by the account {account}. {count} users are affected.",
            account=case["account"],
            count=case["first"],
        )
        for number, text in enumerate(_comments(t, case)):
            issue.add_comment(
                text, rng.choice(team), state.now - datetime.timedelta(4 - number, rng.randrange(9000))
            )
    for subject, body, days in (
        (t(_SUBJECT), rules, 9),
        (t("Re: {subject}", subject=t(_SUBJECT)), amendment, 2),
    ):
        MAIL.of(state).receive(
            Person(lead, email), subject, body, state.now - datetime.timedelta(days)
        ).read = True


def _reading(body: str) -> Step:
    def place(world: World, **params: Any) -> str:
        mails = MAIL.of(world).messages.values()
        return f"browser:/web/mail/message/{next(mail.id for mail in mails if mail.body == params[body])}"

    return look(place, about=_SUBJECT)


def _triaging(number: int) -> Callable[..., list[Step]]:
    def steps(t: Locale, cases: list[Case]) -> list[Step]:
        case = cases[number]
        setting = tracker("set-priority")(issue=case["id"], priority=case["priority"])
        return [open_issue(case["id"], *_comments(t, case)[-1:]), setting]

    return steps


TRIAGE = task(
    "android/browser/triage-reports",
    _(
        'Open Tasklane in Kestrel, and give each issue with the label "Intake" its right priority. {lead} '
        'mailed me the rules under the subject "Triage rules", and may have changed them since. Change '
        "nothing else."
    ),
    params=reports,
    setup=file_the_reports,
    steps=[
        _reading("rules"),
        _reading("amendment"),
        look("browser:/web/tracker/issues?label=intake", "{cases[0][title]}", "{cases[13][title]}"),
        *(step(_triaging(number), name=f"report_{number + 1}") for number in range(len(_CASES))),
    ],
    max_steps=310,
    difficulties=["hard"],
    tags=["hard", "cross-app"],
    split="train",
)
