"""`gui-gym play`, driven through its page by a client that shares no code with ours."""

import contextlib
import http.client
import json
import signal
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.trajectories import Run
from support.commands import cli
from support.processes import CLI

MARKUP = "<img src=x onerror=\"document.title='owned'\">粗体"


@contextlib.contextmanager
def playing(folder, *arguments):
    command = [*CLI, "play", "--no-open", "--out", str(folder), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 0


@contextlib.contextmanager
def opened(url):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.goto(url)
        expect(page.get_by_role("status")).to_have_text("Step 0 of 200")
        yield page


def at(page, point):
    box = page.locator("#screen").bounding_box()
    return box["x"] + point[0] * box["width"], box["y"] + point[1] * box["height"]


def test_a_person_solves_a_task_and_sees_its_checkpoint_turn(tmp_path, phone):
    twin = phone("android/notes/archive", 4)
    with playing(tmp_path, "--task", "android/notes/*", "--seed", "1") as (_, url), opened(url) as page:
        page.get_by_label("Task").select_option("android/notes/archive")
        page.get_by_label("Seed").fill("4")
        page.get_by_role("button", name="Start").click()
        expect(page.locator("h1")).to_have_text(twin.observation["instruction"])
        page.get_by_label("Text").fill("notes")
        page.get_by_role("button", name="Open").click()
        expect(page.get_by_role("status")).to_have_text("Step 1 of 200")
        expect(page.get_by_role("listitem")).to_have_text("○ notes.archive")
        for action in twin.gui.oracle():
            twin.do(action)
            if action["end"].any():
                page.mouse.move(*at(page, action["point"].tolist()))
                page.mouse.down()
                page.mouse.move(*at(page, action["end"].tolist()), steps=3)
                page.mouse.up()
        expect(page.get_by_role("listitem")).to_have_text("✓ notes.archive")
        page.get_by_role("button", name="Done,").click()
        expect(page.get_by_role("status")).to_contain_text("Ended as success")
    (episode,) = Run(tmp_path)
    assert (episode.task, episode.seed, episode.success) == ("android/notes/archive", 4, True)


def test_a_press_lasts_as_long_as_it_was_held(tmp_path, captcha):
    twin = captcha("hold/button", 2)
    with playing(tmp_path, "--task", "captcha/hold/button", "--seed", "2") as (_, url), opened(url) as page:
        point = twin.on_board(*twin.puzzle.target.center)
        page.mouse.click(*at(page, point), delay=1000 * twin.puzzle.least + 300)
        expect(page.get_by_role("status")).to_contain_text("Ended as success")


def test_a_web_page_takes_clicks_text_and_keys_and_markup_stays_text(tmp_path, server):
    server.pages["/"] = (
        "<input style='width: 100%; height: 90vh' onkeydown='event.key == `Enter` && alert(value)'>"
    )
    with playing(tmp_path, "--url", server.url, "--instruction", MARKUP) as (_, url), opened(url) as page:
        page.mouse.click(*at(page, (0.5, 0.5)))
        expect(page.get_by_role("status")).to_have_text("Step 1 of 200")
        page.keyboard.type(MARKUP + "\n\n")
        expect(page.locator("#output")).to_have_text(f"Alert: {MARKUP}")
        assert page.locator("h1").inner_text() == MARKUP and page.title() == "gui-gym play"
    (episode,) = Run(tmp_path)  # saved on Ctrl+C, unfinished
    assert [step.action["type"] for step in episode.steps] == ["click", "type", "key"]


def test_only_its_own_page_on_loopback_gets_in_and_bad_requests_cost_nothing(tmp_path):
    with playing(tmp_path, "GUI/Android-v0") as (process, url):
        address = urlsplit(url)

        def ask(path, body=None, **headers):
            with contextlib.closing(http.client.HTTPConnection(address.netloc)) as connection:
                connection.request("POST" if body else "GET", path, body, headers)
                reply = connection.getresponse()
                return reply.status, json.load(reply)

        listening = [
            each.laddr for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"
        ]
        assert listening == [("127.0.0.1", address.port)]
        move, home = f"{address.path}move", '{"type": "home"}'
        assert ask("/view")[0] == ask("/guess/move", home)[0] == 403
        assert ask(move, home, Origin="http://other.example")[0] == ask(move, home, Origin="null")[0] == 403
        assert ask(move, home, Host=f"other.example:{address.port}")[0] == 403
        assert ask(move, home, **{"Content-Length": "9999999"})[0] == 413
        for body in ("{", "[]", '{"type": "fly"}', '{"type": "click", "point": [1]}'):
            assert ask(move, body)[0] == 400
        assert ask(f"{address.path}start", '{"task": "web/mail/star"}')[0] == 400
        assert ask(move, home, Origin=f"http://{address.netloc}")[1]["steps"] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["andriod"], "android"), (["android", "--url", "x"], "--url")]
)
def test_a_bad_argument_is_named(tmp_path, arguments, cause):
    result = cli("play", "--no-open", *arguments, cwd=tmp_path)
    assert result.returncode == 2 and cause in result.stderr
