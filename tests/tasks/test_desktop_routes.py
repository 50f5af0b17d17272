"""Other routes and unasked changes, in the real programs."""

import pytest

import gui_gym
from gui_gym import Locale, actions
from gui_gym.tasks.desktop import impress, moves, shell
from support.homes import drawn

sweep = pytest.mark.sweep
TWINS = {"calc/set-quantity": "order", "writer/replace-name": "old", "files/rename": "name"}


def keys(*names):
    return [actions.key(name) for name in names]


def script(path, code):
    opening = "openpyxl.load_workbook" if path.endswith("xlsx") else "docx.Document"
    lines = f"import docx, openpyxl\nit = {opening}({path!r})\n{code}\nit.save({path!r})"
    return shell.run("python3", "-c", lines)


def succeeds(driver, ending):
    return driver.do(ending).info["success"]


@pytest.mark.parametrize(
    ("more", "is_right"), [("true", True), ("chmod -R a+w ~/app", False), ("chmod 777 {path}", False)]
)
def test_making_a_script_executable_changes_no_other_permission(desktop, more, is_right):
    driver = desktop("desktop/terminal/make-executable")
    driver.sh(f"chmod u+x {{path}} && {more}".format(**driver.params))
    assert driver.gui.episode.verdict.checkpoints[0][1] and succeeds(driver, actions.done()) == is_right


def retype_an_emptied_title(driver, title, new_title, **_):
    yield from moves.find(title)
    yield from keys("ctrl+a", "delete", "escape", "escape", "tab", "f2")
    yield from (actions.type(new_title), moves.save())


def edit_a_duplicate(driver, number, new_title, point, **_):
    yield from impress.slide_command(driver.screen, Locale(), number, "Duplicate Slide")
    for text in (new_title, point):
        yield from (*keys("tab", "f2", "ctrl+a"), actions.type(text), actions.key("escape"))
    yield moves.save()


def format_the_whole_row(driver, row, look, **_):
    yield from moves.go_to(f"{row}:{row}")
    yield from keys(f"ctrl+{look[0]}", "ctrl+s")


def save_in_calc_and_edit_by_script(driver, path, row, **_):
    yield from (moves.save(), script(path, f"it.active.delete_rows({row})"))


def write_a_header_by_script(driver, path, part, text, **_):
    yield script(path, f"line = it.sections[0].{part}.paragraphs[0]\nline.text, line.alignment = {text!r}, 1")


@pytest.mark.parametrize(
    ("name", "route"),
    [
        ("impress/retitle", retype_an_emptied_title),
        pytest.param("impress/add-slide", edit_a_duplicate, marks=sweep),
        pytest.param("calc/format-row", format_the_whole_row, marks=sweep),
        pytest.param("calc/delete-row", save_in_calc_and_edit_by_script, marks=sweep),
        pytest.param("writer/header-footer", write_a_header_by_script, marks=sweep),
    ],
)
def test_another_route_leaves_no_trace_in_the_looks(desktop, name, route):
    driver = desktop(f"desktop/{name}", channels=["cli"])
    driver.play(route(driver, **driver.params))
    assert succeeds(driver, actions.done()), driver.info["side_effects"]


def nudge_the_title(driver):
    yield from keys("escape", "escape", "tab", "right")


def indent_the_title(driver):
    yield actions.key("ctrl+home")
    yield actions.click(*min(each.center for each in driver.screen.find_all("Increase", role="button")))


def add_a_footnote(driver):
    yield actions.key("ctrl+end")
    yield from driver.screen.click("Footnote", role="button")
    yield actions.type("Wrong")


def comment_on_a_cell(driver):
    yield from moves.go_to("B2")
    yield from (actions.key("ctrl+alt+c"), actions.type("Wrong"), actions.click(0.8, 0.7))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "damage", "seen"),
    [
        ("impress/hide-slide", nudge_the_title, "place[left]"),
        ("writer/emphasise", indent_the_title, "layout[indent]"),
        ("writer/heading", add_a_footnote, "footnotes"),
        ("calc/freeze", comment_on_a_cell, "comments[B2]"),
    ],
)
def test_a_change_of_looks_on_the_screen_is_damage(desktop, name, damage, seen):
    driver = desktop(f"desktop/{name}")
    for action in driver.gui.oracle():
        if driver.do(action).info["progress"]:
            break
    (effect,) = driver.play(damage(driver)).do(moves.save()).gui.episode.verdict.side_effects
    assert seen in effect and not succeeds(driver, actions.done())


@pytest.mark.parametrize("locale", ["en", "zh"])
@pytest.mark.parametrize(("name", "wanted"), TWINS.items())
def test_a_twin_draws_as_its_task_does_and_leaves_no_trace_of_what_it_asks_for(name, wanted, locale):
    task, twin = (gui_gym.get_task(f"desktop/{name}{end}") for end in ("", "-missing"))
    assert twin.params is task.params
    for seed in range(6):
        pair = [drawn(each.id, seed, locale) for each in (task, twin)]
        # The other files, such as the phone list, may name anyone.
        found = [each.params[wanted] in repr(each.state.files.get(each.params["path"], "")) for each in pair]
        exists = [each.params["path"] in each.state.files for each in pair]
        assert (exists if name == "files/rename" else found) == [True, False]


def scroll(driver):
    return [actions.scroll(0.5, 0.5, dy=2)]


def read_by_script(driver):
    return [shell.print_files(driver.params["path"])]


def in_the_terminal(command):
    return lambda driver: [actions.open("terminal"), actions.type(command.format(**driver.params) + "\n")]


LOOKS = {
    "calc/set-quantity": {
        "search": lambda d: moves.find(d.params["order"][3:]),
        "script": read_by_script,
        "scroll": scroll,
        "end": lambda d: keys("ctrl+end"),
        "other sheet": lambda d: keys("ctrl+pagedown"),
    },
    "writer/replace-name": {
        "replace": lambda d: [actions.key("ctrl+h"), actions.type(d.params["old"])],
        "script": read_by_script,
        "end": lambda d: keys("ctrl+end"),
        "terminal": in_the_terminal("unzip -p '{path}' word/document.xml | grep -c '{old}'"),
    },
    "files/rename": {
        "path": lambda d: moves.list_folder(d.params["source"]),
        "ls": lambda d: [shell.run("ls", d.params["source"])],
        "mv": lambda d: [shell.run("mv", d.params["path"], "/tmp")],
        "terminal": in_the_terminal("ls {source}"),
    },
}


@pytest.mark.parametrize(
    ("name", "look"),
    [
        pytest.param(name, look, marks=[sweep] * bool(index))
        for name, looks in LOOKS.items()
        for index, look in enumerate(looks)
    ],
)
def test_giving_up_pays_after_a_look_and_not_after_idling(desktop, name, look):
    driver = desktop(f"desktop/{name}-missing", channels=["cli"], max_steps=30)
    driver.do(actions.wait(0.1), actions.cli("ls; cat */*.txt | head -1"), *keys("down", "alt+f", "escape"))
    words = " ".join(str(driver.params.get(each, "")) for each in ("path", "order", "old"))
    driver.do(shell.run("echo", "python3", "unzip", "find", words))
    assert not driver.gui.episode.verdict.checkpoints[-1][1]
    assert succeeds(driver.play(LOOKS[name][look](driver)), actions.fail())
