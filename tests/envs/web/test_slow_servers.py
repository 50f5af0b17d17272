"""A step shows what its action's requests bring, or says that they are not done."""

import itertools
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gui_gym import TaskSpec, actions
from gui_gym.envs.shared.browser import window
from gui_gym.envs.shared.browser.activity import Activity
from gui_gym.envs.shared.browser.settle import STILL_CHANGING, STILL_WAITING, Settler
from support.driver import GREEN, WHITE, Driver
from support.sweeps import in_turn

GO_GREEN = "const show = () => (top.document.body.style.background = 'green');"
STARTS_LATE = f"<body><script>{GO_GREEN} setTimeout(() => setTimeout(show, 200))</script>"
SLOW = "delay=0.7"  # three times what a step here waits for a request that may never end


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(window, "PATIENCE", 0.2)


@pytest.fixture
def waits(monkeypatch):
    """For each step that follows, whether it waited for the server until it gave up."""
    gave_up, give_up = [], Settler._give_up
    monkeypatch.setattr(Settler, "_give_up", lambda self: (gave_up.append(True), give_up(self)))
    return gave_up


def reacting(code, setup=""):
    return f"<button id=go>Go</button><script>{GO_GREEN} {setup}; go.onclick = () => {{ {code} }}</script>"


def added(tag, **properties):
    return f"document.body.append(Object.assign(document.createElement('{tag}'), {properties}))"


ACTIONS = {
    "navigation": f"location = '/late?{SLOW}'",
    "redirect": "location = '/redirect'",
    "refresh": "location = '/refresh'",
    "form": f"{added('form', method='post', action=f'/late?{SLOW}')}; document.forms[0].submit()",
    "script of the new page": "location = '/needs-script'",
    "frame": added("iframe", src=f"/late?{SLOW}", height=20),
    "follow-up": f"fetch('/a?{SLOW}').then(() => setTimeout(() => fetch('/b?delay=0.3').then(show), 100))",
    "upload": f"const x = new XMLHttpRequest(); x.onload = show; x.open('POST', '/up?{SLOW}'); x.send(new Blob(['a']))",
    "beside a spinner": f"setInterval(() => (go.title += '.'), 100); fetch('/a?{SLOW}').then(() => setTimeout(show, 900))",
}


ALWAYS = [("navigation", "running"), ("beside a spinner", "fixed")]
CASES = [case for case in itertools.product(ACTIONS, ["running", "fixed"]) if case not in ALWAYS]


@pytest.mark.parametrize("case", [*ALWAYS, *in_turn(CASES, 8)], ids=", ".join)
def test_a_slow_reply_is_waited_for(make, server, case):
    kind, clock = case
    server.pages |= {
        "/": reacting(ACTIONS[kind]),
        "/late": STARTS_LATE,
        "/redirect": (302, {"Location": f"/late?{SLOW}"}, b""),
        "/refresh": "<meta http-equiv=refresh content='1; url=/late'>",
        "/needs-script": f"<body><script defer src='/script?{SLOW}'></script>",
        "/script": (200, {"Content-Type": "text/javascript"}, f"{GO_GREEN} setTimeout(show)".encode()),
    }
    task = TaskSpec("web/test/slow", "Look.", start=server.url, feasible=False)
    driver = Driver(make(**({"task": task} if clock == "fixed" else {"url": server.url}), size=(400, 300)))
    assert (driver.reset().click("Go").background, driver.output) == (GREEN, "")


@pytest.mark.slow
def test_a_download_that_begins_late_is_waited_for(page):
    scripted = "Object.assign(document.createElement('a'), {href: '/b?delay=1.3', download: 'b.txt'}).click()"
    driver = page("<a href='/a?delay=1.3' download=a.txt>Link</a>" + reacting(scripted))
    assert [driver.click(name).output for name in ("Link", "Go")] == [
        "Downloaded a.txt.",
        "Downloaded b.txt.",
    ]


@pytest.mark.slow
def test_a_worker_that_does_not_answer_in_time_is_told(page):
    worker = "const worker = new Worker(URL.createObjectURL(new Blob([''])))"
    assert page(reacting("worker.postMessage(1)", worker)).click("Go").output == STILL_CHANGING


def in_worker(code):
    return f"const worker = new Worker(URL.createObjectURL(new Blob([`{code}`])))"


SLOW_ECHO = "fetch(origin + '/a?delay=1.3').then((reply) => reply.text()).then(postMessage)"
WORKERS = {
    "asked": (
        "worker.postMessage(1)",
        in_worker(f"onmessage = () => {SLOW_ECHO}") + "; worker.onmessage = show",
    ),
    "started by the click": ("new Worker('/worker.js?delay=0.1').onmessage = show", ""),
    "acknowledging first": (
        "worker.postMessage(1)",
        in_worker(f"onmessage = () => (postMessage(''), {SLOW_ECHO})")
        + "; worker.onmessage = (e) => e.data && show()",
    ),
}


@pytest.mark.parametrize("kind", in_turn(list(WORKERS), 3))
def test_a_workers_request_is_waited_for(page, server, kind):
    server.pages |= {
        "/a": "text",
        "/worker.js": (200, {"Content-Type": "text/javascript"}, SLOW_ECHO.encode()),
    }
    driver = page(reacting(*WORKERS[kind])).click("Go")
    assert (driver.background, driver.output) == (GREEN, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [
        in_worker("setInterval(() => fetch(origin + '/poll'), 80)"),
        in_worker("fetch(origin + '/never?delay=60'); postMessage(1)")
        + "; worker.onmessage = () => worker.terminate()",
        "new Worker('/missing.js')",
    ],
    ids=["polling", "ended", "missing"],
)
def test_a_worker_holds_no_step_for_good(page, waits, setup):
    driver = page(reacting("show()", setup)).click("Go")
    assert (driver.background, waits) == (GREEN, [])


def test_a_shared_workers_script_is_awaited_only_until_its_server_answers():
    activity, script = Activity(patience=60), {"requestId": "1", "loaderId": ""}
    waits = []
    for event in ("requestWillBeSent", "requestWillBeSentExtraInfo", "responseReceivedExtraInfo"):
        activity.handle(f"Network.{event}", script)
        waits.append(activity.busy_for() > 1)
    assert waits == [False, True, False]


def test_no_push_is_awaited_from_an_event_source_that_was_turned_down():
    activity, sent = Activity(patience=60), {"url": "http://app/events", "method": "GET"}
    source = {"requestId": "1", "loaderId": "1", "type": "EventSource", "timestamp": 0, "initiator": {}}
    activity.handle("Network.requestWillBeSent", {**source, "request": sent})
    assert activity.busy_for()
    activity.handle("Network.responseReceived", {**source, "response": {"status": 204}})
    assert not activity.busy_for()


def test_a_beacon_is_waited_for_or_told(page):
    driver = page(
        reacting("navigator.sendBeacon('/save?delay=' + delays.pop())", "const delays = [60, 0.5]"),
        step_timeout=2,
    )
    assert [driver.click("Go").output for _ in range(2)] == ["", STILL_WAITING]


@pytest.mark.slow
@pytest.mark.parametrize("again", ["requestAnimationFrame(draw)", "setTimeout(draw, 5)"])
def test_a_reply_shows_though_only_an_endless_loop_draws_it(page, again):
    loop = f"let replies = 0; (function draw() {{ go.innerText = 'Go ' + replies; {again} }})()"
    driver = page(reacting("fetch('/a?delay=0.9').then(() => replies++)", loop))
    for replies in range(3):
        assert driver.click(f"Go {replies}").names == [f"Go {replies + 1}"]
        assert driver.do(actions.move(0.5, 0.5)).output == ""


def test_the_first_frame_waits_too(page):
    driver = page(reacting("", f"fetch('/data?{SLOW}').then(() => setTimeout(show, 100))"))
    assert (driver.background, driver.output) == (GREEN, "")


@pytest.mark.slow
def test_a_body_that_comes_late_is_waited_for(page):
    class Trickle(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(
                b"HTTP/1.0 200 OK\r\nAccess-Control-Allow-Origin: *\r\nContent-Type: application/json\r\n\r\n["
            )
            time.sleep(0.9)
            self.wfile.write(b"]")

    with ThreadingHTTPServer(("127.0.0.1", 0), Trickle) as trickle:
        threading.Thread(target=trickle.serve_forever, args=(0.01,), daemon=True).start()
        reply = f"fetch('http://127.0.0.1:{trickle.server_port}')"
        for read in ("r.json()", "r.body.pipeTo(new WritableStream())"):
            driver = page(reacting(f"{reply}.then((r) => {read}).then(show)"), hosts=["127.0.0.1"]).click(
                "Go"
            )
            assert (driver.background, driver.output) == (GREEN, "")
        trickle.shutdown()


def test_a_request_that_outlasts_the_step_is_told_each_time_and_is_no_hang(page, waits):
    driver = page(
        reacting("fetch('/save?delay=60', {method: 'POST'}); setTimeout(show, 100)"), step_timeout=2
    )
    for _ in range(2):
        assert (driver.click("Go").output, driver.background) == (STILL_WAITING, GREEN)
        assert driver.do(actions.move(0.5, 0.5)).output == ""
    assert len(waits) == 1


@pytest.mark.slow
def test_a_long_poll_costs_one_wait_and_hides_no_other_request(page, waits):
    poll = "let n = 0; (function poll() { fetch(`/?action=poll&n=${n++}&delay=${n < 2 ? 2.5 : 0.4}`).then(poll) })()"
    driver = page(reacting(f"fetch('/?action=save&n=1&{SLOW}').then(show)", poll), step_timeout=2)
    assert driver.output == STILL_WAITING
    assert [driver.do(actions.wait(0.4)).output for _ in range(3)] == [""] * 3
    assert (driver.click("Go").background, driver.output) == (GREEN, "")
    driver.reset()
    assert len(waits) == 1


@pytest.mark.slow
def test_a_slow_poll_by_a_timer_is_not_taken_for_the_actions(page, waits):
    driver = page(reacting("show()", "setInterval(async () => { await 0; fetch('/poll?delay=60') }, 1100)"))
    assert driver.do(actions.wait(1.2)).output == ""
    assert (driver.click("Go").background, driver.output, waits) == (GREEN, "", [])


@pytest.mark.slow
def test_scrolling_or_dragging_into_a_slow_navigation_is_no_hang(page):
    leave = "onwheel = onmousedown = () => (location = '/never?delay=60')"
    driver = page(reacting("", leave), step_timeout=1)
    for action in (actions.scroll(0.5, 0.5, dy=1), actions.drag(0.5, 0.5, 0.9, 0.9)):
        assert "took too long" in driver.do(action).output and driver.names == ["Go"]


@pytest.mark.slow
def test_timers_that_take_too_long_to_run_are_told(page):
    work = "const began = new File([], '').lastModified; while (new File([], '').lastModified < began + 300);"
    driver = page(
        reacting(f"let n = 0; (function next() {{ {work} ++n < 20 ? setTimeout(next) : show() }})()")
    )
    assert (driver.click("Go").background, driver.output) == (WHITE, STILL_CHANGING)


@pytest.mark.slow
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_what_a_page_sends_as_it_leaves_holds_no_step(page, server, waits, host):
    server.pages |= {"/late": STARTS_LATE, "/count": (204, {}, b"")}
    send = "navigator.sendBeacon('/count'); navigator.sendBeacon('/count?delay=0.3'); fetch('/count', {keepalive: true})"
    leaving = f"onpagehide = onbeforeunload = document.onvisibilitychange = () => {{ {send} }}"
    link = f"<a href='{server.url.replace('127.0.0.1', host)}/late' ping=/count>Leave</a>"
    driver = page(link + reacting(send, leaving), hosts=["localhost"])
    assert driver.click("Go").output == ""
    assert (driver.click("Leave").background, driver.output, waits) == (GREEN, "", [])
