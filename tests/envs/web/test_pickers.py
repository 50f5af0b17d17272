import numpy as np
import pytest

from gui_gym import actions

SELECT = """<select aria-label=Size onchange="top.postMessage(this.value, '*')">
<option>Small<option value=m>Medium<option disabled>Huge</select>"""
LISTENER = "<script>changes = []; onmessage = (e) => changes.push(e.data)</script>"


@pytest.fixture(params=["page", "iframe", "cross-site iframe", "shadow root", "modal dialog"])
def with_list(request, page, server):
    server.pages["/inner"] = SELECT
    other_site = server.url.replace("127.0.0.1", "localhost")
    html = {
        "page": SELECT,
        "iframe": "<iframe src=/inner style='margin: 30px'></iframe>",
        "cross-site iframe": f"<iframe src={other_site}/inner style='margin: 30px'></iframe>",
        "shadow root": f"<p id=host><script>host.attachShadow({{mode: 'closed'}}).innerHTML = `{SELECT}`</script>",
        "modal dialog": f"<dialog id=box>{SELECT}</dialog><script>box.showModal()</script>",
    }
    return page(LISTENER + html[request.param])


def test_a_list_opens_on_screen_and_takes_a_click(with_list):
    closed = with_list.screenshot
    left, top, right, bottom = with_list.click("Size").element("Medium", "option").box
    area = np.s_[int(top * 300) : int(bottom * 300), int(left * 400) : int(right * 400)]
    assert (with_list.screenshot[area] != closed[area]).any()
    with_list.click("Medium", "option")
    assert (with_list.element("Size").value, with_list.js("changes")) == ("Medium", ["m"])
    assert "Small" not in with_list.names


def test_select_gives_the_same_value(with_list):
    with_list.do(actions.select(*with_list.at("Size"), "medium"))
    assert (with_list.element("Size").value, with_list.js("changes")) == ("Medium", ["m"])


def test_a_list_by_keyboard(page):
    driver = page(LISTENER + SELECT).click("Size").do(actions.key("down"), actions.key("enter"))
    assert driver.element("Size").value == "Medium"
    assert "Small" not in driver.names


def test_a_missing_or_disabled_option_is_refused(page):
    driver = page(LISTENER + SELECT)
    assert "Small, Medium" in driver.refusal(actions.select(*driver.at("Size"), "Huge"))
    assert driver.click("Size").click("Huge").element("Size").value == "Small"
    assert "no list" in page("<p>Text").refusal(actions.select(0.5, 0.5, "Small"))


DATE = "<input type=date aria-label=Day value=2026-03-12 onchange='window.changed = this.value'>"


@pytest.mark.parametrize("text", ["2026-04-05", "April 5, 2026", "2026年4月5日", "04052026", "04/05/2026"])
def test_a_date_field_takes_a_typed_date(page, text):
    driver = page(DATE)
    left, top, _, bottom = driver.element("Day").box
    driver.do(actions.click(left + 0.02, (top + bottom) / 2), actions.type(text))
    assert driver.js("changed") == "2026-04-05"


def test_a_date_field_takes_select_and_clicks_on_its_calendar(page):
    driver = page(DATE)
    assert driver.do(actions.select(*driver.at("Day"), "2026-05-01")).js("changed") == "2026-05-01"
    _, top, right, bottom = driver.element("Day").box
    driver.do(actions.click(right - 0.02, (top + bottom) / 2)).click("Next month").click("2026-06-17")
    assert driver.js("changed") == "2026-06-17"


@pytest.mark.parametrize(
    ("kind", "value"),
    [("time", "14:30"), ("month", "2026-07"), ("datetime-local", "2026-07-01T08:15"), ("color", "#12ab34")],
)
def test_other_native_fields_take_select(page, kind, value):
    driver = page(f"<input id=field type={kind} aria-label=Field>")
    assert driver.do(actions.select(*driver.at("Field"), value)).js("field.value") == value
    assert "That field takes" in driver.refusal(actions.select(*driver.at("Field"), "soon"))


def test_a_list_works_on_a_page_that_reuses_the_names_of_built_ins(page):
    classes = "<script>function Event() {} function Map() {} function Node() {} function Set() {}</script>"
    assert page(classes + LISTENER + SELECT).click("Size").click("Medium").js("changes") == ["m"]


def test_suggestions_narrow_with_typing_and_take_a_click(page):
    driver = page("<input aria-label=Fruit list=all><datalist id=all><option>apple<option>pear</datalist>")
    assert driver.click("Fruit").names == ["Fruit", "apple", "pear"]
    assert driver.do(actions.type("ea")).names == ["Fruit", "pear"]
    assert driver.click("pear").element("Fruit").value == "pear"
    assert driver.names == ["Fruit"]


def test_a_refused_submit_shows_why_and_takes_no_input(page):
    driver = page(
        "<form><input required aria-label=Name><button>Send</button><br><input required aria-label=City>"
        "<button type=button onclick='form.checkValidity()'>Check</button></form>"
    )
    city = driver.at("City")
    assert driver.click("Check").js("document.activeElement.textContent") == "Check"
    below_the_form = np.s_[54:, :200]
    driver.click("Name").do(actions.type("Ann")).click("Send")
    assert driver.screenshot[below_the_form].min() < 100
    driver.do(actions.click(*city), actions.type("Oslo"))
    assert driver.element("City").value == "Oslo"
    assert driver.screenshot[below_the_form].min() > 200
