"""Pages that share their time with a server."""

import datetime
import io
import json
import threading
import time
import wave

import pytest
from websockets.sync.server import serve

from gui_gym import TaskSpec, actions
from support.driver import GREEN, WHITE, Driver, same_pixels
from support.processes import wait_until
from support.sweeps import in_turn

GO_GREEN = "const show = () => (document.body.style.background = 'green');"
# The usual form of a debounce: it asks the date, and waits again for what is left.
DEBOUNCE = """
    function debounce(act, wait) {
      const began = Date.now();
      const check = () => (Date.now() - began >= wait ? act() : setTimeout(check, began + wait - Date.now()));
      setTimeout(check, wait);
    }"""


def reacting(code, setup=""):
    return f"<button id=go>Go</button><script>{GO_GREEN} {setup}; go.onclick = () => {{ {code} }}</script>"


def task_at(url="", **fields):
    return TaskSpec("web/test/live", "Look.", start=url, feasible=False, max_steps=100, **fields)


def lead_of(driver, expression="Date.now()"):
    """Bounds, in seconds, on how far the page's date is ahead of ours. They hold however slow the call is."""
    before, date, after = time.time(), driver.js(expression) / 1000, time.time()
    return date - after, date - before


def is_on_time(driver, offset=0, expression="Date.now()"):
    least, most = lead_of(driver, expression)
    return least - offset < 1.5 and most - offset > -0.1


class SharedClock:
    def __init__(self, url):
        self.url = url

    def start(self):
        return self.url

    def set_clock(self, offset):
        SharedClock.offset = offset

    def reset(self, seed): ...
    def state(self): ...
    def stop(self): ...


def test_the_date_is_the_real_one_after_thought_and_after_skipped_timers(page, server):
    server.pages["/frame"] = "<p>Frame"
    count = "setTimeout(() => debounce(() => go.after('.'), 400), 900)"
    driver = page(reacting(count, DEBOUNCE) + "<iframe src=/frame></iframe><a href=/?again>Again</a>")
    time.sleep(0.5)
    assert is_on_time(driver)
    dates = []
    for clicks in range(1, 5):
        assert driver.click("Go").js("document.body.innerText").count(".") == clicks
        assert is_on_time(driver) and is_on_time(driver, expression="frames[0].Date.now()")
        dates.append(driver.js("Date.now()"))
    assert dates == sorted(dates)
    assert is_on_time(driver.click("Again"))


@pytest.mark.slow
def test_a_service_and_its_page_have_one_clock_and_the_start_repeats(make, server):
    server.pages["/"] = """<p id=late></p><script src='/slow?delay=0.3'></script><script>
        document.write(new Intl.DateTimeFormat('en').format());
        setTimeout(() => (late.textContent = 'Late'), 1100)</script><img src='/slow?delay=1.2'>"""
    task = task_at(service=SharedClock(server.url), clock=datetime.datetime(2020, 5, 17, 9, 30))
    driver = Driver(make(task=task, size=(400, 300))).reset()
    first = driver.observation
    wait_until(lambda: "Late" in driver.names, 20)
    assert "5/17/2020" in driver.names[0]
    for date in ("Date.now()", "performance.timeOrigin + performance.now()", "+new Date()"):
        assert is_on_time(driver, SharedClock.offset, date)
    server.pages["/"] = server.pages["/"].replace("delay=1.2", "delay=0")
    assert same_pixels(first, driver.reset().observation)


def test_a_page_refreshes_its_token_and_polls_while_the_policy_thinks(page, server):
    page("""<script>
        setInterval(() => fetch('/refresh'), 1100);
        (function poll() { fetch('/poll').then(() => setTimeout(poll, 200)) })()</script>""")
    server.requests.clear()
    began = time.monotonic()
    wait_until(lambda: server.requests.count("/refresh") >= 2 and server.requests.count("/poll") >= 4, 30)
    assert server.requests.count("/refresh") <= (time.monotonic() - began) / 1.1 + 2


@pytest.mark.slow
def test_thinking_takes_nothing_from_the_next_toast_or_its_fade(page):
    fade = "go.animate({opacity: [1, 0]}, 60000); show(); setTimeout(() => go.remove(), 60000)"
    driver = page(reacting(fade))
    time.sleep(1)
    assert driver.click("Go").js("go.getAnimations()[0].currentTime") < 500


def test_a_task_with_a_fixed_date_stands_still_between_steps(make, server):
    server.pages["/"] = "<script>setInterval(() => fetch('/poll'), 100)</script>"
    driver = Driver(make(task=task_at(server.url), size=(400, 300))).reset()
    before = driver.js("Date.now()"), len(server.requests)
    time.sleep(0.8)
    assert (driver.js("Date.now()"), len(server.requests)) == before


def test_real_time_can_be_switched_on_and_off(make, server):
    code = (
        "window.began = performance.now(); setTimeout(() => (show(), fetch('/timer')), 300); fetch('/click')"
    )
    server.pages["/"] = reacting(code, "setInterval(() => (window.ticks = (window.ticks ?? 0) + 1), 20)")
    driver = Driver(make(task=task_at(server.url), size=(400, 300))).reset()
    window, ticks = driver.gui.backend._active.window, driver.js("ticks")
    window.configure(realTime=True)
    driver.js("void go.animate({opacity: [1, 0.5]}, 100).finished.then(() => (window.faded = true))")
    wait_until(lambda: driver.js(f"window.faded && ticks > {ticks + 3}"), 20)
    before, page_before = time.monotonic(), driver.js("performance.now()")
    assert driver.click("Go").background == GREEN
    assert 0.3 <= (driver.js("performance.now()") - page_before) / 1000 <= time.monotonic() - before
    window.configure(realTime=False)
    ticks = driver.js("ticks")
    time.sleep(0.2)
    assert driver.js("ticks") == ticks and driver.js("new Date().getFullYear()") == 2026


@pytest.mark.slow
def test_an_action_that_a_dialog_gets_ahead_of_says_so(page, server):
    driver = page(reacting("show()", "setTimeout(() => (fetch('/asking'), confirm('Stay?')), 1200)"))
    wait_until(lambda: "/asking" in server.requests, 20)
    time.sleep(0.2)
    assert "not carried out" in driver.do(actions.key("enter")).output and "Stay?" in driver.names


@pytest.fixture
def sockets():
    """The URL of a WebSocket server, and a list of its clients."""
    clients = []

    def talk(client):
        clients.append(client)
        for message in client:
            client.send(message)

    with serve(talk, "127.0.0.1", 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{running.socket.getsockname()[1]}", clients


def test_pushes_show_when_they_come_between_steps_or_just_after_a_request(page, server, sockets):
    url, clients = sockets
    listen = f"new WebSocket({json.dumps(url)}).onmessage = ({{data}}) => setTimeout(() => (data == 'Sent.' ? show() : go.after(data)), 50)"
    driver = page(reacting("fetch('/send', {method: 'POST'})", listen), hosts=["127.0.0.1"])
    clients[0].send("Unasked.")
    wait_until(lambda: "Unasked." in driver.js("document.body.innerText"), 20)

    class Pushing(list):
        def append(self, body):
            threading.Timer(0.2, clients[0].send, ["Sent."]).start()

    server.bodies = Pushing()
    assert (driver.click("Go").background, driver.output) == (GREEN, "")


def one_second_of_sound():
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    return file.getvalue()


@pytest.mark.parametrize("kind", in_turn(["free play", "task", "file"], 3))
def test_media_plays_on_with_wait(make, server, tmp_path, kind):
    """The server sends no ranges, so only the file can be sought in."""
    setup = "sound.onended = show; window.times = new Set(); sound.ontimeupdate = () => times.add(sound.currentTime)"
    html = "<audio id=sound src=sound.wav></audio>" + reacting("sound.play()", setup)
    server.pages |= {"/": html, "/sound.wav": (200, {"Content-Type": "audio/wav"}, one_second_of_sound())}
    (tmp_path / "sound.wav").write_bytes(one_second_of_sound())
    (tmp_path / "page.html").write_text(html)
    where = {"free play": {"url": server.url}, "task": {"task": task_at(server.url)}}
    driver = Driver(make(**where.get(kind, {"url": tmp_path / "page.html"}), size=(400, 300))).reset()
    assert driver.click("Go").background == WHITE or kind == "free play"
    assert driver.js("sound.playbackRate") == 1
    assert driver.do(actions.wait(1.8)).background == GREEN
    assert driver.js("sound.ended && times.size > 1")
