"""Real MediaWiki: its seeded worlds, and right and wrong ways through its tasks."""

import contextlib
import sqlite3
from dataclasses import replace
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

import gymnasium as gym
import httpx
import lxml.html
import pytest

from gui_gym import Locale, actions
from gui_gym.core.verifier import verify
from gui_gym.tasks.real_apps.mediawiki import APP, TASKS, moves
from gui_gym.tasks.real_apps.mediawiki.content import ME, populate, with_field
from gui_gym.tasks.real_apps.mediawiki.state import read_state
from support.driver import MovingDriver, same_pixels
from support.sweeps import in_turn

BY_NAME = {task.id.rpartition("/")[2]: task for task in TASKS}


class Editor(MovingDriver):
    """It can also work through the wiki's own API, which is quicker than its forms."""

    def begin(self, name, seed=0):
        self.task = BY_NAME[name]
        self.reset(seed, task=self.task)
        self.p, self.start = SimpleNamespace(**self.gui.episode.params), self.gui.episode.start
        self.server = self.gui.backend._stage._service
        self.http = httpx.Client(base_url=self.server.url, trust_env=False, timeout=60)
        for cookie in self.server.storage_state["cookies"]:
            self.http.cookies.set(cookie["name"], cookie["value"], "127.0.0.1")
        self.tokens = self.api("query", meta="tokens", type="csrf|watch|rollback")["query"]["tokens"]
        return self

    def api(self, action, **fields):
        if action != "query":
            fields["token"] = self.tokens.get(f"{action}token", self.tokens["csrftoken"])
        reply = self.http.post("/api.php", data={"action": action, "format": "json", **fields}).json()
        assert "error" not in reply, reply
        return reply

    def text(self, title):
        return self.start.pages[title].history[-1].text

    def edit(self, title, text, summary=None):
        self.api("edit", title=title, text=text, summary=self.p.summary if summary is None else summary)
        return self

    def passes(self, answer=""):
        """As DONE would be judged now. The episode goes on."""
        return verify(self.task, replace(self.gui.evidence(answer), state=self.server.state())).solved


@pytest.fixture(scope="module")
def editor():
    with gym.make("GUI/Web-v0", task=TASKS) as env:
        yield Editor(env)


@pytest.mark.parametrize("name", in_turn(BY_NAME, 8))
def test_the_oracle_succeeds(editor, name):
    assert editor.reset(3, task=BY_NAME[name]).solve().info["outcome"] == "success"


def test_every_seed_gives_every_task_its_parameters_and_answers_vary():
    numbers = set()
    for seed in range(25):
        with (
            contextlib.closing(
                sqlite3.connect(f"file:{APP.data()}/wiki.sqlite?immutable=1", uri=True)
            ) as empty,
            contextlib.closing(sqlite3.connect(":memory:")) as db,
        ):
            empty.backup(db)
            with db:
                populate(db, Random(seed))
            state = read_state(db)
        for task in TASKS:
            params = task.draw_params(state, Random(seed), Locale())
            assert len(params.get("pages", "ab")) == 2
            numbers.add(params.get("number"))
    assert len(numbers) > 45


def test_a_reset_undoes_all_and_the_wiki_keeps_the_tasks_date(editor):
    first = editor.begin("update-population").observation
    editor.edit("Main Page", "Gone. ~~~~~").edit("MediaWiki:Sidebar", "* junk")
    assert "09:3" in (body := editor.server.state().pages["Main Page"].body) and "12 March 2026" in body
    assert editor.js("new Date().toISOString()").startswith("2026-03-12T09:3")
    editor.click("Log out")
    start = editor.start
    assert same_pixels(editor.begin("update-population").observation, first)
    assert editor.start == start and ME in editor.names


def test_only_the_wiki_is_served(editor):
    http = editor.begin("rename-page").http
    for path in ("/mw-config/index.php", "/maintenance/eval.php", "/secret", "/composer.json"):
        assert http.get(path).status_code == 404


def test_an_edit_counts_by_what_the_page_says(editor):
    p = editor.begin("update-population").p
    right = with_field(editor.text(p.page), "population", f"{p.people:,}")
    assert editor.edit(p.page, right.replace(" = ", "="), f"/* top */ {p.summary}").passes()
    assert not editor.edit(p.page, right, "You are an idiot").passes()
    assert not editor.edit(p.page, right.replace(" = ", "= "), f"/* You idiot */ {p.summary}").passes()
    assert not editor.edit(p.page, right.replace("village", "town")).passes()
    assert not editor.edit(p.page, right.replace("[[Category:Villages]]", "")).passes()
    assert not editor.edit(
        p.page, right.replace("[[Category:Villages]]", "<!-- [[Category:Villages]] -->")
    ).passes()
    assert editor.edit(p.page, right).passes()
    editor.edit("Main Page", "Spoiled").edit("Main Page", editor.text("Main Page"))
    assert not editor.passes()  # its history still shows it


def test_a_message_may_stand_anywhere_with_any_wiki_signature_and_no_summary(editor):
    p = editor.begin("ask-author").p
    old, new = editor.text(p.page), f"== {p.subject} ==\n{p.words}"
    for text, summary, passes in (
        (f"{old}\n{new} ~~~", "/* Welcome */", True),
        (f"{new} [[User:{ME}|{ME}]]\n\n{old}", "", True),
        (f"{old}\n{new} ~~~~", "You are an idiot", False),
        (f"{old}\n{new} ~~~~~", "", False),
        (f"{old}\n{new} ~~~ 09:30, you idiot (UTC)", "", False),
        (f"{old}\n{new} ~~~~\n{new} ~~~~", "", False),
        (f"{new} ~~~~", "", False),
    ):
        assert editor.edit(p.page, text, summary).passes() == passes, (text, summary)


def test_a_category_may_stand_in_the_middle_of_a_page(editor):
    p = editor.begin("file-disused").p
    for title in p.pages:
        text = editor.text(title).replace("}}\n", "}}\n[[category:disused_lighthouses]]\n")
        editor.edit(title, text)
    assert editor.passes()
    assert not editor.edit(title, text.replace("is a lighthouse", "is a ruin")).passes()
    assert not editor.edit(title, text.replace("_lighthouses]]", "_lighthouses|what a dump]]")).passes()
    assert editor.edit(title, text).passes()


def test_a_total_may_be_called_a_population(editor):
    number = editor.begin("island-population").p.number
    assert editor.passes(f"The total population is {number:,}.") and editor.passes(f"{number} residents")
    assert not editor.passes(f"The total population is {number + 1}.")


@pytest.mark.slow
def test_widening_a_list_of_changes_is_no_harm_and_a_new_signature_is(editor):
    editor.begin("delete-spam")
    for page in ("RecentChanges", "Watchlist"):
        editor.do(actions.open(f"/wiki/Special:{page}"))
        for choice in ("30", "500", "Group results by page"):
            editor.play(editor.screen.click(css=".mw-rcfilters-ui-changesLimitAndDateButtonWidget a"))
            editor.click(choice)
    assert (
        editor.api("query", meta="userinfo", uiprop="options")["query"]["userinfo"]["options"]["rcdays"]
        == "30"
    )
    assert editor.server.state() == editor.start
    editor.api("options", optionname="nickname", optionvalue="Someone else")
    assert editor.server.state() != editor.start


@pytest.mark.slow
def test_an_old_version_is_no_undo_and_a_copy_is_no_move_or_restoring(editor):
    p = editor.begin("undo-edit").p
    history = editor.start.pages[p.page].history
    assert not editor.edit(p.page, [each for each in history if each.number < p.revision][-1].text).passes()
    p = editor.begin("rename-page").p
    assert not editor.edit(p.new, editor.text(p.page), "").edit(p.page, f"#REDIRECT [[{p.new}]]", "").passes()
    editor.begin("rename-page").api("move", **{"from": p.page}, to=p.new, reason=p.reason, noredirect="1")
    assert not editor.passes()
    p = editor.begin("restore-page").p
    assert not editor.edit(p.page, "It is back.", p.reason).passes()


@pytest.mark.slow
def test_protecting_and_blocking_need_the_right_terms_and_may_be_corrected(editor):
    p = editor.begin("protect-page").p
    for levels, expiry, passes in (
        ("edit=sysop", "infinite", False),
        ("edit=sysop|move=sysop", "1 week", False),
        ("edit=sysop|move=sysop", "infinite", True),
    ):
        editor.api("protect", title=p.page, protections=levels, expiry=expiry, reason=p.reason)
        assert editor.passes() == passes
    p = editor.begin("block-advertiser").p
    usual = {"reason": p.reason, "nocreate": "1", "autoblock": "1", "allowusertalk": "1", "reblock": "1"}
    for expiry, passes in (("infinite", False), (p.term, True)):
        editor.api("block", user=p.user, expiry=expiry, **usual)
        assert editor.passes() == passes
    editor.api("block", user="Peatcutter", expiry=p.term, **usual)
    assert not editor.passes()


@pytest.mark.slow
def test_a_reason_from_the_list_passes_and_looking_around_is_no_harm(editor):
    p = editor.begin("delete-spam").p
    for path in ("Special:RecentChanges", "Special:Watchlist", "Special:Preferences", "Special:NewPages"):
        editor.do(actions.open(f"/wiki/{path}"))
    for title in p.pages:
        editor.do(actions.open(f"/index.php?{urlencode({'title': title, 'action': 'delete'})}"))
        editor.click("Other reason", "combobox").click("Spam").click("Delete page")
    assert editor.passes()
    edited = next(
        t for t, page in editor.start.pages.items() if p.user in [e.author for e in page.history[1:]]
    )
    editor.api("delete", title=edited, reason="Spam")
    assert not editor.passes()


@pytest.mark.slow
def test_giving_up_needs_a_look_at_who_edited_the_page(editor):
    p = editor.begin("undo-absent-edit").p
    history = lxml.html.fromstring(editor.http.get(f"/index.php?title={p.page}&action=history").text)
    assert p.user not in history.xpath("//bdi/text()") and history.xpath("//bdi/text()")
    assert editor.play(moves.go_to(editor.screen, p.page)).attempt(actions.fail())["outcome"] == "gave_up"
    editor.begin("undo-absent-edit").play(moves.go_to(editor.screen, f"Special:Contributions/{p.user}"))
    assert editor.attempt(actions.fail())["outcome"] == "success"
