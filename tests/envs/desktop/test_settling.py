from gui_gym import actions
from gui_gym.envs.desktop.settle import Settler
from support.driver import same_pixels


def is_fresh(driver):
    return same_pixels(driver.observation, driver.do(actions.wait(0.7)).observation)


def test_the_frame_shows_a_slow_dialog(editor):
    before = editor.observation
    assert not same_pixels(before, editor.do(actions.key("ctrl+o")).observation)
    assert editor.title == "Open File" and is_fresh(editor)


def test_the_frame_shows_what_follows_work_or_a_short_sleep(desktop):
    driver = desktop(command="lxterminal")
    for slow in ("sleep 0.4", "python3 -c 'sum(range(20_000_000))'"):
        driver.do(actions.type(f"clear; {slow}; echo $((6 * 7))\n"))
        assert "42" in driver.element("Terminal", "terminal").value and is_fresh(driver)


def test_a_long_sleep_is_not_waited_for(desktop):
    driver = desktop(command="lxterminal").do(actions.type("sleep 8; echo $((6 * 7))\n"))
    assert "42" not in driver.element("Terminal", "terminal").value


def test_an_endless_loop_costs_the_deadline_once_and_can_be_stopped(desktop, monkeypatch):
    results, until_idle = [], Settler.until_idle
    monkeypatch.setattr(
        Settler,
        "until_idle",
        lambda *given, **named: results.append(until_idle(*given, **named)) or results[-1],
    )
    driver = desktop(command="mousepad")
    driver.gui.backend.desktop.settler._deadline = 1
    driver.sh("while true; do :; done &")
    driver.do(actions.type("a"), actions.type("b"), actions.key("c"))
    assert results.count(None) == 1 and driver.element("", "textbox").value == "abc"
    driver.sh("pkill -f 'while tru[e]'")
    assert not driver.do(actions.key("d")).gui.backend.desktop.settler._restless


def test_an_endless_animation_ends_the_wait(desktop):
    driver = desktop(command="lxterminal").do(actions.type("while sleep 0.1; do date +%N; done\n"))
    assert not is_fresh(driver)
    assert is_fresh(driver.do(actions.key("ctrl+c")))
