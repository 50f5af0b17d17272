import pytest

from gui_gym import actions
from support.driver import GREEN, WHITE, same_pixels

SECOND = (
    "<body style='background: green'><input aria-label=Field><button onclick='window.close()'>Close</button>"
)


@pytest.mark.parametrize(
    "opener",
    [
        "<a href='/b?delay=0.2' target=_blank>Open</a>",
        "<button onclick='window.open(`/b`)'>Open</button>",
        "<button onclick='window.open(`/b`, `popup`, `width=200,height=100`)'>Open</button>",
        "<button onclick='setTimeout(() => window.open(`/b`), 100)'>Open</button>",
        "<form action=/b target=_blank><button>Open</button></form>",
    ],
)
def test_a_new_tab_shows_at_once_takes_input_and_is_gone_after_reset(page, server, opener):
    server.pages["/b"] = SECOND
    driver = page(opener)
    first = driver.observation
    assert driver.click("Open").background == GREEN
    assert driver.click("Field").do(actions.type("hi")).element("Field").value == "hi"
    assert same_pixels(driver.reset().observation, first)
    assert "last tab" in driver.refusal(actions.key("ctrl+w"))


@pytest.mark.parametrize("leave", ["Close", "ctrl+w", "ctrl+tab", "back"])
def test_leaving_a_tab_shows_the_one_before(page, server, leave):
    server.pages["/b"] = SECOND
    driver = page("<button onclick='window.open(`/b`)'>Open</button>").click("Open")
    moves = {"Close": actions.click(*driver.at("Close")), "back": actions.back()}
    assert driver.do(moves.get(leave) or actions.key(leave)).background == WHITE
    assert driver.click("Open").background == GREEN


def test_a_middle_click_opens_a_link_in_a_tab(page, server):
    server.pages["/b"] = SECOND
    driver = page("<a href=/b>Open</a>")
    assert driver.do(actions.middle_click(*driver.at("Open"))).background == GREEN


def test_tabs_have_a_limit(page):
    driver = page("<button onclick='for (let n = 0; n < 20; n++) window.open(`/b`)'>Open</button>").click(
        "Open"
    )
    assert "refused" in driver.output
    assert driver.names == ["ok"]


def test_history_home_open_and_reload(page, server):
    server.pages["/b"] = "<p>B"
    driver = page("<a href=/b>A</a>")
    assert "no page to go back" in driver.refusal(actions.back())
    assert driver.click("A").names == ["B"]
    assert driver.do(actions.back()).names == ["A"]
    assert driver.do(actions.forward()).names == ["B"]
    assert driver.do(actions.home()).names == ["A"]
    assert driver.do(actions.open(f"{server.host}/b")).names == ["B"]
    server.pages["/b"] = "<p>Newer"
    assert driver.do(actions.key("f5")).names == ["Newer"]


def test_history_within_one_document(page):
    driver = page(
        "<button onclick='history.pushState(1, ``, `/two`); show()'>Go</button><p id=where></p>"
        "<script>show = onpopstate = () => (where.textContent = location.pathname); show()</script>"
    )
    assert "/two" in driver.click("Go").names
    assert "/" in driver.do(actions.back()).names


def test_nothing_that_a_page_stored_outlives_a_reset_or_reaches_another_env(page):
    html = """<p id=seen></p><button id=keep>Keep</button><script>
    keep.onclick = () => { localStorage.a = sessionStorage.b = name = 'x'; document.cookie = 'c=x'; indexedDB.open('d'); caches.open('e') };
    Promise.all([indexedDB.databases(), caches.keys()]).then((stores) => {
      const kept = [localStorage.a, sessionStorage.b, name, document.cookie, ...stores.flat()];
      seen.textContent = kept.filter(Boolean).length;
    });
    </script>"""
    driver, other = page(html), page(html)
    assert "6" in driver.click("Keep").do(actions.key("f5"), actions.wait(0.2)).names
    assert "0" in other.do(actions.key("f5"), actions.wait(0.2)).names
    assert "0" in driver.reset().do(actions.wait(0.2)).names


@pytest.mark.parametrize("address", ["mailto:someone@example.invalid", "/empty"])
def test_a_tab_that_gets_no_page_is_closed(page, server, address):
    server.pages["/empty"] = 204, {}, b""
    driver = page(f"<a href={address} target=_blank>Open</a>").click("Open")
    assert driver.names == ["Open"]


def test_a_tab_that_its_opener_writes_has_timers_and_lists(page):
    written = "<select aria-label=Size><option>S<option>M</select><img src=/none onerror=later()>"
    driver = page(f"""<button id=go>Open</button><script>go.onclick = () => {{
      const tab = window.open();
      tab.later = () => tab.setTimeout(() => (tab.document.body.style.background = 'green'), 100);
      tab.document.write('{written}');
      tab.document.close();
    }}</script>""")
    assert driver.click("Open").background == GREEN
    assert "M" in driver.click("Size").names


def test_an_opener_goes_on_running_behind_its_new_tab(page, server):
    server.pages["/b"] = SECOND
    driver = page("""<button id=go>Open</button><script>go.onclick = async () => {
      const tab = window.open();
      await fetch('/address?delay=0.2');
      setTimeout(() => (tab.location = '/b'), 100);
    }</script>""")
    assert driver.click("Open").background == GREEN


@pytest.mark.parametrize(
    "opener", ["window.open(`/b`)", "document.body.innerHTML = `<iframe src=/b></iframe>`"]
)
def test_timers_run_in_a_page_that_a_script_opened(page, server, opener):
    server.pages["/b"] = (
        "<p id=state>Early<script>setTimeout(() => (state.textContent = 'Late'), 300)</script>"
    )
    assert page(f"<button onclick='{opener}'>Open</button>").click("Open").names == ["Late"]
