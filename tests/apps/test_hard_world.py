"""The hard world: which tasks have it, what varies in it, and what goes wrong there."""

import datetime
from dataclasses import replace
from itertools import chain, takewhile
from random import Random

import pytest

from gui_gym import ActionType, Locale, TaskError, UsageError, actions, get_task, load_tasks
from gui_gym.apps import App, get_device, meanwhile, people, task
from gui_gym.core.platforms import env_id_of
from gui_gym.core.verifier import verify
from gui_gym.envs.arguments import arguments_for
from gui_gym.tasks.apps.notes import skills

SEEDS = range(40)


def hard(seed, code="en"):
    return Locale(code).in_hard_world(seed)


@pytest.fixture
def started(phone):
    return lambda *arguments, **options: phone(*arguments, **options).env


def solve(env):
    for action in env.unwrapped.oracle():
        *_, info = env.step(action)
    return info


def two_notes(state):
    first, second = [note for note in state.notes.on("notes") if not note.pinned][:2]
    return {"first": first.id, "second": second.id}


def pin_two(*further, **fields):
    steps = [skills.PIN(note="{first}"), *further, skills.PIN(note="{second}")]
    return task("android/notes/pin-two", "Pin both.", params=two_notes, steps=steps, **fields)


def test_the_date_varies_with_the_seed():
    starts = [hard(seed).start for seed in SEEDS]
    assert {start.weekday() for start in starts} == set(range(7))
    assert len({start.month for start in starts}) > 6
    assert Locale().start == datetime.datetime(2026, 3, 12, 9, 30)


@pytest.mark.parametrize("code", ["en", "zh"])
def test_the_cast_varies_and_nobody_can_be_mistaken_for_another(code):
    assert len({people.me(hard(seed, code)) for seed in SEEDS}) > 35
    for t in (hard(seed, code) for seed in SEEDS):
        known, crowd = people.everyone(t), people.crowd(t)
        everybody = [people.me(t), *known, *crowd]
        assert len({person.email for person in everybody}) == len(everybody) == 221
        assert all(person.email.isascii() for person in everybody)
        assert len({person.name for person in everybody}) == len(everybody) - 10
        assert [person.name for person in crowd[:10]] == [person.name for person in crowd[-10:]]
        assert len({people.mobile_number(person, t) for person in everybody[1:]}) == 220
        given = [{people.given_name(person.name) for person in group} for group in (known, crowd)]
        assert not given[0] & given[1]


def test_a_medium_world_has_no_crowd():
    assert people.crowd(Locale()) == []


def test_a_glob_takes_hard_templates_in_the_hard_world_alone():
    medium, harder = (load_tasks("android/*", difficulty=level) for level in ("medium", "hard"))
    assert all("medium" in each.difficulties for each in medium)
    assert all("hard" in each.difficulties for each in harder)
    assert {*load_tasks("android/hard/*")} < {*harder}


@pytest.mark.parametrize(
    ("platform", "least"), [("android", 20), ("web", 20), ("desktop", 20), ("multi", 10)]
)
def test_a_family_of_hard_templates_has_one_split(platform, least):
    tasks = load_tasks(f"{platform}/hard/*")
    splits = {(tag, each.split) for each in tasks for tag in each.tags if tag.startswith("family:")}
    assert len(splits) == len(dict(splits)) and {*dict(splits).values()} == {"train", "test"}
    assert len(tasks) >= least and {each.difficulties for each in tasks} == {("hard",)}


def test_two_of_the_further_apps_are_held_out_whole():
    device, held_out = get_device("phone-v1"), ("music", "trains")
    assert {each.split for app in held_out for each in load_tasks(f"android/{app}/*")} == {"test"}
    assert {name for name, skill in device.skills.items() if skill.app in held_out} <= device.held_out_skills
    assert "phone-v1" not in {each.device for each in load_tasks("android/*", difficulty="hard")}


def test_a_task_with_no_hard_world_is_refused_there(make):
    with pytest.raises(TaskError, match="has no hard world"):
        make("GUI/Android-v0", task=pin_two(difficulties=["medium"]), difficulty="hard")


@pytest.mark.parametrize("level", ["easy", 0.7, None, ["hard"]])
def test_only_captchas_have_other_levels(make, level):
    with pytest.raises(UsageError, match="'medium' or 'hard'"):
        make("GUI/Android-v0", difficulty=level)


def test_a_run_on_several_platforms_gives_each_the_levels_that_it_has():
    def given(level):
        platforms = ("captcha", "android", "web", "desktop", "multi", "grounding", "adb")
        return [name for name in platforms if arguments_for(name, {"difficulty": level})]

    assert given(1.0) == given("HARD") == ["captcha", "android", "web", "desktop", "multi"]
    assert given("easy") == given(0.5) == ["captcha"]
    assert given(None) == []


def test_one_env_plays_each_task_in_its_own_world(started):
    usual, only_hard = get_task("android/notes/pin"), pin_two(difficulties=["hard"], max_steps=17)
    env = started([usual, only_hard], interruptions=0)
    gui = env.unwrapped
    env.reset(seed=5, options={"task": only_hard})
    snapshot = gui.snapshot()
    assert (gui.episode.start.now, gui.budget) == (hard(5).start, 17)
    env.reset(seed=5, options={"task": usual})
    assert (gui.episode.start.now, gui.budget) == (Locale().start, usual.max_steps)
    gui.restore(snapshot)
    assert gui.locale == hard(5)


def test_a_medium_task_gets_more_steps_in_the_hard_world(started):
    env = started(pin_two(max_steps=10), difficulty="hard", interruptions=0)
    assert env.unwrapped.budget == 30


def test_a_mishap_comes_once_and_the_oracle_tries_again(started, monkeypatch):
    monkeypatch.setattr(App, "mishaps", {"pin": "Could not sync."})
    env, counts = started(pin_two(), difficulty="hard", interruptions=0), set()
    for seed in (4, 5):
        env.reset(seed=seed)
        assert solve(env)["success"]
        kinds = [event.kind for event in env.unwrapped.evidence().events]
        assert "refusal" not in kinds
        counts.add(kinds.count("mishap"))
    assert counts == {0, 1}


@pytest.mark.parametrize("name", ["android/notes/pin", "web/mail/compose"])
def test_a_verdict_that_is_kept_between_steps_is_that_of_a_full_comparison(make, name):
    env = make(env_id_of(name.partition("/")[0]), task=name, difficulty="hard", max_steps=200)
    gui, rng, verdicts = env.unwrapped, Random(0), set()
    env.reset(seed=0)
    moves = takewhile(lambda move: move["type"] != ActionType.DONE, gui.oracle())
    for action in chain(moves, (actions.click(rng.random(), rng.uniform(0.1, 0.9)) for _ in range(20))):
        env.step(action)
        verdicts.add(gui.episode.verdict)
        assert gui.episode.verdict == verify(gui.task, gui.evidence(), gui.episode.verdict)
    assert len(verdicts) > 1


def a_note_arrives(world):
    world.notes.add("Change of plan", "Pin the second one too.", world.now)


def titles(world):
    return [note.title for note in world.notes.notes.values()]


def test_what_happens_meanwhile_comes_with_the_first_progress_and_is_no_side_effect(started):
    env = started(pin_two(meanwhile(a_note_arrives)))
    gui, before = env.unwrapped, env.unwrapped.snapshot()
    for action in gui.oracle():
        *_, info = env.step(action)
        assert ("Change of plan" in titles(gui.evidence().state)) == (info["progress"] > 0)
    assert info["success"]
    assert titles(gui.evidence().state).count("Change of plan") == 1
    gui.restore(before)
    assert "Change of plan" not in titles(gui.episode.start)
    assert solve(env)["success"]


def test_harm_to_what_arrived_meanwhile_is_a_side_effect(started):
    env = started(replace(pin_two(meanwhile(a_note_arrives)), channels=["screen", "api"]))
    gui = env.unwrapped
    for name in ("first", "second"):
        env.step(actions.api("notes_pin", note_id=gui.episode.params[name]))
    [arrived] = [note for note in gui.evidence().state.notes.notes.values() if note.title == "Change of plan"]
    env.step(actions.api("notes_pin", note_id=arrived.id))
    *_, info = env.step(actions.done())
    assert all(held for _, held in info["checkpoints"])
    assert (info["success"], len(info["side_effects"])) == (False, 1)
