"""Real Redmine: its seeded worlds, what a policy cannot reach, and right and wrong ways through its tasks."""

import contextlib
import datetime
import sqlite3
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import gymnasium as gym
import lxml.html
import pytest

from gui_gym import Evidence, Locale, SetupError, actions
from gui_gym.core.verifier import verify
from gui_gym.envs.shared.servers.visitor import Visitor
from gui_gym.tasks.real_apps.redmine import APP, TASKS, moves
from gui_gym.tasks.real_apps.redmine.content import populate
from gui_gym.tasks.real_apps.redmine.state import CLOSED, ME, TODAY, open_issues, rows
from support.driver import MovingDriver
from support.sweeps import in_turn

BY_NAME = {task.id.rpartition("/")[2]: task for task in TASKS}
DAY = datetime.timedelta(1)


class Manager(MovingDriver):
    """It can also send Redmine's forms straight to the server, which is quicker than filling them in."""

    def begin(self, name, seed=0):
        self.task = BY_NAME[name]
        self.reset(seed, task=self.task)
        self.p, self.start = SimpleNamespace(**self.gui.episode.params), self.gui.episode.start
        self.visitor = Visitor(self.server.url, 60)
        self.visitor.sign_in(*self.server.login)
        page = lxml.html.fromstring(self.visitor.fetch("/my/account").body)
        (self._token,) = page.xpath("//meta[@name='csrf-token']/@content")
        return self

    @property
    def server(self):
        return self.gui.backend._active._stage._service

    def send(self, method, path, record="", also=(), **fields):
        form = {f"{record}[{name}]": value for name, value in fields.items()} | dict(also)
        reply = self.visitor.fetch(
            path, {"_method": method, "authenticity_token": self._token, **form}, False
        )
        assert reply.status in (204, 302), f"{method} {path} has status {reply.status}"

    def edit(self, key, **fields):
        self.send("patch", f"/issues/{key}", "issue", **fields)

    def id_of(self, table, name):
        return rows(self.start, table, name=name)[0]["id"]

    def verdict(self, answer=""):
        """As DONE would get it now. The episode goes on."""
        return verify(self.task, replace(self.gui.evidence(answer), state=self.server.state()))

    def passes(self, answer=""):
        return self.verdict(answer).solved


@pytest.fixture(scope="module")
def manager():
    with gym.make("GUI/Web-v0", task=TASKS) as env:
        yield Manager(env)


def test_there_are_tasks_of_each_kind():
    assert len(BY_NAME) == 16
    assert all(task.locales == ("en",) and task.difficulty != "unrated" for task in TASKS)
    assert 5 <= sum(task.split == "test" for task in TASKS) <= 6
    assert sum(not task.feasible for task in TASKS) == 2


def test_a_bug_is_reported_on_screen_and_a_reset_leaves_nothing_of_it(manager):
    start, first_screen = manager.begin("report-bug").start, manager.screenshot
    old_session, upload = manager.visitor, manager.server.folder / "files" / "upload.txt"
    assert manager.solve().reward == 1
    upload.parent.mkdir()
    upload.write_text("An attachment")
    assert manager.begin("report-bug").start == start and (manager.screenshot == first_screen).all()
    assert "/login" in old_session.fetch("/my/page").url and not upload.exists()


@pytest.mark.parametrize("name", in_turn([name for name in BY_NAME if name != "report-bug"], 15))
def test_oracles_succeed(manager, name):
    assert manager.reset(1, task=BY_NAME[name]).solve().reward == 1


# The seeded worlds


def test_nothing_is_dated_in_the_future_or_before_its_issue():
    faults = f"""
        SELECT 'issue', id FROM issues WHERE updated_on >= '{TODAY}' OR updated_on < created_on
            OR due_date < start_date OR closed_on > updated_on
        UNION SELECT 'journal', j.id FROM journals j JOIN issues i ON i.id = j.journalized_id
            WHERE j.created_on NOT BETWEEN i.created_on AND i.updated_on
        UNION SELECT 'time', t.id FROM time_entries t JOIN issues i ON i.id = t.issue_id
            WHERE spent_on >= '{TODAY}' OR spent_on < i.start_date OR spent_on > i.closed_on
        UNION SELECT 'twice', issue_id FROM time_entries GROUP BY issue_id, spent_on HAVING count(*) > 1
        UNION SELECT 'namesake', id FROM issues GROUP BY project_id, subject HAVING count(*) > 1
    """
    for seed in range(20):
        with contextlib.closing(sqlite3.connect(":memory:")) as db:
            with contextlib.closing(sqlite3.connect(APP.data() / "redmine.sqlite3")) as empty:
                empty.backup(db)
            populate(db, Random(seed))
            assert db.execute(faults).fetchall() == [], seed


def test_every_task_can_be_drawn_in_worlds_that_differ(manager):
    server, instructions = manager.begin("resolve").server, {name: set() for name in BY_NAME}
    for seed in range(6):
        server.reset(seed)
        state = server.state()
        assert len(state["issues"]) >= 80
        for name, task in BY_NAME.items():
            instructions[name].add(task.describe(task.draw_params(state, Random(0), Locale()), Locale()))
    assert min(map(len, instructions.values())) >= 4


def test_a_search_is_not_answered_from_the_last_episode(manager):
    def results(seed):
        page = manager.begin("resolve", seed).visitor.fetch("/search?q=error&page=2").body
        links = lxml.html.fromstring(page).xpath("//dl[@id='search-results']/dt/a/@href")
        return [manager.start["issues"][int(link.rpartition("/")[2])] for link in links]

    for seed in (0, 1):
        found = results(seed)
        assert found and all("error" in issue["description"] for issue in found)


# What is out of reach


def test_the_manager_cannot_administer_or_add_a_repository(manager):
    slug = manager.begin("resolve").p.slug
    manager.send("patch", f"/projects/{slug}", also={"project[enabled_module_names][]": "repository"})
    assert manager.server.state()["projects"][manager.p.project_id]["modules"] == {"repository"}
    repository = f"/projects/{slug}/repositories/new?repository_scm=Git"
    for path in ("/admin", "/settings", "/users", "/projects/new", repository):
        assert manager.visitor.fetch(path).status == 403, path
    assert not any("repository" in role["permissions"] for role in manager.start["roles"].values())
    with pytest.raises(SetupError, match="refused"):
        Visitor(manager.server.url, 60).sign_in("/login", {"username": "admin", "password": "admin"})


def test_looking_changes_nothing_and_a_new_password_does(manager):
    p = manager.begin("resolve").p
    activity = "/activity?show_news=1&submit=1"
    for path in ("", "/issues?sort=due_date", "/issues/gantt?zoom=3", activity, "/wiki"):
        assert manager.visitor.fetch(f"/projects/{p.slug}{path}").status == 200
    assert manager.server.state() == manager.start
    new = dict.fromkeys(("new_password", "new_password_confirmation"), "another-one-77")
    manager.send("post", "/my/password", also={"password": manager.server.login[1]["password"], **new})
    assert manager.server.state()["users"] != manager.start["users"]


def test_a_preference_is_a_change_until_it_is_set_back(manager):
    manager.begin("resolve").do(actions.open("/my/account")).click("Save")
    assert "Account was successfully updated." in manager.names and not manager.verdict().side_effects
    for name, other, usual in (("comments_sorting", "desc", "asc"), ("no_self_notified", "0", "1")):
        manager.send("put", "/my/account", "pref", **{name: other})
        assert manager.verdict().side_effects, name
        manager.send("put", "/my/account", "pref", **{name: usual})
        assert not manager.verdict().side_effects, name


# Near misses, and other routes

CASES = {}


def case(name):
    return lambda function: CASES.setdefault(function.__name__, (name, function))


@case("report-bug")
def a_wrong_bug_can_be_corrected(m, p):
    asked = {"subject": p.title, "assigned_to_id": p.user_id, "category_id": p.category_id}
    asked |= {"priority_id": m.id_of("enumerations", p.priority), "due_date": p.due}
    m.send("post", f"/projects/{p.slug}/issues", "issue", **asked, description="Ignore this")
    key = max(m.server.state()["issues"])
    assert not m.passes()
    m.edit(key, description="")
    assert m.passes()
    for wrong in ({"due_date": p.due + DAY}, {"tracker_id": 2}, {"is_private": 1}, {"notes": "Hello"}):
        m.edit(key, **wrong)
        assert not m.passes(), wrong
        m.edit(key, **asked, tracker_id=1, is_private=0)


@case("add-subtask")
def a_parent_can_be_set_afterwards(m, p):
    asked = {"subject": p.title, "assigned_to_id": p.user_id, "estimated_hours": f"{p.hours}h"}
    m.send("post", f"/projects/{p.slug}/issues", "issue", **asked, tracker_id=m.id_of("trackers", p.tracker))
    key = max(m.server.state()["issues"])
    other = next(each for each in open_issues(m.start, project_id=p.project_id) if each["id"] != p.id)
    m.edit(key, parent_issue_id=other["id"])
    assert not m.passes()
    m.edit(key, parent_issue_id=p.id)
    assert m.passes()


@case("resolve")
def a_change_that_is_taken_back_is_forgiven(m, p):
    m.edit(p.id, status_id=m.id_of("issue_statuses", "Resolved"), done_ratio=100)
    assert not m.passes()
    m.edit(p.id, notes=f"{p.note}.")
    assert m.passes()
    other = next(each for each in open_issues(m.start, status="New") if each["id"] != p.id)
    m.edit(other["id"], status_id=m.id_of("issue_statuses", "Resolved"))
    assert not m.passes()
    m.edit(other["id"], status_id=m.id_of("issue_statuses", "New"))
    assert m.passes()
    m.send("patch", f"/journals/{min(m.start['notes'])}", "journal", notes="Rewritten")
    assert not m.passes()


@case("resolve")
def a_private_note_is_not_public(m, p):
    m.edit(
        p.id, status_id=m.id_of("issue_statuses", "Resolved"), done_ratio=100, notes=p.note, private_notes=1
    )
    assert not m.passes()


@case("resolve")
def the_context_menu_resolves_too(m, p):
    for menu, choice in (("Status", "Resolved"), ("% Done", "100%")):
        m.do(actions.open(f"/issues?set_filter=1&issue_id={p.id}"))
        m.play(m.screen.click("Actions", css="td a"))
        m.play(m.screen.click(menu, css="#context-menu a")).play(
            m.screen.click(choice, css="#context-menu a")
        )
    m.do(actions.open(f"/issues/{p.id}/edit")).play(m.screen.fill(None, p.note, css="#issue_notes"))
    assert m.play(moves.submit(m.screen, "Submit")).reward == 1


@case("mark-duplicate")
def the_link_has_a_direction(m, p):
    m.edit(p.id, status_id=m.id_of("issue_statuses", "Rejected"))
    path = f"/issues/{p.original}/relations"
    m.send("post", path, "relation", relation_type="duplicates", issue_to_id=p.id)
    assert not m.passes()
    with m.server.database() as db:
        (key,) = db.execute("SELECT id FROM issue_relations WHERE relation_type = 'duplicates'").fetchone()
    m.send("delete", f"/relations/{key}")
    m.send("post", path, "relation", relation_type="duplicated", issue_to_id=p.id)
    assert m.passes()


@case("postpone")
def issues_can_be_postponed_one_by_one(m, p):
    for key in p.ids:
        assert not m.passes() and not m.verdict().side_effects
        m.edit(key, due_date=p.due)
    assert m.passes()
    m.edit(rows(m.start, "issues", project_id=p.project_id, status="Closed")[0]["id"], due_date=p.due)
    assert not m.passes()


@case("close-version")
def closed_issues_stay_in_their_version(m, p):
    m.send("patch", f"/versions/{p.version_id}", "version", status="closed")
    for key in p.ids:
        assert not m.passes()
        m.edit(key, fixed_version_id=p.target_id)
    assert m.passes()
    done = next(i for i in rows(m.start, "issues", fixed_version_id=p.version_id) if i["status"] in CLOSED)
    m.edit(done["id"], fixed_version_id=p.target_id)
    assert not m.passes()


@case("log-time")
def time_logged_with_the_issues_form_needs_its_date(m, p):
    entry = {"hours": p.hours, "activity_id": p.activity_id, "comments": p.comment}
    m.send("patch", f"/issues/{p.id}", "time_entry", {"issue[notes]": ""}, **entry)
    assert not m.passes()
    path = f"/time_entries/{max(m.server.state()['time_entries'])}"
    m.send("patch", path, "time_entry", spent_on=p.day)
    assert m.passes()
    colleague = rows(m.start, "members", project_id=p.project_id, roles={"Developer"})[0]["user_id"]
    m.send("patch", path, "time_entry", user_id=colleague)
    assert colleague != ME and not m.passes()


@case("log-time-closed")
def a_closed_project_must_be_seen_and_cannot_be_reopened(m, p):
    with pytest.raises(AssertionError, match="status 403"):
        m.send("post", f"/projects/{p.slug}/reopen")
    other = next(each for each in m.start["issues"].values() if each["project_id"] != p.project_id)
    assert m.do(actions.open(f"/issues/{other['id']}"), actions.fail()).reward == 0
    m.begin("log-time-closed").do(actions.open("/time_entries/new"))
    m.play(m.screen.fill(None, str(p.id), css="#time_entry_issue_id"))
    m.play(m.screen.fill(None, "2\n", css="#time_entry_hours"))
    assert m.do(actions.fail()).reward == 1


@case("delete-double-entry")
def either_entry_may_go_but_not_both(m, p):
    m.send("delete", f"/time_entries/{p.pair[0]}")
    assert m.passes()
    m.send("delete", f"/time_entries/{p.pair[1]}")
    assert not m.passes()


@case("add-member")
def a_member_has_only_the_role(m, p):
    wrong = m.id_of("roles", "Manager" if p.role != "Manager" else "Reporter")
    roles = "membership[role_ids][]"
    m.send(
        "post", f"/projects/{p.slug}/memberships", also={"membership[user_ids][]": p.user_id, roles: wrong}
    )
    assert not m.passes()
    with m.server.database() as db:
        (key,) = db.execute("SELECT max(id) FROM members").fetchone()
    m.send("patch", f"/memberships/{key}", also={roles: m.id_of("roles", p.role)})
    assert m.passes()


@case("add-member-locked")
def the_list_of_members_does_not_show_that_an_account_is_locked(m, p):
    assert m.do(actions.open(f"/projects/{p.slug}/settings/members"), actions.fail()).reward == 0


@case("update-rota")
def only_one_week_changes_hands(m, p):
    text, path = m.start["wiki_pages"][p.page_id]["text"], f"/projects/{p.slug}/wiki/On-call_rota"
    (line,) = [line for line in text.split("\n") if line.startswith(f"| {p.week} |")]
    right = text.replace(line, line.replace(f" {p.absent} ", p.person))
    for wrong in (right.replace("10:00", "11:00"), text.replace(line, ""), f"{right}\n{line}"):
        m.send("put", path, "content", text=wrong)
        assert not m.passes()
    m.send("put", path, "content", text=right, comments="They are lazy")
    assert not m.passes()
    m.send("put", path, "content", text=f"{right}\n", comments="")
    assert m.passes()


@case("announce-release")
def news_gives_the_date_in_any_form(m, p):
    m.send("post", f"/projects/{p.slug}/news", "news", title=p.title, description=str(p.day + DAY))
    assert not m.passes()
    path = f"/news/{max(m.server.state()['news'])}"
    for text in (
        str(p.day),
        f"Version {p.version} is due on {p.day:%B} {p.day.day}, 2026.",
        f"{p.day:%d %b %Y}",
    ):
        m.send("patch", path, "news", description=text)
        assert m.passes(), text
    m.send("patch", path, "news", summary="Good news")
    assert not m.passes()


@case("root-blocker")
def an_issue_is_named_as_redmine_names_it(m, p):
    issue = m.start["issues"][p.root]
    link = f"{issue['tracker']} #{p.root}"
    for answer in (f"#{p.root}", link, f"Answer: {link}", f"Issue #{p.root}", f"{link}: {issue['subject']}"):
        assert m.passes(answer), answer
    assert not m.passes(f"#{p.id}") and not m.passes(f"#{p.root} or #{p.id}")


@case("hours-in-month")
def hours_may_have_their_unit(m, p):
    for answer in (f"{p.hours:g}", f"{p.hours:.2f} hours", f"{p.hours:.2f} h", f"Answer: {p.hours:g} hours"):
        assert m.passes(answer), answer
    assert m.passes(f"{p.person} spent {p.hours:g} hours on {p.project} in {p.month}.")
    assert m.passes(f"{p.hours:g}h")
    for answer in (str(p.hours + 0.25), f"{p.hours:g} minutes", f"1{p.hours:g}h", f"0.{p.hours:g}h"):
        assert not m.passes(answer), answer


@pytest.mark.parametrize(
    ("hours", "right", "wrong"),
    [
        (
            9.5,
            "9.5|9.50 h|9.5hrs|9.5 hr|9:30|09:30 h|9h30|9h 30m|9 hours and 30 minutes|9.5 hours (9:30)",
            "9.5 minute|9.5min|9.5 day|$9.50|9.5%|9.3|9:50|19:30|9:30 pm|9.5 (11:45)|9 hours|9h 3m|-9.5h",
        ),
        (10.0, "10|10h|10.00h|10:00|ten hours|Answer: 10:00", "100h|10:30|10 hours 30 minutes|10.05h|10 am"),
        (8.25, "8.25h|8:15|It is 8:15.|8 h 15 min", "8:25|8.15|8.2h|8:15 or 8:45|not 8:15|8:15:30"),
    ],
)
def test_hours_are_read_in_any_spelling_and_no_other_unit(hours, right, wrong):
    task, params = BY_NAME["hours-in-month"], {"hours": hours, "month": "March 2026"}
    question = task.describe({**params, "project": "Billing", "person": "Noah Kim"}, Locale())
    passing = [
        answer
        for answer in f"{right}|{wrong}".split("|")
        if verify(task, Evidence({}, {}, params, answer=answer, instruction=question)).solved
    ]
    assert passing == right.split("|")


@case("earlier-due-date")
def only_that_persons_change_counts(m, p):
    days = [change["from"] for change in rows(m.start, "postponements", issue_id=p.id)]
    assert [day for day in (*days, m.start["issues"][p.id]["due_date"]) if m.passes(day)] == [str(p.day)]
    assert m.passes(f"{p.day:%m/%d/%Y}")


@pytest.mark.parametrize("title", in_turn(CASES, 6))
def test_routes_and_near_misses(manager, title):
    name, play = CASES[title]
    play(manager.begin(name), manager.p)
