import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

import gui_gym
from gui_gym import actions
from gui_gym.core.secrets import without_secrets
from gui_gym.envs.shared.browser.find import find_browser
from gui_gym.envs.shared.browser.storage import read_storage_state
from support.driver import Driver
from support.processes import wait_until

SMALL = (300, 100)
CHROME = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
LOG_IN = """async () => {
    localStorage.token = 'ü"</script>';
    const opening = indexedDB.open('auth', 3), shared = {n: 1};
    opening.onupgradeneeded = () => {
        const users = opening.result.createObjectStore('users', {keyPath: 'id'});
        users.createIndex('byName', 'name');
        users.put({id: 7, name: 'Ada', at: new Date(5), key: new Uint8Array([1, 2]), twice: [shared, shared], big: 9n});
        opening.result.createObjectStore('plain').put([false, null], 'k');
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
}"""
STORED = """(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('auth')), store = (name) => database.transaction(name).objectStore(name);
    const user = await result(store('users').index('byName').get('Ada'));
    return [localStorage.token, database.version, user.at.getTime(), [...user.key], user.twice[0] === user.twice[1],
        typeof user.big, await result(store('plain').get('k')), document.cookie];
})()"""


def save_with_playwright(url, path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.context.add_cookies([{"name": "session", "value": "s3", "url": url, "httpOnly": True}])
        page.goto(url)
        page.evaluate(LOG_IN)
        page.context.storage_state(path=path, indexed_db=True)


def test_every_reset_starts_from_what_playwright_saved(make, site, tmp_path):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(save_with_playwright, site.url, tmp_path / "state.json").result()
    site.pages["/app"] = lambda headers: f"Cookie: {headers['Cookie']}"
    site.heard.clear()
    driver = Driver(make(url=f"{site.url}/app", storage_state=tmp_path / "state.json", size=SMALL))
    for _ in range(2):
        assert (driver.reset().names, driver.output) == (["Cookie: session=s3"], "")
        assert driver.js(STORED) == ['ü"</script>', 3, 5, [1, 2], True, "bigint", [False, None], ""]
        driver.js("localStorage.clear(), (document.cookie = 'left=over')")
    assert set(site.heard) - {"/favicon.ico"} == {"/app"}
    assert "no page to go back to" in driver.refusal(actions.back())
    assert Driver(make(url=f"{site.url}/app", size=SMALL)).reset().names == ["Cookie: None"]


def exported(**fields):
    return {"value": "1", "domain": "127.0.0.1", "path": "/", "secure": False, **fields}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(
            [
                exported(name="hidden", httpOnly=True, sameSite="no_restriction", session=True, storeId=None),
                exported(name="shown", sameSite="unspecified", expirationDate=4e9 + 0.5, hostOnly=True),
                exported(name="old", sameSite=None, expiry=1000),
            ]
        ),
        "# Netscape HTTP Cookie File\r\n\r\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\thidden\t1\r\n"
        "127.0.0.1\tFALSE\t/\tFALSE\t4000000000\tshown\t1\r\n127.0.0.1\tFALSE\t/\tFALSE\t1000\told\r\n",
    ],
    ids=["an extension's", "cookies.txt"],
)
def test_cookies_that_other_tools_export_are_sent(make, site, tmp_path, caplog, content):
    (tmp_path / "cookies").write_bytes(content.encode())
    site.pages["/"] = lambda headers: " ".join(sorted(headers["Cookie"].split("; ")))
    driver = Driver(make(url=site.url, storage_state=tmp_path / "cookies", size=SMALL)).reset()
    assert (driver.names, driver.js("document.cookie")) == (["hidden=1 shown=1"], "shown=1")
    assert "have expired: ['old']" in caplog.text


@pytest.mark.parametrize("text", ["Cookie: id=hunter2/x; a=b", "a.test\tTRUE\t/\tFALSE\t0\tid\thunter2"])
def test_cookies_given_in_place_of_a_path_are_not_quoted(text):
    with pytest.raises(gui_gym.UsageError, match="taken for a path") as raised:
        read_storage_state(text)
    assert "hunter2" not in str(raised.value) + without_secrets("storage_state", text)


def test_a_cookies_txt_says_which_cookies_reach_subdomains(tmp_path):
    lines = [f"a.test\t{flag}\t/\tFALSE\t0\tname\tvalue" for flag in ("TRUE", "true", "FALSE")]
    (tmp_path / "cookies.txt").write_text("\n".join(lines))
    cookies = read_storage_state(tmp_path / "cookies.txt").cookies
    assert [cookie.domain for cookie in cookies] == [".a.test", ".a.test", "a.test"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_storage_state_is_read_as_editors_save_it(tmp_path, encoding):
    state = {"cookies": [{"name": "a", "value": "é", "domain": "a.test"}]}
    (tmp_path / "s.json").write_text(
        json.dumps(state, ensure_ascii=False, indent=1), encoding, newline="\r\n"
    )
    assert read_storage_state(str(tmp_path / "s.json")).cookies[0].value == "é"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b'{"cookies": [\n{"value": "hunter2",}]}', "not JSON, from line 2"),
        ('{"cookies": "é hunter2"}'.encode("cp1252"), "not JSON in UTF-8 or UTF-16"),
        (b'{"session": "hunter2"}', r"context.storage_state\(\) saves"),
        (b" \n", "it is empty"),
        (b"# Netscape HTTP Cookie File\n", "no cookies in it"),
        (b"\nsession=hunter2; theme=dark", "neither JSON nor a cookies.txt: line 2"),
        (b'[{"name": "a", "value": "hunter2", "domain": "https://a.test"}]', "cookies.0.domain"),
        (b'{"cookies": [{"name": "a", "value": "hunter2"}]}', "cookies.0: .*needs a domain or a url"),
        (b'{"origins": [{"origin": "hunter2"}]}', "origins.0.origin"),
        (
            b'{"cookies": [{"name": "ok", "value": "", "domain": "a.test"}, {"name": "bad", "value": "hunter2;\\n", "domain": "a.test"}]}',
            "refuses the cookie 'bad'",
        ),
    ],
)
def test_a_bad_storage_state_names_the_cause_and_no_value(make, site, tmp_path, content, cause):
    if content:
        (tmp_path / "s.json").write_bytes(content)
    with pytest.raises(gui_gym.UsageError, match=cause) as raised:
        make(url=site.url, storage_state=tmp_path / "s.json").reset()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("way", ["argument", "url"])
def test_a_password_goes_to_the_start_pages_origin_alone(make, start_site, way):
    site, other = start_site(login="ada:p@ss"), start_site(login="ada:p@ss")
    site.pages["/"] = f"<a href=/away>Away</a><img src={other.url}/img><script>fetch('/data')</script>"
    site.pages["/away"] = f"{other.url}/redirected"
    given = {"url": f"http://ada:p%40ss@{site.host}"}
    if way == "argument":
        given = {"url": site.url, "http_credentials": {"username": "ada", "password": "p@ss"}}
    driver = Driver(make(**given, observe=["location"], size=SMALL)).reset()
    assert driver.observation["location"] == f"{site.url}/"
    assert site.heard["/data"]["Authorization"]
    assert driver.click("Away").names == ["Who are you?"]
    assert [headers["Authorization"] for headers in other.heard.values()] == [None] * len(other.heard)


def test_each_origin_gets_its_own_password_and_a_wrong_one_shows_the_refusal(make, start_site):
    site, other = start_site(login="ada:one"), start_site(login="bo:two")
    logins = [
        {"username": "ada", "password": "no"},
        {"username": "bo", "password": "two", "origin": f"{other.url}/"},
    ]
    driver = Driver(make(url=site.url, http_credentials=logins, size=SMALL)).reset()
    assert driver.names == ["Who are you?"]
    assert driver.do(actions.open(other.url)).names == ["ok"]


def test_a_site_that_turns_headless_browsers_away_never_hears_of_one(make, site):
    report = (
        "fetch('/from-%s', {headers: {Said: navigator.userAgent + JSON.stringify(navigator.userAgentData)}})"
    )
    site.pages = {f"/{kind}.js": report % kind for kind in ("worker", "shared", "service")}
    site.pages["/tab"] = f"<script>{report % 'tab'}</script>"
    page = """<a href=/tab target=_blank>Tab</a><script>new Worker('/worker.js'); new SharedWorker('/shared.js');
    navigator.serviceWorker.register('/service.js')</script>"""
    site.pages["/"] = lambda headers: "No robots" if "Headless" in str(headers) else page
    assert Driver(make(url=site.url, size=SMALL)).reset().names == ["No robots"]
    site.heard.clear()
    driver = Driver(make(url=site.url, user_agent=CHROME, size=SMALL)).reset().click("Tab")
    wait_until(
        lambda: {f"/from-{kind}" for kind in ("worker", "shared", "service", "tab")} <= set(site.heard)
    )
    assert {path: h["User-Agent"] for path, h in site.heard.items()} == dict.fromkeys(site.heard, CHROME)
    assert [(path, str(h)) for path, h in site.heard.items() if "Headless" in str(h)] == []
    assert site.heard["/"]["Sec-CH-UA-Platform"] == '"Windows"'
    assert '"Google Chrome";v="140"' in site.heard["/"]["Sec-CH-UA"]
    assert driver.js("navigator.platform") == "Win32"
