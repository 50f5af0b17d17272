import pytest

from gui_gym import actions


def asking(call):
    return f"<p id=reply>none</p><button onclick='reply.textContent = `got ${{{call}}}`'>Ask</button>"


def test_an_alert_is_reported_and_blocks_nothing(page):
    driver = page(asking('alert("Pick a size")')).click("Ask")
    assert "Pick a size" in driver.output
    assert "got undefined" in driver.names
    assert driver.do(actions.move(0.5, 0.5)).output == ""


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("enter", "got true"), ("escape", "got false"), ("OK", "got true"), ("Cancel", "got false")],
)
def test_a_confirm_waits_on_screen_for_its_answer(page, answer, expected):
    driver = page(asking('confirm("Pick a <b>size")'))
    before = driver.screenshot
    assert "Pick a <b>size" in driver.click("Ask").output
    assert (driver.screenshot != before).any()
    driver.do(actions.key(answer)) if answer.islower() else driver.click(answer)
    assert expected in driver.names


def test_a_prompt_takes_text(page):
    driver = page(asking('prompt("Pick a size", "M")')).click("Ask")
    assert "Pick a size" in driver.output
    assert "got 大号" in driver.do(actions.type("大号\n")).names
    assert "got M" in driver.click("Ask").do(actions.key("enter")).names
    assert "got null" in driver.click("Ask").click("Cancel").names


def test_a_policy_that_ignores_a_dialog_is_not_stuck(page):
    driver = page(
        asking('confirm("Sure?")')
        + "<button style='position: fixed; bottom: 0' onclick='this.remove()'>Other</button>"
    )
    other = driver.at("Other")
    driver.click("Ask").do(actions.click(*other))
    assert driver.names == ["got false", "Ask"]


def test_dialogs_while_a_page_loads_and_in_a_row(page):
    driver = page("<script>alert('One'); document.write(confirm('Two'), ' ', confirm('Three'))</script>")
    assert "One" in driver.output and "Two" in driver.output
    assert "Three" in driver.do(actions.key("enter")).output
    assert driver.do(actions.key("escape")).names == ["true false"]


def test_a_dialog_from_a_timer_and_reset_with_one_open(page):
    driver = page("<button onclick='setTimeout(() => confirm(`Later`), 200)'>Ask</button>").click("Ask")
    assert "Later" in driver.output
    assert driver.reset().names == ["Ask"]


def test_a_page_cannot_refuse_to_be_left(page):
    driver = page("<a href=/next>Go</a><script>onbeforeunload = (e) => e.preventDefault()</script>")
    assert driver.click("Go").names == ["ok"]
