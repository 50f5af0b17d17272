import pytest

from gui_gym import actions

LOG = """<body style="margin: 0; height: 100vh"><script>
log = [];
for (const type of ['click', 'dblclick', 'contextmenu', 'auxclick', 'mousedown', 'mouseup'])
  addEventListener(type, (e) => log.push([type, e.clientX, e.clientY, e.button, e.detail, e.timeStamp]));
</script>"""
LONG = '<body style="margin: 0"><div style="width: 3000px; height: 3000px"></div>'
HANDLE = """<div id=handle style="position: fixed; left: 20px; top: 20px; width: 40px; height: 40px; background: red"></div>
<script>
let moves = -1;
down = false;
handle.onmousedown = () => { moves = 0; down = true; };
onmouseup = () => { moves = -1; down = false; };
onmousemove = (e) => {
  if (moves >= 0 && e.buttons && ++moves > 4) Object.assign(handle.style, {left: e.clientX - 20 + 'px', top: e.clientY - 20 + 'px'});
};
</script>"""
HTML5 = """<div draggable=true ondragstart="event.dataTransfer.setData('text', 'parcel')" style="width: 80px">Card</div>
<div style="margin: 100px; padding: 30px" ondragover="event.preventDefault()"
  ondrop="this.textContent = 'Got ' + event.dataTransfer.getData('text')">Zone</div>"""


def events(driver, kind):
    return [event[1:] for event in driver.js("log") if event[0] == kind]


def test_a_point_names_its_pixel(page):
    driver = page(LOG, size=(1280, 720))
    columns = [0, 1, 7, 333, 641, 1279]
    driver.do(*(actions.click(x / 1280, 0.5) for x in columns), actions.click(1, 1))
    assert [event[:2] for event in events(driver, "click")] == [[x, 360] for x in columns] + [[1279, 719]]


@pytest.mark.parametrize(
    ("action", "event", "button", "detail"),
    [
        (actions.click, "click", 0, 1),
        (actions.double_click, "dblclick", 0, 2),
        (actions.triple_click, "click", 0, 3),
        (actions.right_click, "contextmenu", 2, 0),
        (actions.middle_click, "auxclick", 1, 1),
    ],
)
def test_each_kind_of_click(page, action, event, button, detail):
    driver = page(LOG).do(action(0.25, 0.5))
    assert events(driver, event)[-1][:4] == [100, 150, button, detail]


def test_a_long_press_lasts_its_duration_on_the_pages_clock(page):
    driver = page(LOG).do(actions.long_press(0.5, 0.5, 2))
    assert 2000 <= events(driver, "mouseup")[0][-1] - events(driver, "mousedown")[0][-1] < 2200


def test_move_hovers(page):
    driver = page("<style>p + p { display: none } p:hover + p { display: block }</style><p>Menu<p>Item")
    assert "Item" not in driver.names
    assert "Item" in driver.do(actions.move(*driver.at("Menu"))).names


def test_a_drag_is_many_moves_and_ends_with_the_button_up(page):
    driver = page(HANDLE).do(actions.drag(0.1, 40 / 300, 0.75, 0.5))
    assert driver.js("[handle.style.left, handle.style.top, down]") == ["280px", "130px", False]


def test_a_drag_in_three_actions(page):
    driver = page(HANDLE).do(actions.mouse_down(0.1, 40 / 300), actions.move(0.5, 0.5))
    assert driver.js("[handle.style.left, down]") == ["180px", True]
    assert driver.do(actions.mouse_up(0.75, 0.5)).js("[handle.style.left, down]") == ["280px", False]


def test_html5_drag_and_drop(page):
    driver = page(HTML5)
    assert "Got parcel" in driver.do(actions.drag(*driver.at("Card"), *driver.at("Zone"))).names


def test_html5_drag_in_three_actions_and_one_that_misses(page):
    driver = page(HTML5)
    card, zone = driver.at("Card"), driver.at("Zone")
    assert "Zone" in driver.do(actions.drag(*card, 0.95, 0.95)).names
    driver.do(actions.mouse_down(*card), actions.move(0.5, 0.2), actions.mouse_up(*zone))
    assert "Got parcel" in driver.names


def test_a_drag_moves_a_native_slider(page):
    driver = page("<input id=level type=range value=0 aria-label=Level style='width: 300px'>")
    left, top, right, bottom = driver.element("Level").box
    driver.do(actions.drag(left + 0.01, (top + bottom) / 2, right, (top + bottom) / 2))
    assert driver.element("Level").value == "100"


def test_a_notch_scrolls_100_pixels_and_a_swipe_follows_the_finger(page):
    driver = page(LONG).do(actions.scroll(0.5, 0.5, dx=1, dy=3))
    assert driver.js("[scrollX, scrollY]") == [100, 300]
    assert driver.do(actions.swipe(0.5, 0.8, 0.5, 0.3)).js("scrollY") == 450
    assert driver.do(actions.scroll(0.5, 0.5, dy=-0.5)).js("scrollY") == 400


def test_the_wheel_turns_the_box_under_the_pointer(page):
    driver = page(f"<div id=box style='height: 100px; overflow: auto'>{'<p>row' * 50}</div>{LONG}")
    assert driver.do(actions.scroll(0.3, 0.2, dy=2)).js("[box.scrollTop, scrollY]") == [200, 0]


def test_a_pinch_reaches_the_page_as_a_touchpad_reports_it(page):
    driver = page(f"{LOG}<script>onwheel = (e) => log.push([e.ctrlKey, Math.sign(e.deltaY)])</script>")
    assert driver.do(actions.pinch(0.5, 0.5, 1), actions.pinch(0.5, 0.5, -1)).js("log") == [
        [True, -1],
        [True, 1],
    ]


def test_zoom_enlarges_one_screenshot_and_points_keep_their_meaning(page):
    driver = page(f"{LOG}<div style='width: 200px; height: 150px; background: red'></div>")
    assert driver.do(actions.zoom(0, 0, 0.5, 0.5)).background == (255, 0, 0)
    assert driver.do(actions.click(0.75, 0.5)).background == (255, 255, 255)
    assert events(driver, "click")[0][:2] == [300, 150]
