"""A derived oracle needs no hand-written moves, and takes over from any state of an episode."""

import zlib
from dataclasses import replace
from random import Random

import pytest

import gui_gym
from gui_gym import actions
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.envs.shared.apps import screen
from support.driver import Driver
from support.fingerprints import skill_lines
from support.sweeps import unless_due

LINES = skill_lines()


def in_shares(names, shares):
    return [pytest.param(name, marks=unless_due(zlib.crc32(name.encode()), shares)) for name in names]


def started(make, task, **options):
    return Driver(make(f"GUI/{task.platform.title()}-v0", task=task, max_steps=120, **options)).reset()


def wander(driver, rng, steps):
    """Random touches and typing, less those that would change an app's data."""
    for _ in range(steps):
        snapshot = driver.gui.snapshot()
        controls = [element for element in driver.gui.elements() if element.interactive]
        touch = actions.click(*rng.choice(controls).center) if controls else actions.back()
        driver.attempt(rng.choice([touch] * 4 + [actions.type("zq7")]))
        if driver.gui.evidence().changes():
            driver.env.reset(options={"snapshot": snapshot})


@pytest.mark.parametrize(("platform", "least"), [("android", 0.8), ("web", 0.6)])
def test_most_skills_have_no_hand_written_moves(platform, least):
    """`test_skills.py` and the tests below play them."""
    skills = default_device(platform).skills.values()
    assert sum(skill.moves is None for skill in skills) >= least * len(skills)


@pytest.mark.parametrize("name", in_shares(LINES, 16))
def test_a_fresh_oracle_at_every_step_reaches_the_goal(name, make):
    driver = started(make, spec_of(LINES[name]))
    while "outcome" not in driver.info:
        driver.do(next(driver.gui.oracle()))
    assert driver.info["success"]


@pytest.mark.parametrize("name", in_shares(LINES, 24))
def test_an_oracle_takes_over_from_a_policy_that_has_lost_its_way(name, make):
    driver, rng = started(make, spec_of(LINES[name])), Random(name)
    route = []
    for action in driver.gui.oracle():
        route.append(action)
        driver.do(action)
    driver.reset().do(*route[: rng.randrange(1, max(len(route) - 1, 2))])
    wander(driver, rng, 6)
    assert driver.solve().info["success"]


@pytest.mark.parametrize("platform", DEFAULT_DEVICES)
def test_an_oracle_takes_over_in_the_middle_of_a_template(platform, make, quarter):
    for name in gui_gym.list_tasks(f"{platform}/*")[::7][quarter]:
        driver = started(make, gui_gym.get_task(name))
        route = []
        for action in driver.gui.oracle():
            route.append(action)
            driver.do(action)
        assert driver.reset().do(*route[: len(route) * 2 // 3]).solve().info["success"], name


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("notes_pin", {}),
        ("notes_move", {"shelf": "archive"}),
        ("notes_set_colour", {"colour": "purple"}),
    ],
)
def test_an_oracle_undoes_a_mistake_that_a_control_can_undo(function, arguments, phone):
    driver = phone("android/notes/pin", channels=["api"], max_steps=40)
    notes, own = driver.world.notes.on("notes"), driver.gui.episode.params["id"]
    other = next(note for note in notes if note.id != own and not note.pinned and note.colour != "purple")
    assert driver.do(actions.api(function, note_id=other.id, **arguments)).gui.episode.verdict.side_effects
    assert driver.solve().info["success"]


def test_an_oracle_turns_a_switch_back(phone):
    driver = phone("android/notes/pin", channels=["api"], max_steps=40)
    assert driver.do(
        actions.api("system_set_switch", name="flashlight", on=True)
    ).gui.episode.verdict.side_effects
    assert driver.solve().info["success"]


def test_an_oracle_finishes_the_job_and_fails_after_damage_that_cannot_be_undone(phone):
    driver = phone("android/notes/pin", channels=["api"], max_steps=40)
    driver.do(actions.api("notes_delete_forever", note_ids=[driver.world.notes.on("trash")[0].id]))
    info = driver.solve().info
    assert (info["checkpoints"], info["success"]) == ((("notes.pin", True),), False)


def test_an_oracle_gets_past_interruptions(make):
    driver = started(make, spec_of(LINES["android wallet.send-with-note"]), interruptions=0.5)
    assert driver.solve().info["success"] and driver.gui.backend.steps_owed()


def test_a_form_that_cannot_lead_to_the_goal_does_not_crowd_out_the_one_that_does(phone, monkeypatch):
    """From an open mail, the forms for a reply and a forward take all the same clues as that for a new one."""
    driver = phone(spec_of(LINES["android mail.send"]))
    driver.play(driver.screen.go_to(f"mail:/message/{next(iter(driver.world.mail.messages))}"))
    find_route = screen.find_route
    monkeypatch.setattr(
        screen, "find_route", lambda start, aim: find_route(start, replace(aim, most_screens=100))
    )
    assert driver.solve().info["success"]
