import asyncio
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from playwright.sync_api import Error, expect

import gui_gym
from gui_gym import TaskSpec, actions
from support.driver import Driver
from support.processes import is_alive, wait_until

SMALL = (400, 200)
LIST = """<input aria-label=Item><button onclick="list.innerHTML += '<li>' + document.querySelector('input').value">Add</button>
<button onclick="confirm('Sure?')">Ask</button> <a href=/elsewhere>Leave</a><ul id=list></ul>"""


def drivers():
    return [each for each in psutil.Process().children() if is_alive(each) and "run-driver" in each.cmdline()]


def listening():
    processes = [psutil.Process(), *drivers()]
    return {
        each.laddr for process in processes for each in process.net_connections() if each.status == "LISTEN"
    }


def test_it_is_the_front_tab_of_its_own_env_alone_and_leaves_nothing(make, site, monkeypatch):
    site.pages[
        "/"
    ] = """<a href=/tab target=_blank>Tab</a> <button onclick="this.innerText = confirm('Sure?')">Ask</button>
    <script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<input aria-label=Late>'), 1500)</script>"""
    before, ports = drivers(), listening()
    one, other = (Driver(make(url=site.url, size=SMALL)).reset() for _ in range(2))
    assert drivers() == before
    page = one.gui.playwright_page()
    page.get_by_label("Late").fill("typed")
    page.evaluate("document.cookie = 'who=one'")
    assert one.element("Late").value == "typed"
    assert (len(drivers()), listening()) == (len(before) + 1, ports)
    assert [cookie["value"] for cookie in page.context.cookies()] == ["one"]
    context = other.gui.playwright_page().context
    assert (len(context.pages), len(context.browser.contexts), context.cookies()) == (1, 1, [])
    with pytest.raises(Error, match="not the rest of the browser"):
        context.browser.new_context()

    # A dialog of the policy's waits for the policy, and one of Playwright's is Playwright's.
    assert "Sure?" in one.click("Ask").output
    assert "true" in one.do(actions.key("enter")).names
    with monkeypatch.context() as patch:  # so that the dialog closes just before the env takes the page back
        patch.setattr("gui_gym.envs.web.loan._SLICE_SECONDS", 0.5)
        page.get_by_role("button").click()
        expect(page.get_by_role("button")).to_have_text("false")
    assert one.click("Tab").gui.playwright_page().url == f"{site.url}/tab"
    assert one.do(actions.back()).gui.playwright_page() is page

    assert one.reset().gui.playwright_page().context.cookies() == []
    assert page.is_closed()
    one.env.close()
    assert other.gui.playwright_page().title() == ""
    other.env.close()
    assert drivers() == before
    asyncio.run(asyncio.sleep(0))


def test_it_drives_a_bundled_site_whose_pages_python_draws(make):
    driver = Driver(make(task="web/mail/star", split="all")).reset()
    page = driver.gui.playwright_page()
    page.get_by_text("Settings").click()
    expect(page.get_by_text("Signature").first).to_be_visible()
    assert driver.gui.backend.url().endswith("/settings")


def list_task(url):
    def log_in(state, item, playwright_page):
        playwright_page().evaluate("document.cookie = 'session=1'")
        playwright_page().get_by_label("Item").fill(item)

    def is_listed(e):
        [shown] = e.playwright_page().locator("#list").all_inner_texts()  # raises on any other page
        return shown == e.params["item"]

    return TaskSpec(
        "web/test/list",
        "Add {item}.",
        params={"item": "Tea"},
        setup=log_in,
        checkpoints=[is_listed],
        start=url,
    )


def test_a_task_sets_up_and_checks_through_it_in_any_thread_or_loop(make, site, breaks):
    site.pages["/"] = LIST
    before, driver = drivers(), Driver(make(task=list_task(site.url), size=SMALL))

    async def play(*names):
        loop = asyncio.get_running_loop()
        assert driver.reset().element("Item").value == "Tea"
        for name in names:
            driver.click(name)
        assert asyncio.get_running_loop() is loop
        with pytest.raises(gui_gym.GuiGymError, match=r"inside an asyncio loop|until its dialog is answered"):
            driver.gui.playwright_page()
        return driver.do(actions.done()).info["outcome"]

    with ThreadPoolExecutor(1) as thread:  # as an evaluation plays each episode in a new one
        assert thread.submit(asyncio.run, play("Add")).result() == "success"
    for names in (["Add", "Add"], ["Add", "Ask"], ["Add", "Leave"]):
        assert asyncio.run(play(*names)) == "false_claim"
    assert site.heard["/elsewhere"]["Cookie"] == "session=1"
    assert len(drivers()) == len(before) + 1
    with ThreadPoolExecutor(1) as thread:
        thread.submit(driver.env.close).result()
    wait_until(lambda: drivers() == before)


def test_a_page_that_hangs_ends_playwrights_wait(make, site, breaks):
    driver = Driver(make(url=site.url, size=SMALL)).reset()
    page = driver.gui.playwright_page()
    driver.gui.backend._active.window.timeout = 1
    with pytest.raises(Error, match="closed"):
        page.evaluate("while (true);")
    assert driver.attempt(actions.wait(0.1))["outcome"]
    assert "did not respond" in driver.gui.episode.fault
    assert driver.reset().gui.playwright_page().inner_text("body") == "ok"
