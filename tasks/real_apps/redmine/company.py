"""The people, and the projects with their members, versions, news and wikis."""

import datetime
import hashlib
from dataclasses import dataclass

from gui_gym import Locale
from gui_gym.apps import people
from gui_gym.tasks.real_apps.redmine import texts
from gui_gym.tasks.real_apps.redmine.state import ME, TODAY
from gui_gym.tasks.real_apps.redmine.writer import Writer

LOGIN, PASSWORD = "alex.morgan", "harbour-lamp-58"
ROTA = "On-call_rota"

_FOUNDED = datetime.datetime(2025, 6, 2, 10)
_MODULES = ("issue_tracking", "time_tracking", "news", "wiki", "calendar", "gantt")
_PREFERENCES = "---\n:no_self_notified: '1'\n:auto_watch_on: []\n"


@dataclass(frozen=True)
class Project:
    """`team` has the developers and the manager. `versions` has the last, current, next and later one."""

    id: int
    name: str
    team: list[int]
    reporters: list[int]
    categories: dict[str, int]
    versions: list[int]
    released_on: datetime.date


def add_people(out: Writer) -> dict[int, str]:
    """Returns the colleagues' names. Only the manager has a password."""
    colleagues = people.colleagues(Locale())
    out.rng.shuffle(colleagues)
    for key, person in enumerate([people.me(Locale()), *colleagues], ME):
        first, last = person.name.split()
        dates = {"created_on": _FOUNDED, "updated_on": _FOUNDED}
        out.add(
            "users",
            id=key,
            type="User",
            login=person.email.partition("@")[0],
            firstname=first,
            lastname=last,
            language="en",
            mail_notification="only_my_events",
            salt=LOGIN,
            hashed_password=_sha1(LOGIN + _sha1(PASSWORD)) if key == ME else "",
            last_login_on=out.moment(-9, -1),
            **dates,
        )
        out.add("email_addresses", user_id=key, address=person.email, is_default=True, **dates)
        out.add("user_preferences", user_id=key, others=_PREFERENCES)
    return {key: person.name for key, person in enumerate(colleagues, ME + 1)}


def add_projects(out: Writer, names: dict[int, str]) -> list[Project]:
    chosen = out.rng.sample(list(texts.PROJECTS), 4)
    return [_add_project(out, name, sorted(chosen).index(name), names) for name in chosen]


def _add_project(out: Writer, name: str, place: int, names: dict[int, str]) -> Project:
    key = out.add(
        "projects",
        name=name,
        identifier=name.lower().replace(" ", "-"),
        description=texts.PROJECTS[name],
        is_public=False,
        lft=2 * place + 1,
        rgt=2 * place + 2,
        created_on=_FOUNDED,
        updated_on=_FOUNDED,
    )
    for module in _MODULES:
        out.add("enabled_modules", project_id=key, name=module)
    out.db.execute("INSERT INTO projects_trackers (project_id, tracker_id) SELECT ?, id FROM trackers", [key])
    staff = out.rng.sample(list(names), 7)
    developers, reporters = staff[:5], staff[5:]
    for role, users in {"Manager": [ME], "Developer": developers, "Reporter": reporters}.items():
        for user in users:
            member = out.add("members", user_id=user, project_id=key, created_on=_FOUNDED)
            out.add("member_roles", member_id=member, role_id=out.id_of("roles", role))
    areas = sorted({topic["category"] for topic in texts.topics(name)})
    categories = {area: out.add("issue_categories", project_id=key, name=area) for area in areas}
    released_on = out.workday(-35, -22)
    versions = _add_versions(out, key, released_on)
    for title, text in out.rng.sample(texts.NEWS, 2):
        at = out.moment(-40, -2)
        out.add("news", project_id=key, title=title, description=text, author_id=ME, created_on=at)
    _add_wiki(out, key, name, {user: names[user] for user in developers})
    return Project(key, name, [*developers, ME], reporters, categories, versions, released_on)


def _add_versions(out: Writer, project: int, released_on: datetime.date) -> list[int]:
    major, minor = out.rng.randint(1, 4), out.rng.randint(0, 6)
    plan = {
        f"{major}.{minor}": released_on,
        f"{major}.{minor + 1}": out.workday(1, 12),
        f"{major}.{minor + 2}": out.workday(30, 55),
        f"{major + 1}.0": out.workday(70, 110),
        f"{major}.{minor + 1}.1": out.workday(15, 27),
    }
    return [
        out.add(
            "versions",
            project_id=project,
            name=name,
            description=out.rng.choice(texts.RELEASES),
            effective_date=day,
            status="closed" if day < TODAY else "open",
            created_on=_FOUNDED,
            updated_on=_FOUNDED,
        )
        for name, day in plan.items()
    ][:4]


def _add_wiki(out: Writer, project: int, name: str, developers: dict[int, str]) -> None:
    def rota(title: str, first_monday: datetime.date) -> str:
        weeks = [first_monday + datetime.timedelta(weeks=count) for count in range(7)]
        pairs = [out.rng.sample(list(developers.values()), 2) for _ in weeks]
        lines = [f"| {week:%b} {week.day} | {a} | {b} |" for week, (a, b) in zip(weeks, pairs, strict=True)]
        head = [
            f"h1. {title}",
            "",
            "Hand over on Monday at 10:00.",
            "",
            "|_. Week of |_. On call |_. Backup |",
        ]
        return "\n".join([*head, *lines])

    links = "* [[On-call rota]]\n* [[On-call rota 2025]]\n* [[Release checklist]]"
    pages = {
        "Wiki": f"h1. {name}\n\n{texts.PROJECTS[name]}\n\n{links}",
        ROTA: rota("On-call rota", TODAY - datetime.timedelta(TODAY.weekday())),
        f"{ROTA}_2025": rota("On-call rota 2025", datetime.date(2025, 11, 10)),
        "Release_checklist": "h1. Release checklist\n\n" + "\n".join(f"# {step}" for step in texts.CHECKLIST),
    }
    wiki = out.add("wikis", project_id=project, start_page="Wiki")
    for title, text in pages.items():
        at = out.moment(-130, -125) if "2025" in title else out.moment(-30, -8)
        page = out.add("wiki_pages", wiki_id=wiki, title=title, created_on=at)
        edit = {
            "page_id": page,
            "author_id": out.rng.choice(list(developers)),
            "updated_on": at,
            "version": 1,
        }
        content = out.add("wiki_contents", text=text, **edit)
        out.add("wiki_content_versions", wiki_content_id=content, data=text.encode(), **edit)


def _sha1(text: str) -> str:
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()
