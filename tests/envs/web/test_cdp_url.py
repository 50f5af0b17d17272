import contextlib
import json
import os
import signal
import subprocess
import time
import urllib.request
from urllib.parse import urlsplit

import pytest
from websockets.sync.client import connect

import gui_gym
from gui_gym import actions
from gui_gym.envs.shared.browser.find import find_browser, is_headless_shell
from support.driver import Driver
from support.processes import wait_until
from support.sites import PUBLIC, Site
from support.sweeps import in_turn
from support.tls import tls_before

SMALL = (400, 200)
# The user's tab goes on counting, and notes whatever is done to it.
USERS_PAGE = """<script>document.cookie = 'session=mine; max-age=999'; let ticks = 0; setInterval(() => ticks++, 10);
const facts = () => [innerWidth, innerHeight, document.cookie, document.visibilityState, Symbol.for('gui-gym') in window,
    navigator.userAgent, Intl.DateTimeFormat().resolvedOptions().timeZone]</script>"""


class Chrome:
    """A browser that the user has started, with one tab. It looks up no name.

    For a real window, set GUI_GYM_BROWSER to a full Chrome and CHROME_MODE to nothing, under xvfb-run.
    """

    def __init__(self, profile, url):
        command = [
            *(
                find_browser(),
                *os.environ.get("CHROME_MODE", "--headless").split(),
                "--no-sandbox",
                "--no-first-run",
                "--disable-background-networking",
            ),
            "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
            *("--site-per-process", "--remote-debugging-port=0", f"--user-data-dir={profile}", url),
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(
            command,
            start_new_session=True,
            env=os.environ | {"TZ": "Asia/Tokyo", "HOME": str(profile)},
            **quiet,
        )
        written = profile / "DevToolsActivePort"
        port, path = wait_until(lambda: written.exists() and written.read_text().split())
        self.url, self.socket_url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}{path}"
        [self._tab] = wait_until(lambda: [tab for tab in self.tabs() if tab["url"].startswith(url)])
        wait_until(lambda: self.js("typeof facts") == "function")

    def tabs(self):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{self.url}/json") as reply:
            return [target for target in json.load(reply) if target["type"] == "page"]

    def js(self, expression):
        with connect(self._tab["webSocketDebuggerUrl"], proxy=None) as tab:
            evaluation = {"expression": expression, "returnByValue": True}
            tab.send(json.dumps({"id": 1, "method": "Runtime.evaluate", "params": evaluation}))
            return json.loads(tab.recv(60))["result"]["result"].get("value")

    def close(self):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


@pytest.fixture(scope="module")
def home():
    with contextlib.closing(Site()) as site:
        site.pages["/mine"] = USERS_PAGE
        yield site


@pytest.fixture(scope="module")
def chrome(home, tmp_path_factory):
    with contextlib.closing(Chrome(tmp_path_factory.mktemp("profile"), f"{home.url}/mine")) as browser:
        yield browser


def test_it_plays_logged_in_in_its_own_tabs_and_leaves_the_users_alone(make, chrome, home):
    home.pages["/"] = lambda headers: (
        f"""<p>{headers["Cookie"]}</p><a href=/next target=_blank>Tab</a>
        <a href=/behind>Middle</a> <button onclick="this.innerText = confirm('Sure?')">Ask</button>
        <form action=/sent target=_blank><button>Form</button></form>"""
    )
    before = chrome.js("facts()")
    env = make(url=home.url, cdp_url=chrome.url, size=SMALL, user_agent="Tester")
    driver = Driver(env).reset()
    assert driver.names[0] == "session=mine"
    assert driver.screenshot.shape == (200, 400, 3)
    assert "true" in driver.click("Ask").do(actions.key("enter")).names
    assert driver.click("Tab").names == ["ok"]
    assert env.unwrapped.playwright_page().url == f"{home.url}/next"
    assert len(env.unwrapped.playwright_page().context.pages) == 2
    driver.do(actions.back()).do(actions.middle_click(*driver.at("Middle")))
    assert env.unwrapped.backend.url() == f"{home.url}/behind"
    assert driver.do(actions.back()).click("Form").names == ["ok"]
    assert env.unwrapped.backend.url() == f"{home.url}/sent?"
    assert home.heard["/next"]["User-Agent"] == home.heard["/behind"]["User-Agent"] == "Tester"
    assert chrome.js("facts()") == before
    driver.reset()
    wait_until(lambda: len(chrome.tabs()) == 2, 10)
    env.close()
    wait_until(lambda: [tab["url"] for tab in chrome.tabs()] == [f"{home.url}/mine"], 10)
    assert chrome.js("facts()") == before


@pytest.mark.skipif(is_headless_shell(find_browser()), reason="by itself, it refuses all downloads")
def test_a_download_there_is_named_and_holds_up_no_step(make, chrome, site):
    site.pages["/"] = "<a href=/file download=a.html>Get</a>"
    driver = Driver(make(url=site.url, cdp_url=chrome.url, size=SMALL)).reset()
    assert driver.click("Get").output == "The browser is downloading a.html to its own folder."


def test_pages_there_run_in_real_time_between_steps(make, chrome, site):
    site.pages["/"] = "<script>setTimeout(() => fetch('/later'), 1500)</script>"
    driver = Driver(make(url=site.url, cdp_url=chrome.socket_url, hosts=[], size=SMALL)).reset()
    wait_until(lambda: "/later" in site.heard)
    assert abs(driver.js("Date.now()") / 1000 - time.time()) < 5


def test_a_browser_behind_tls_is_played(make, chrome, site, trusted):
    site.pages["/"], plain = "<a href=/next>Go</a>", urlsplit(chrome.socket_url)
    with tls_before(plain.port, trusted) as host:
        env = make(url=site.url, cdp_url=f"wss://{host}{plain.path}", size=SMALL)
        assert Driver(env).reset().click("Go").names == ["ok"]


CHECKOUT = """<button onclick="fetch('/a?delay=0.7').then(() => setTimeout(() => (this.innerText = 'Paid'), 300))">Pay</button>
    <select title=Card><option>Visa<option>Amex</select> <a href=SITE/back>Leave</a> <a href=SITE/back target=_blank>Terms</a>
    <input type=file aria-label=File onchange="this.ariaLabel = this.files[0].name"><iframe height=40 src=SITE/inner></iframe>"""


def test_a_frame_of_another_site_works_as_any_other(make, chrome, site, server, tmp_path):
    (upload := tmp_path / "a.txt").write_text("a")
    server.pages["/"], framed = (
        CHECKOUT.replace("SITE", site.url),
        server.url.replace("127.0.0.1", "localhost"),
    )
    site.pages = {
        "/": f"<iframe src={framed} width=320></iframe><button onclick=this.previousSibling.remove()>X</button>",
        "/inner": """<button onclick="this.innerText = 'Deeper'">Deep</button>""",
        "/back": "<a href=#>Back</a>",
    }
    driver = Driver(make(url=site.url, cdp_url=chrome.url, size=SMALL, files=[upload])).reset()
    assert len({context.session for context in driver.gui.backend._active.window.tab.contexts.values()}) > 1
    assert "Paid" in driver.click("Pay").names
    assert "Deeper" in driver.click("Deep").names
    assert driver.do(actions.select(*driver.at("Card"), "Amex")).element("Card").value == "Amex"
    assert "a.txt" in driver.click("File").do(actions.type("a.txt")).names
    assert driver.click("Terms").names == ["Back"]
    assert set(driver.do(actions.key("ctrl+w")).click("Leave").names) == {"Back", "X"}
    assert (driver.click("X").names, driver.output) == (["X"], "")


@pytest.mark.parametrize("limit", in_turn(["hosts", "public"], 2))
def test_requests_there_keep_to_hosts_and_out_of_private_addresses(
    make, chrome, start_site, site, names, limit
):
    start, framed = start_site(PUBLIC), start_site()
    reach = f"""<img src={site.url}/img><script>fetch('{site.url}/fetch', {{mode: 'no-cors'}}).catch(() => fetch('/tried'));
        new Worker(URL.createObjectURL(new Blob(["fetch('{site.url}/worker', {{mode: 'no-cors'}}).catch(() => fetch(origin + '/worked'))"])))</script>"""
    links = f"""<p><a href={site.url} target=_blank>Tab</a> <a href=/away>Away</a>
        <button onclick="window.open('{site.url}')">Script</button></p>"""
    start.pages = {"/": f"{links}<iframe src={framed.url}></iframe>{reach}", "/away": site.url}
    framed.pages["/"] = reach
    hosts = [framed.host] + ["*"] * (limit == "public")
    driver = Driver(make(url=start.url, cdp_url=chrome.url, hosts=hosts, size=SMALL)).reset()
    wait_until(
        lambda: all({"/tried", "/worked"} <= set(each.heard) for each in (start, framed)) or site.heard, 20
    )
    for link in ("Tab", "Script", "Away"):
        assert "outside what this episode may reach" in driver.click(link).output
        driver.do(actions.back())
    assert not site.heard


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"storage_state": {}}, "storage_state= does not go with cdp_url="),
        ({"proxy": "127.0.0.1:1"}, "proxy= does not go with cdp_url="),
        ({"http_credentials": {"username": "a", "password": "b"}}, "http_credentials= does not go"),
        ({"url": "http://a:b@a.test"}, "A password in url= does not go"),
        ({"files": [__file__]}, "files= and local pages do not go"),
        ({"url": None, "task": "web/mail/star"}, "cdp_url= is for pages from a URL or a service"),
        ({"cdp_url": "localhost:9222"}, "cdp_url is an http, https, ws or wss URL"),
    ],
)
def test_what_cannot_hold_there_is_refused_by_name(make, arguments, cause):
    with pytest.raises(gui_gym.UsageError, match=cause):
        make(**{"url": "http://a.test", "cdp_url": "wss://hosted.test", **arguments})


@pytest.mark.parametrize(
    ("scheme", "cause"), [("http", "not a browser's"), ("ws", "HTTP 200|not a browser's")]
)
def test_a_cdp_url_with_no_browser_is_named_without_its_token(make, site, scheme, cause):
    with pytest.raises(gui_gym.SetupError, match=cause) as raised:
        make(url=site.url, cdp_url=f"{scheme}://{site.host}/hunter2?token=hunter2").reset()
    assert site.host in str(raised.value)
    assert "hunter2" not in str(raised.value)
