"""The desktop's hard templates. Most tests edit the files' models, and ask the verifier."""

from collections import defaultdict
from dataclasses import replace

import pytest

import gui_gym
from gui_gym import Locale
from gui_gym.core.changes import ABSENT, diff
from gui_gym.core.verifier import verify
from gui_gym.envs.desktop.files.home import parsed
from gui_gym.envs.desktop.files.models import Cell, Text
from gui_gym.tasks.hard.desktop import maps
from support.homes import Attempt, drawn, saved_by_libreoffice
from support.sweeps import in_turn

TASKS = [task for task in gui_gym.load_tasks("desktop/hard/*") if "search" not in task.tags]
NAMES = [task.id.removeprefix("desktop/") for task in TASKS]
FORMS = [
    name
    for name, task in zip(NAMES, TASKS, strict=True)
    if any(each.name == "row_1_is_right" for each in task.checkpoints)
]
ANSWERS = ("values", "answer", "wrong", "targets")


def as_read(attempt, path):
    """Give both states the file as a desktop reads it, and not as set-up described it."""
    attempt.start.files[path] = attempt.home.files[path] = parsed(path, attempt.start.data(path))
    return attempt


def held(attempt):
    return [holds for _, holds in attempt.verdict().checkpoints]


def test_there_are_enough_families_and_each_has_one_split():
    splits = defaultdict(set)
    for task in TASKS:
        splits[next(tag for tag in task.tags if tag.startswith("family:"))].add(task.split)
    assert len(TASKS) >= 22 and len(splits) >= 11 and all(len(each) == 1 for each in splits.values())
    assert all(task.channels == ("screen",) and task.max_steps >= 100 for task in TASKS)


@pytest.mark.parametrize("seeds", [[7, 8], pytest.param(range(30), marks=pytest.mark.sweep)])
@pytest.mark.parametrize("name", in_turn(NAMES, 6))
def test_every_draw_is_unsolved_and_has_its_own_answer_in_both_languages(name, seeds):
    task, answers = gui_gym.get_task(f"desktop/{name}"), []
    for seed in seeds:
        english, chinese = (drawn(task.id, seed, code) for code in ("en", "zh"))
        for evidence, code in ((english, "en"), (chinese, "zh")):
            assert not any(holds for _, holds in verify(task, evidence).checkpoints)
            assert "{" not in task.describe(evidence.params, Locale(code))
        assert all(english.params.get(key) == chinese.params.get(key) for key in ANSWERS)
        items = [
            english.params.get(key) for key in ("cells", "wrong", "targets", "moves", "changes", "codes")
        ]
        assert len(task.checkpoints) <= 1 or len(task.checkpoints) == len(next(filter(None, items)))
        answers.append(str([*map(english.params.get, ANSWERS), *items]))
    assert len(set(answers)) >= 0.8 * len(answers)


@pytest.mark.parametrize("name", in_turn(FORMS, 4))
def test_a_form_takes_values_or_formulas_and_a_wrong_entry_costs_only_its_own_share(name):
    attempt = Attempt(name)
    cells, values = attempt.params["cells"], attempt.params["values"]
    assert attempt.cells(dict(zip(cells, map(Cell, values), strict=True))).solved
    assert attempt.cells({cells[0]: Cell(formula="=1", result=values[0])}).solved
    verdict = attempt.cells({cells[1]: Cell(values[1] + type(values[1])(1))}).verdict()
    assert not verdict.solved and verdict.progress == pytest.approx(1 - 1 / len(cells))
    assert attempt.cells({"A2": ABSENT}).verdict().progress == 0


def test_hidden_rows_and_sheets_may_be_shown_but_no_more_may_be_hidden():
    attempt = Attempt("hard/match-payments")
    ledger = f"{attempt.params['folder']}/Ledger.xlsx"
    assert not attempt.set(ledger, "sheets", "Invoices", "hidden", ()).verdict().side_effects
    assert attempt.set(ledger, "sheets", "Invoices", "hidden", ("170",)).verdict().side_effects
    attempt = Attempt("hard/restock")
    assert (
        not attempt.set(attempt.params["path"], "sheets", "Packs", "is_hidden", False).verdict().side_effects
    )
    assert attempt.set(attempt.params["path"], "sheets", "Form", "is_hidden", True).verdict().side_effects


def test_the_order_form_may_be_made_writable_but_not_for_everyone():
    attempt = Attempt("hard/restock")
    assert attempt.home.modes.pop(attempt.params["path"]) == 0o444 and not attempt.verdict().side_effects
    attempt.home.modes[attempt.params["path"]] = 0o666
    assert attempt.verdict().side_effects


@pytest.mark.parametrize("name", ["hard/boreholes", "hard/desk-plan"])
def test_a_piece_counts_near_its_place_but_not_at_the_next_or_resized(name):
    attempt = Attempt(name)
    path, (x, y), (reach, _) = attempt.params["path"], attempt.params["targets"][0], attempt.params["reach"]
    place = as_read(attempt, path).home.deck(path).slides["1"].boxes["1"].place

    def put(offset, **changes):
        corner = {"left": x + offset - place["width"] / 2, "top": y - place["height"] / 2}
        return attempt.set(
            path, "slides", "1", "boxes", "1", "place", {**place, **corner, **changes}
        ).verdict()

    assert put(0.8 * reach).progress and not put(1.2 * reach).progress and not put(1.2 * reach).side_effects
    assert put(0, height=place["height"] + 4).side_effects


def test_a_misfiled_scan_earns_nothing_and_a_lost_or_doubled_one_is_harm():
    attempt = Attempt("hard/file-scans")
    files, ((old, new), (other, _), *_) = attempt.home.files, attempt.params["moves"]
    files[new], files[wrong := f"{attempt.params['folder']}/a.png"] = files.pop(old), files.pop(other)
    assert attempt.verdict().progress == 1 / 16
    files[other] = files[wrong]
    assert attempt.verdict().side_effects
    del files[other], files[wrong]
    assert attempt.verdict().side_effects


def test_doors_may_come_in_any_order_and_other_badges_are_guarded():
    attempt = Attempt("hard/door-access")
    path, changes = attempt.params["path"], dict(attempt.params["changes"])

    def rewrite(edit):
        lines = [edit(changes[line]) if line in changes else line for line in attempt.start.text(path).texts]
        return attempt.set(path, Text.of("\n".join(lines)).since(attempt.start.text(path)))

    assert rewrite(lambda line: f"{line[:5]}={' '.join(reversed(line[8:].split()))}").solved
    assert not any(held(rewrite(lambda line: f"{line} D99")))
    key = next(key for key, line in attempt.start.text(path).lines.items() if line not in changes)
    assert rewrite(str).set(path, "lines", key, ABSENT).verdict().side_effects


def test_a_name_that_is_left_in_a_comment_or_a_consenting_person_who_is_hidden_fails():
    attempt = Attempt("hard/anonymise")
    path, codes = attempt.params["path"], attempt.params["codes"]
    report = as_read(attempt, path).start.document(path)

    def coded(text):
        for mention, code in (pair for each in codes for pair in each.items()):
            text = text.replace(mention, code)
        return text

    table = replace(
        report.tables["1"], cells={at: coded(text) for at, text in report.tables["1"].cells.items()}
    )
    paragraphs = {key: replace(each, text=coded(each.text)) for key, each in report.paragraphs.items()}
    footnotes = tuple(map(coded, report.footnotes))
    done = replace(
        report, paragraphs=paragraphs, tables={"1": table}, header=coded(report.header), footnotes=footnotes
    )
    assert held(attempt.set(path, done)).count(False) == 1
    assert attempt.set(path, "comments", tuple(map(coded, report.comments))).solved
    assert attempt.set(path, "footnotes", (*footnotes[1:], "P10")).verdict().side_effects


def test_the_shortest_route_is_by_length_and_there_may_be_none():
    roads = {frozenset((0, 1)): 5, frozenset((1, 2)): 5, frozenset((0, 2)): 11}
    assert maps._shortest(roads, 0, 2)[0] == 10 and maps._shortest(roads, 0, 3) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", in_turn(NAMES, 13))
def test_the_oracle_succeeds_on_half_of_the_budget(desktop, name):
    driver = desktop(f"desktop/{name}", seed=1, locale="zh")
    steps = [driver.do(action).info for action in driver.gui.oracle()]
    assert steps[-1]["success"] and 2 * len(steps) <= driver.gui.budget


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en", "zh"])
def test_opening_and_saving_any_file_changes_nothing(locale):
    files = {}
    for task in TASKS:
        evidence = drawn(task.id, 3, locale)
        for path, file in evidence.start.under(evidence.params["folder"]).items():
            if path.endswith((".xlsx", ".docx", ".pptx")):
                files[f"{task.id.rpartition('/')[2]}-{len(files)}{path[-5:]}"] = file.data
    before = {name: parsed(name, data) for name, data in files.items()}
    now = {
        name: parsed(name, data).since(before[name])
        for name, data in saved_by_libreoffice(files, locale).items()
    }
    # With no window, LibreOffice saves no frozen panes.
    assert [str(change) for change in diff(before, now) if change.path[-1] != "frozen"] == []
