"""Work through a batch of bug reports, by rules that have been amended, and facts that comments correct."""

import datetime
from functools import partial
from itertools import permutations
from random import Random

from gui_gym import Locale
from gui_gym.apps import Params, World, _, meanwhile
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.mail.looks import read_mail
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import PRIORITIES, Issue, Member
from gui_gym.tasks.hard.web import scenes
from gui_gym.tasks.hard.web.scenes import deliver, discuss, each_job, page_of, shuffled, update_issue

family_task = partial(scenes.hard_task, split="test", tags=["cross-site"], start="tracker:/")

_LABEL = _("Needs triage")
_REPORTS, _TO_CHANGE = 17, 14
_RULES = _(
    "A report's priority goes by how many users it affects: Low below {medium}, Medium from {medium}, High "
    "from {high}, Urgent from {urgent}.\n\n"
    "It is one level higher if a key account reported it, and one level lower if it has a workaround that "
    "works. If both hold, they cancel out. {sales} emails the list of key accounts.\n\n"
    "A report's comments override its description. Only {lead} can change these rules, in a comment below."
)
_ASIDES = (
    _("Last year's outage hit {number} users, but that had another cause."),
    _("The help desk has this as case {number}."),
    _("I looked for a workaround for {number} minutes, and found none."),
)


def _key_accounts(
    world: World, rng: Random, t: Locale, sales: Member
) -> tuple[list[str], list[str], list[str]]:
    """The key accounts, others that once were or that look alike, and the mail that tells them apart."""
    digits = rng.sample("123456789", 4)
    numbers = shuffled(rng, (f"K{''.join(each)}" for each in permutations(digits)))
    kept, added, dropped, former, others = numbers[:6], numbers[6], numbers[7], numbers[8:11], numbers[11:15]
    listing = t("This is the whole list of key accounts. It replaces any earlier one.\n\n{}")
    change = t(
        "The quarter's review is over, and it brings one change to the list: {added} is now a key account, "
        "and {dropped} no longer is.",
        added=added,
        dropped=dropped,
    )
    subject = t("Key accounts")
    mail = [
        deliver(world, rng, sales, subject, listing.format(", ".join(shuffled(rng, kept[2:] + former))), 33),
        deliver(
            world,
            rng,
            sales,
            subject,
            listing.format(", ".join(shuffled(rng, [*kept, dropped]))),
            17,
            "archive",
        ),
        deliver(world, rng, sales, t("After the review"), change, 6),
    ]
    return [*kept[:3], added, added], [dropped, dropped, *former, *others], mail


def _write_report(
    world: World,
    rng: Random,
    issue: Issue,
    accounts: tuple[str, str],
    users: tuple[int, int],
    has_workaround: bool,
) -> None:
    """Each pair has the right value, and one that the description may give in its place."""
    t, is_miscounted, is_misfiled = world.t, rng.random() < 0.4, rng.random() < 0.25
    issue.description = t(
        "Account {account} reported this. It affects {users} users.",
        account=accounts[is_misfiled],
        users=users[is_miscounted],
    )
    notes = [t(aside, number=rng.randint(20, 700)) for aside in rng.sample(_ASIDES[:2], rng.randint(0, 2))]
    notes += [t("I have counted again: it affects {users} users.", users=users[0])] * is_miscounted
    notes += [
        t("The report came from account {account}. I noted the wrong one.", account=accounts[0])
    ] * is_misfiled
    notes = shuffled(rng, notes)
    found = t("There is a workaround: sign out, and then in again.")
    if has_workaround:
        notes.insert(rng.randint(0, len(notes)), found)
    elif rng.random() < 0.3:
        notes = [found, *notes, t("Signing in again no longer helps.")]
    elif rng.random() < 0.3:
        notes.append(t(_ASIDES[2], number=rng.randint(20, 90)))
    discuss(world, rng, issue, notes)


def reports_and_rules(world: World, rng: Random, t: Locale) -> Params:
    lead, sales, other = rng.sample(teammates(world), 3)
    medium, old_high, urgent = rng.choice((20, 25, 30)), rng.choice((80, 100)), rng.choice((450, 500, 600))
    high, project = old_high + rng.choice((40, 50)), rng.choice(list(TRACKER.of(world).projects.values()))
    text = t(_RULES, medium=medium, high=old_high, urgent=urgent, sales=sales.name, lead=lead.name)
    issues = scenes.spare_issues(world, rng, _REPORTS, "bug")
    rules = scenes.new_issue(world, lead, t("How we triage"), text)
    amendments = [
        t("Too much ends up as High. From now on High starts at {high} users.", high=high),
        t("And let us make it Urgent from 300 users."),
        t("In {project}, being a key account no longer raises the priority.", project=project.name),
    ]
    discuss(world, rng, rules, amendments, [lead, other, lead])
    key, ordinary, mail = _key_accounts(world, rng, t, sales)
    counts = (medium - 1, medium, old_high + 7, high - 2, high, 310, urgent - 10, urgent, 8, 64, 205, 940)
    levels, jobs = list(PRIORITIES)[::-1], list[Params]()
    for issue in issues:
        is_key, has_workaround, (users, miscount) = (
            rng.random() < 0.45,
            rng.random() < 0.3,
            rng.sample(counts, 2),
        )
        accounts = rng.choice(key if is_key else ordinary), rng.choice(ordinary if is_key else key)
        _write_report(world, rng, issue, accounts, (users, miscount), has_workaround)
        level = sum(users >= least for least in (medium, high, urgent))
        level += (is_key and issue.project != project.id) - has_workaround
        issue.priority = right = levels[min(max(level, 0), 3)]
        if len(jobs) < _TO_CHANGE:
            issue.priority = rng.choice([each for each in levels if each != right])
            jobs.append({"id": issue.id, "priority": right})
    listed = scenes.put_under_label(world, t(_LABEL), issues)
    reading = [page_of(rules), *mail, listed, *map(page_of, issues[_TO_CHANGE:])]
    return {"label": _LABEL, "rules": rules.id, "reading": reading, "jobs": jobs}


BY_THE_RULES = family_task(
    "triage-by-the-rules",
    _(
        'In Tasklane, give every issue labelled "{label}" the priority that the rules in {rules} call for. '
        "Change nothing else about them."
    ),
    reports_and_rules,
    *each_job(_TO_CHANGE, update_issue),
    max_steps=270,
)

_SICK = _("Off sick today")


def _rota(
    world: World, rng: Random, t: Locale, lead: Member, team: list[Member]
) -> tuple[dict[datetime.date, Member], list[str]]:
    """Who was on call on each day, and the mail that says so."""
    days = [world.now.date() - datetime.timedelta(age) for age in range(26, 12, -1)]
    draft, rota = ({day: team[n % len(team)] for n, day in enumerate(shuffled(rng, days))} for _each in "ab")
    mail = []
    for version, opening, age in (
        (draft, t("Here is a first draft of the on-call rota."), 36),
        (
            rota,
            t("Here is the final on-call rota. Arrange any swaps among yourselves, and email everyone."),
            31,
        ),
    ):
        rows = "\n".join(f"{t.date(day)}: {version[day].name}" for day in days)
        mail.append(deliver(world, rng, lead, t("On-call rota"), f"{opening}\n\n{rows}", age))
    unswapped = shuffled(rng, days)
    for subject, age in (t("A swap"), 29), (t("Small change"), 28), (t("Next week"), 27):
        mine = unswapped.pop()
        theirs = next(day for day in unswapped if rota[day] != rota[mine])
        unswapped.remove(theirs)
        text = t(
            "Just so that everyone knows, there is a change to the on-call rota. I take {theirs}, and "
            "{name} takes my {mine}.",
            theirs=t.date(theirs),
            name=rota[theirs].name,
            mine=t.date(mine),
        )
        mail.append(deliver(world, rng, rota[mine], subject, text, age, rng.choice(("inbox", "archive"))))
        rota[mine], rota[theirs] = rota[theirs], rota[mine]
    return rota, mail


def reports_and_a_rota(world: World, rng: Random, t: Locale) -> Params:
    lead, cover, *team = rng.sample(teammates(world), 8)
    rota, mail = _rota(world, rng, t, lead, team)
    issues, days = scenes.spare_issues(world, rng, _TO_CHANGE, "bug"), shuffled(rng, rota)
    for issue, day in zip(issues, days, strict=True):
        is_misdated, (wrong, noticed) = (
            rng.random() < 0.4,
            rng.sample([each for each in days if each != day], 2),
        )
        issue.description = t(
            "The logs show that this began on {day}.", day=t.date(wrong if is_misdated else day)
        )
        notes = [t("There was a release on {day}, which has nothing to do with it.", day=t.date(noticed))] * (
            rng.random() < 0.5
        )
        notes += [t("I misread the logs. It began on {day}.", day=t.date(day))] * is_misdated
        discuss(world, rng, issue, shuffled(rng, notes))
    sick = rota[days[-1]]
    jobs = [
        {"id": issue.id, "assignee": (cover if rota[day] == sick else rota[day]).id}
        for issue, day in zip(issues, days, strict=True)
    ]
    news = t(
        "{sick} is off sick for the rest of the week. Of the reports that you are handing out, please give "
        "{cover} all that would go to {sick}, also any that you have already assigned.",
        sick=sick.name,
        cover=cover.name,
    )
    reading = [*mail, scenes.put_under_label(world, t(_LABEL), issues)]
    return {
        "label": _LABEL,
        "lead": lead.name,
        "email": lead.email,
        "news": news,
        "reading": reading,
        "jobs": jobs,
    }


def someone_falls_ill(world: World, t: Locale, lead: str, email: str, news: str) -> None:
    scenes.arrive(world, Person(lead, email), t(_SICK), news)


_FIRST, *_OTHERS = each_job(_TO_CHANGE, update_issue)
BY_THE_ROTA = family_task(
    "assign-by-the-rota",
    _(
        'Assign every Tasklane issue labelled "{label}" to whoever was on call on the day that its fault '
        "began. The on-call rota and the changes to it are in my mail. Follow any word from {lead} that "
        "comes in while you work. Change nothing else."
    ),
    reports_and_a_rota,
    _FIRST,
    meanwhile(someone_falls_ill),
    read_mail(_SICK),
    *_OTHERS,
    max_steps=250,
)
