import time

import pytest

from gui_gym import TaskSpec, actions
from gui_gym.envs.shared.browser.settle import Settler
from support.driver import GREEN, RED, WHITE, Driver, same_pixels

FLIP = "const flip = () => (document.body.style.background = (window.on = !window.on) ? 'green' : 'red');"
REACTIONS = {
    "timer": "setTimeout(flip, 300)",
    "chain of timers": "setTimeout(() => setTimeout(() => requestAnimationFrame(flip), 400), 400)",
    "interval": "let n = 0; const id = setInterval(() => ++n == 20 && (clearInterval(id), flip()), 50)",
    "scheduled task": "scheduler.postTask(flip, {delay: 300})",
    "request": "fetch('/reply?delay=0.05').then((r) => r.text()).then(flip)",
    "xhr": "const x = new XMLHttpRequest(); x.onload = flip; x.open('GET', '/reply?delay=0.05'); x.send()",
    "debounced request": "setTimeout(() => fetch('/reply?delay=0.05').then(() => setTimeout(flip, 100)), 250)",
    "script": "document.head.append(Object.assign(document.createElement('script'), {src: '/s?delay=0.05&' + Math.random(), onload: flip, onerror: flip}))",
    "image": "Object.assign(new Image(), {onerror: flip, src: '/i?delay=0.05&' + Math.random()})",
    "transition": "document.body.style.transition = 'background 600ms'; flip()",
    "animation's end": "this.animate({opacity: [1, 0.5]}, 500).onfinish = flip",
    "worker": "const w = new Worker(URL.createObjectURL(new Blob(['onmessage = () => postMessage(1)']))); w.onmessage = flip; w.postMessage(1)",
    "view transition": "document.startViewTransition(flip)",
    "view transition's start": "document.startViewTransition(() => {}).ready.then(flip)",
    "observer": "const o = new ResizeObserver(() => (o.disconnect(), flip())); o.observe(this)",
}


def reacting(code):
    return f"<button id=go>Go</button><script>{FLIP} go.onclick = function () {{ {code} }}</script>"


@pytest.mark.parametrize("kind", REACTIONS)
def test_a_clicks_own_frame_shows_its_result(page, kind):
    driver = page(reacting(REACTIONS[kind]))
    assert [driver.click("Go").background for _ in range(6)] == [GREEN, RED] * 3


@pytest.mark.slow
def test_a_slow_reply_shows_fifty_times_out_of_fifty(page):
    driver = page(reacting("fetch('/reply?delay=0.3').then(flip)"))
    assert [driver.click("Go").background for _ in range(50)] == [GREEN, RED] * 25


def test_a_navigation_its_redirect_and_its_styles_are_waited_for(page, server):
    server.pages["/hop"] = "<script>setTimeout(() => location.replace('/end?delay=0.1'), 200)</script>"
    server.pages["/end"] = "<link rel=stylesheet href='/css?delay=0.1'>"
    server.pages["/css"] = 200, {"Content-Type": "text/css"}, b"body { background: green }"
    assert page("<a href='/hop?delay=0.1'>Go</a>").click("Go").background == GREEN


@pytest.mark.parametrize("lag", [0, 0.1])
def test_a_long_timer_needs_a_wait_however_busy_the_machine(make, tmp_path, monkeypatch, lag):
    (tmp_path / "late.html").write_text(reacting("setTimeout(flip, 1500)"))
    driver, run = Driver(make(url=tmp_path / "late.html", size=(400, 300))).reset(), Settler._run_timers
    assert driver.click("Go").background == WHITE
    monkeypatch.setattr(
        Settler, "_run_timers", lambda *given, **named: time.sleep(lag) or run(*given, **named)
    )
    assert driver.do(actions.wait(1.5)).background == GREEN


def test_a_toast_is_seen_before_it_goes(page):
    assert page(reacting("flip(); setTimeout(flip, 3000)")).click("Go").background == GREEN


@pytest.mark.parametrize(
    "forever",
    [
        "setInterval(() => (document.title = Math.random()), 10)",
        "(function frame() { go.style.rotate = performance.now() % 2 + 'deg'; requestAnimationFrame(frame) })()",
        "go.animate({opacity: [1, 0.5]}, {duration: 300, iterations: Infinity})",
        "(function poll() { fetch('/poll?delay=60').then(poll) })()",
        "setInterval(() => fetch('/poll'), 500)",
        "new EventSource('/events?delay=60')",
    ],
)
def test_endless_activity_holds_up_no_later_step(make, server, forever):
    """Page time stands in for a stopwatch: a step that ran to its limit would pass three seconds of it."""
    server.pages["/"] = reacting("setTimeout(flip, 100)") + f"<script>{forever}</script>"
    task = TaskSpec(
        "web/test/endless", "Look.", start=server.url, feasible=False
    )  # no real time moves its clock
    driver = Driver(make(task=task, size=(400, 300), step_timeout=3)).reset()
    before = driver.click("Go").js("performance.now()")
    assert [driver.click("Go").background for _ in range(4)] == [RED, GREEN] * 2
    assert driver.js("performance.now()") - before < 3000
    assert driver.gui.backend._active.window.tab.activity.busy_for() == 0


def test_a_seed_fixes_a_pages_randomness_and_its_date(make, tmp_path):
    path = tmp_path / "dice.html"
    path.write_text(
        "<script>document.write(Math.random(), new Date(), crypto.getRandomValues(new Uint8Array(4)))</script>"
    )
    first, second = (Driver(make(url=path.as_uri(), size=(400, 300))).reset(7) for _ in range(2))
    assert same_pixels(first.observation, second.observation)
    assert "Mar 12 2026" in first.names[0]
    assert first.names != second.reset(8).names


def test_a_blinking_caret_and_a_spinner_give_the_same_pixels(page):
    spinner = "<style>@keyframes s { to { rotate: 1turn } }</style><p style='animation: s 1s infinite'>Wait"
    driver = page(f"<input aria-label=Field>{spinner}").click("Field")
    first = driver.observation
    assert all(same_pixels(first, driver.do(actions.wait(0.3)).observation) for _ in range(3))
