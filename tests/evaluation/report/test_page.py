"""The report, opened from disk by a client that shares no code with ours."""

import json
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from gui_gym import actions
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.trajectories import Run
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.driver import Driver
from support.lamps import ONE_ON, TWO_ON, make_lamps, toggle

MARKUP = "</script><img src=x onerror=\"document.title='owned'\"><b>粗体</b> &amp; <!-- '"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    marked = replace(TWO_ON, instruction=MARKUP, tags=["hard"])
    driver = Driver(RecordTrajectory(make_lamps([marked, ONE_ON], size=(640, 320)), folder))
    driver.reset(task=marked.id).do(toggle("b"))
    driver.attempt(actions.drag(0.1, 0.2, 0.9, 0.8))
    driver.attempt(actions.unreadable(MARKUP))
    driver.do(actions.done(MARKUP))
    driver.reset(0, task=ONE_ON.id).solve().reset(1, task=ONE_ON.id).solve()
    settings = {"agent": MARKUP, "tasks": {"a": 1, "b": 1}, "seeds": [0, 1]}
    (folder / "run.json").write_text(json.dumps({**Run(folder).header, "settings": settings}))
    assert cli("report", folder).returncode == 0
    return shutil.move(folder, folder.with_name("moved 运行")) / "report.html"


@pytest.fixture
def opened(report):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())
        page, problems = browser.new_page(offline=True), []
        page.on("pageerror", problems.append)
        page.on("console", problems.append)
        page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
        page.goto(report.as_uri())
        yield page
        assert problems == []


def test_scores_and_tables(opened):
    expect(opened.locator("#success-rate")).to_have_text("66.7%")
    expect(opened.locator("#mean-progress")).to_have_text("83.3%")
    expect(opened.locator("#interval")).to_contain_text("95% interval over templates")
    expect(opened.locator("#baselines")).to_have_text("Always DONE scores 0.0%, and always FAIL 0.0%")
    expect(opened.locator("#unfinished")).to_contain_text("3 of its 4")
    expect(opened.locator("#by-difficulty tbody tr")).to_contain_text(["hard 1 0.0%", "unrated 2 100.0%"])
    expect(opened.locator("#by-task tbody tr")).to_contain_text(["lamps/room/one 2", "lamps/room/two 1"])


def test_the_viewer_draws_each_action_on_the_frame_that_the_agent_saw(opened):
    opened.get_by_role("link", name="lamps/room/two").click()
    frame = opened.locator("#frame")
    expect(frame).to_have_js_property("naturalWidth", 640)
    first, picture, mark = (
        frame.get_attribute("src"),
        frame.bounding_box(),
        opened.locator("#marks circle").bounding_box(),
    )
    assert (mark["x"] + mark["width"] / 2 - picture["x"]) / picture["width"] == pytest.approx(0.375, abs=0.01)
    assert (mark["y"] + mark["height"] / 2 - picture["y"]) / picture["height"] == pytest.approx(0.5, abs=0.01)
    opened.get_by_role("button", name="Next").click()
    expect(opened.locator("#action")).to_have_text("drag(0.1, 0.2, 0.9, 0.8)")
    expect(opened.locator("#marks line")).to_have_attribute("x2", "90%")
    assert frame.get_attribute("src") != first


def test_markup_stays_text(opened):
    opened.get_by_label("Outcome").select_option("false_claim")
    opened.get_by_role("button", name="3. no action").click()
    for selector in ("h1", "#instruction", "#output"):
        expect(opened.locator(selector)).to_have_text(MARKUP)
    expect(opened.locator("img")).to_have_count(1)
    assert opened.title().startswith(MARKUP)
