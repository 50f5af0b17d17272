import json
import re
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from gui_gym import actions, get_task, list_tasks, load_tasks
from gui_gym.apps import get_device, ignored
from gui_gym.apps.calls import lasting
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.authoring.catalog import catalog
from gui_gym.authoring.generation.generator import Generator
from gui_gym.authoring.generation.rewording import Writer
from gui_gym.authoring.generation.validation import validate
from gui_gym.authoring.generation.weights import KINDS, Rejected, Weights
from gui_gym.authoring.templates import shape_of, skills_of_tests, solutions, tried_skills
from gui_gym.judges import Model
from support.commands import cli
from support.drafting import drafted, play
from support.driver import Driver
from support.judging import scripted, text_of


def generated(count, platform="android", **options):
    generator = Generator(default_device(platform), **{"on_screen": False, **options})
    with closing(generator.records()) as records:
        return list(islice(records, count)), generator.rejections


def skills_of(records):
    return Counter(step["do"] for record in records for step in record.steps)


@pytest.fixture
def spoil(monkeypatch):
    """Give one of the phone's skills other fields."""
    skills = default_device("android").skills
    return lambda name, **fields: monkeypatch.setitem(skills, name, replace(skills[name], **fields))


@pytest.mark.parametrize("platform", DEFAULT_DEVICES)
def test_each_kind_is_made_in_both_languages_and_solved_on_the_screen(platform, make):
    records, _ = generated(30, platform)
    for record in records:
        assert not re.search(r"[{}\[\]]|[一-鿿]", record.instruction["en"])
        assert re.fullmatch(r"[^{}\[\]]*[一-鿿][^{}\[\]]*。", record.instruction["zh"])
    by_kind = {record.kind: record for record in records}
    assert set(by_kind) == set(KINDS)
    assert len({step["do"].partition(".")[0] for step in by_kind["scenario"].steps}) > 1
    assert len(skills_of([by_kind["batch"]])) == 1 < len(by_kind["batch"].steps)
    for record, locale in zip(by_kind.values(), ("en", "zh") * 2, strict=True):
        play(make, record, locale)


def test_the_command_repeats_itself_and_goes_on_where_it_stopped(tmp_path):
    whole, resumed = tmp_path / "whole.jsonl", tmp_path / "new" / "resumed.jsonl"
    for path, count in ((whole, 12), (resumed, 5)):
        assert cli("tasks", "generate", "--state-only", "--count", count, "--out", path).returncode == 0
    resumed.write_bytes(resumed.read_bytes().rstrip())
    assert "12 tasks" in cli("tasks", "generate", "--state-only", "--count", 12, "--out", resumed).stdout
    assert resumed.read_bytes() == whole.read_bytes()
    assert len(cli("tasks", "list", whole).stdout.splitlines()) == 12


def test_a_file_that_holds_something_else_is_left_as_it_is(tmp_path):
    (path := tmp_path / "notes.jsonl").write_text("my notes")
    result = cli("tasks", "generate", "--state-only", "--out", path)
    assert (result.returncode, "line 1" in result.stderr, path.read_text()) == (2, True, "my notes")


def test_a_task_whose_oracle_fails_on_the_screen_is_not_kept(spoil):
    spoil("notes.pin", moves=lambda screen: [actions.back()])
    rejected = []
    options = {
        "skills": ["notes"],
        "kinds": ["single"],
        "aim": {"notes.pin": 30},
        "on_rejection": rejected.append,
    }
    records, _ = generated(1, on_screen=True, **options)
    assert "notes.pin" not in skills_of(records)
    assert "oracle succeeds" in str(next(each for each in rejected if each.blamed == ["notes.pin"]))


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("notes.write", {"folds": {"body": ignored, "title": ignored}}, "a wrong result passes"),
        ("notes.write", {"says": ["write {title}"]}, "leaves something out"),
        ("notes.pin", {"arguments": {"pinned": False}}, "changes nothing"),
        (
            "contacts.set-note",
            {"arguments": lambda world, note: {"detail": "note", "value": str(world.now.second)}},
            "another right way",
        ),
    ],
)
def test_validation_finds_a_faulty_skill(spoil, name, fields, cause):
    skill = default_device("android").skills[name]
    if name == "notes.write":
        fields = {**fields, "values": {**skill.values, "body": skill.values["title"]}}
    spoil(name, **fields)
    found = []

    def draft(drafter):
        record = drafter.record("single", [drafter.part(drafter.known.skills[name])])
        try:
            validate(record, drafter.worlds["en"], Random(0))
        except Rejected as rejection:
            found.append(str(rejection))
        raise Rejected("nothing fits", ())

    drafted("android", draft, 1, worlds=4)
    assert any(cause in each for each in found), found


def test_no_task_repeats_another():
    records, rejections = generated(60, skills=["notes"], kinds=["single"], aim={"notes.pin": 20})
    assert len({record.fingerprint() for record in records}) == 60 and rejections["it is a duplicate"]


@pytest.mark.parametrize("platform", DEFAULT_DEVICES)
def test_no_steps_that_are_left_make_the_change_of_a_test_template(platform):
    """Or else run `python -m gui_gym.authoring.templates`."""
    device = default_device(platform)
    assert set(skills_of_tests(device, worlds=2)) <= device.held_out_skills < set(device.skills)
    left = [changes for name, changes in tried_skills(device, 2) if name not in device.held_out_skills]
    for task, solution in solutions(device).items():
        if task.split == "test" and (wanted := solution.changes):
            assert set().union(*(changes for changes in left if changes <= wanted)) != wanted, task.id


def test_a_tests_change_is_no_step_of_a_train_task_and_a_file_that_has_one_is_not_trained_on(tmp_path, make):
    assert get_task("android/notes/archive").split == "test"
    options = {"skills": ["notes"], "kinds": ["composite", "batch"], "aim": {"notes.archive": 20}}
    assert "notes.archive" not in skills_of(generated(12, **options)[0])
    path = tmp_path / "all.jsonl"
    command = ("tasks", "generate", "--state-only", "--skill", "notes.archive", "--out", path)
    assert "--split all" in cli(*command).stderr
    assert cli(*command, "--skill", "notes.pin", "--kind", "single", "--count", 6, "--split", "all").stdout
    every = {task.id: task.checkpoints[0].name for task in load_tasks(path)}
    assert set(every.values()) == {"notes.archive", "notes.pin"} and len(load_tasks(path, "test")) == 6
    trained = [task.id for task in make("GUI/Android-v0", task=path).unwrapped.tasks]
    assert trained == [name for name, skill in every.items() if skill == "notes.pin"]


def test_a_rejection_lowers_the_weight_of_its_cause_alone():
    weights = Weights({"aimed": 3})
    weights.note("single", ["bad"], is_accepted=False)
    weights.note("single", ["good"], is_accepted=True)
    found = [weights.of("single", name) for name in ("bad", "good", "new", "aimed")]
    assert [*found, weights.of("batch", "bad")] == pytest.approx([1 / 3, 2 / 3 / 2**0.5, 0.5, 1.5, 0.5])


@pytest.mark.parametrize("platform", DEFAULT_DEVICES)
def test_every_feasible_template_is_made_of_steps(platform):
    tasks = map(get_task, [*list_tasks(f"{platform}/*"), *list_tasks(f"{platform}/safety/*")])
    assert {task for task in tasks if task.feasible} <= set(solutions(default_device(platform)))


def test_rehearsal_says_what_the_oracles_change(make, quarter):
    solved = {
        task: each for name in DEFAULT_DEVICES for task, each in solutions(default_device(name)).items()
    }
    for task in list(solved)[::8][quarter]:
        gui = Driver(make(f"GUI/{task.platform.title()}-v0", task=task.id)).reset().solve().gui
        changes = lasting(get_device(task.device), gui.episode.start, gui.backend.state())
        assert set(map(shape_of, changes)) == solved[task].changes, task.id


def test_the_catalog_is_derived_from_the_apps():
    entries = {entry["function"]: entry for entry in catalog(default_device("android"))}
    assert set(entries) == set(default_device("android").functions)
    erase, save = entries["notes_delete_forever"], entries["contacts_save"]
    assert erase["signature"] == "notes_delete_forever(note_ids: list[str]) -> None"
    assert erase["preconditions"] == [{"holds": "in_trash", "or_else": "Move it to the trash first."}]
    assert "That is not an email address." in [each["or_else"] for each in save["preconditions"]]
    assert {"contacts_star", "wallet_send_money"} <= set(save["composes_with"])
    assert "notes_pin" in entries["notes_search"]["composes_with"]
    assert "mail_set_label" not in entries["contacts_list_labels"]["composes_with"]
    assert "android/notes/pin" in entries["notes_pin"]["templates"]
    printed = cli("catalog", "--platform", "web", "--app", "Tracker").stdout
    assert ("tracker_comment(" in printed, "mail_send(" in printed) == (True, False)


@pytest.fixture
def writer(model):
    def start(**answers):
        model.script = scripted(**{"comparison": {"same": True}, **answers})
        return Writer(Model("m", base_url=model.url))

    return start


def rewording(change):
    return lambda request: {k: change(v) for k, v in json.loads(text_of(request).splitlines()[1]).items()}


@pytest.mark.parametrize(
    ("answers", "is_taken"),
    [
        ({"words": rewording(lambda text: f"Hi! {text} {{0.__class__}}".replace("0", "x"))}, True),
        ({"words": rewording(lambda text: text.replace('"', '"x'))}, False),
        ({"words": rewording(lambda text: f"{text} 2 times")}, False),
        ({"words": rewording(lambda text: f"Hi! {text}"), "comparison": {"same": False}}, False),
        ({"words": "import os"}, False),
    ],
    ids=["sound", "another text", "a new number", "another meaning", "unreadable"],
)
def test_a_models_rewording_is_taken_only_if_it_asks_the_same(writer, make, answers, is_taken):
    options = {"skills": ["notes"], "kinds": ["single"]}
    ((plain,), _), ((record,), _) = generated(1, **options), generated(1, writer=writer(**answers), **options)
    assert (record.steps, record.instruction != plain.instruction) == (plain.steps, is_taken)
    assert ("reworded by m" in record.provenance) == is_taken
    if is_taken:
        play(make, record, "en")


def test_a_models_scenario_is_validated_like_any_other(writer):
    proposals = iter([[1, 99], [2, 2], *[[1, 2, 3]] * 99])

    def propose(request):
        steps = [1, 99] if "could not be read" in text_of(request) else next(proposals)
        return {"steps": steps, "en": "I am moving.", "zh": "我要搬家了。"}

    records, rejections = generated(8, kinds=["scenario"], writer=writer(proposal=propose, words="no"))
    proposed = [record for record in records if "proposed by m" in record.provenance]
    assert {(len(r.steps), r.instruction["en"][:12]) for r in proposed} == {(3, "I am moving.")}
    assert rejections["the model's proposal is unsound"] >= 2
