"""The language of tasks: what each kind of step makes of the checkpoints, on right routes and on wrong ones."""

import copy
import pickle
import re

import pytest

import gui_gym
from gui_gym import Evidence, Locale, TaskError, actions
from gui_gym.apps import _, answer, ask, dictated, do, look, on_the_way, step, task, telling, typed
from gui_gym.apps.task_file.spec import spec_of
from gui_gym.asking import WHICH, Fact
from gui_gym.authoring.proofs import prove
from gui_gym.core.changes import ABSENT, replaced
from gui_gym.core.verifier import verify
from gui_gym.tasks.apps.contacts import functions as contacts
from gui_gym.tasks.apps.contacts.skills import CREATE_LABEL, GIVE_LABEL
from gui_gym.tasks.apps.messages import functions as messages
from gui_gym.tasks.apps.notes import functions, skills
from support.fingerprints import skill_lines
from support.worlds import new_phone


def two_notes(state):
    first, second, other = [note for note in state.notes.on("notes") if not note.pinned][:3]
    return {"id": first.id, "title": first.title, "ids": [first.id, second.id], "other": other.id}


@pytest.fixture
def start(phone):
    def start_task(*steps, instruction="Do it.", **fields):
        made = task("android/notes/made", instruction, params=two_notes, steps=steps, **fields)
        driver = phone(made, channels=["api"])
        driver.p = driver.gui.episode.params
        return driver

    return start_task


def called(driver, function, **arguments):
    verdict = driver.do(actions.api(function, **arguments)).gui.episode.verdict
    return [held for _name, held in verdict.checkpoints], bool(verdict.side_effects)


def succeeds(driver, text=""):
    return driver.do(actions.done(text)).info["success"]


def test_each_step_is_a_checkpoint_with_its_weight(start):
    driver = start(step(skills.PIN(note="{id}"), weight=3), skills.COLOUR(note="{title}", colour="green"))
    assert [checkpoint.name for checkpoint in driver.gui.task.checkpoints] == ["notes.pin", "notes.colour"]
    assert called(driver, "notes_pin", note_id=driver.p["id"]) == ([True, False], False)
    assert driver.gui.episode.verdict.progress == 0.75
    assert called(driver, "notes_set_colour", note_id=driver.p["id"], colour="red") == ([True, False], True)
    assert called(driver, "notes_set_colour", note_id=driver.p["id"], colour="green") == ([True, True], False)
    assert succeeds(driver)


def test_a_list_of_records_is_one_checkpoint_and_part_of_it_is_no_side_effect(start):
    driver = start(skills.PIN(note="{ids}"))
    first, second = driver.p["ids"]
    assert called(driver, "notes_pin", note_id=second) == ([False], False)
    assert called(driver, "notes_pin", note_id=first) == ([True], False)
    assert called(driver, "notes_pin", note_id=driver.p["other"]) == ([True], True)
    assert not succeeds(driver)


def test_a_record_that_is_made_twice_is_a_side_effect(start):
    driver = start(step(*(do(functions.save, title=typed(title)) for title in ("One", "Two"))))
    assert called(driver, "notes_save", title="ONE.") == ([False], False)
    assert called(driver, "notes_save", title="Two") == ([True], False)
    assert called(driver, "notes_save", title="Two") == ([True], True)


def test_a_record_that_is_made_twice_is_a_side_effect_though_both_are_in_use():
    world = new_phone().world
    before, keys = copy.deepcopy(world), list(world.contacts.contacts)[:2]
    steps = [CREATE_LABEL(name="Choir"), GIVE_LABEL(contact="{keys}", label="Choir")]
    made = task("android/contacts/made", "Do it.", steps=steps)
    for name, key in zip(("Choir", "Choir."), keys, strict=True):
        contacts.set_label(world, key, contacts.save_label(world, name))
    verdict = verify(made, Evidence(world, before, {"keys": keys}))
    assert verdict.side_effects and verdict.progress == 0


def test_steps_on_the_way_count_in_the_next_checkpoint(start):
    driver = start(on_the_way(skills.TRASH(note="{id}")), skills.ERASE(note="{id}"))
    assert len(driver.gui.task.checkpoints) == 1 and driver.solve().info["success"]
    assert driver.p["id"] not in driver.world.notes.notes


@pytest.mark.parametrize(
    ("wording", "text", "is_right"),
    [
        ("See you at 7", "see you at 7", False),
        (typed("See you at 7"), "see you at 7.", True),
        (typed("See you at 7"), "Hi Ben, see you at 7", False),
        (dictated("See you at 7"), "Hi Ben, see you at 7. Thanks!", True),
        (dictated("See you at 7"), "Don't see you at 7", False),
        (telling("The code is 4821", 4821), "Hi Ben, it is 4821.", True),
        (telling("The code is 4821", 4821), "It is not 4821.", False),
        (telling("The code is 4821", 4821), "4821 or 1111", False),
    ],
)
def test_a_text_passes_in_the_wordings_that_its_step_allows(start, wording, text, is_right):
    driver = start(do(messages.send, number="808-555-0153", body=wording))
    called(driver, "messages_send", number="808-555-0153", body=text)
    assert succeeds(driver) == is_right


def test_what_follows_a_question_to_the_user_counts_only_after_it(start):
    which = Fact(_("It is {title}."), kind=WHICH, topic="note")
    steps = ask(which, "Which note?", before=["notes_pin"]), skills.PIN(note="{id}")
    driver = start(*steps)
    assert called(driver, "notes_pin", note_id=driver.p["id"]) == ([False, False], True)
    assert not succeeds(driver.do(actions.ask_user("Which note?")))
    assert start(*steps).solve().info["success"]


def test_a_question_states_its_form_and_its_oracle_looks_before_it_answers(start):
    steps = look("notes:/note/{id}"), answer("{title}", "the title")
    driver = start(*steps, instruction="Which is first?")
    assert driver.observation["instruction"].startswith("Which is first? Reply with just the title")
    assert driver.solve().info["success"] and driver.place == f"notes:/note/{driver.p['id']}"
    assert not succeeds(driver.reset(), f"Not {driver.p['title']}")


def test_a_hand_written_check_takes_the_place_of_the_rehearsal(start):
    def any_is_green(evidence):
        return any(
            n.colour == "green" != evidence.start.notes.notes[n.id].colour
            for n in evidence.state.notes.on("notes")
        )

    driver = start(step(skills.COLOUR(note="{id}", colour="green"), check=any_is_green))
    other = next(note for note in driver.world.notes.on("notes")[::-1] if note.colour != "green")
    assert called(driver, "notes_set_colour", note_id=other.id, colour="green") == ([True], False)


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ([skills.PIN], r"steps\[0\]\.note: notes\.pin needs this value"),
        ([skills.PIN(note="Nothing")], "there is no note 'Nothing'"),
        ([skills.UNPIN(note="{id}")], "changes nothing"),
        ([skills.PIN(note="{id}"), skills.UNPIN(note="{id}")], "a later step undoes"),
        ([skills.ERASE(note="{id}")], "the app refuses it: Move it to the trash first"),
        ([step(*[do(functions.save, title="Twin")] * 2)], "two records alike"),
    ],
)
def test_steps_that_cannot_be_checked_never_give_a_reward(make, steps, problem):
    env = make("GUI/Android-v0", task=task("android/notes/made", "Do it.", params=two_notes, steps=steps))
    with pytest.raises(TaskError, match=problem):
        env.reset(seed=0)


@pytest.mark.parametrize("steps", [[], ["pin"], [answer(1, "it"), look("notes")]])
def test_a_list_that_is_no_steps_is_refused_at_once(steps):
    with pytest.raises(TaskError, match="android/notes/made"):
        task("android/notes/made", "Do it.", steps=steps)


def test_a_task_of_steps_and_its_episode_go_to_another_process(phone):
    for line in skill_lines().values():
        assert (
            pickle.loads(pickle.dumps(spec_of(line))).oracle.steps[0].skill
            is line.on.skills[line.steps[0]["do"]]
        )
    driver = phone(spec_of(skill_lines()["android notes.write"]))
    driver.env.reset(options={"snapshot": pickle.loads(pickle.dumps(driver.gui.snapshot()))})
    assert driver.solve().info["success"]


def test_deleting_a_record_is_no_way_to_remove_a_part_of_it():
    tried = []
    for name, line in skill_lines().items():
        if re.search("uninvite|remove|delete-comment", name):
            made, start = spec_of(line), line.on.world(line.world, Locale())
            params = made.draw_params(start, None, start.t)
            for change in params["plan"].changes[0]:
                if change.after is ABSENT and len(change.path) > 3:
                    evidence = Evidence(replaced(start, change.path[:3], ABSENT), start, params)
                    tried.append((name, verify(made, evidence).progress))
    assert len(tried) >= 4 and [name for name, progress in tried if progress] == []


def test_a_sent_mail_that_is_then_marked_as_unread_fails(phone):
    driver = phone(spec_of(skill_lines()["android mail.send"]), channels=["api"])
    for action in driver.gui.oracle():
        if action["type"] == actions.ActionType.DONE:
            (sent,) = driver.world.mail.messages.keys() - driver.gui.episode.start.mail.messages.keys()
            assert driver.gui.episode.verdict.solved
            driver.do(actions.api("mail_mark", ids=[sent], read=False))
        driver.do(action)
    assert not driver.info["success"]


def test_an_oracle_does_not_make_again_what_a_later_step_has_used_up(start):
    steps = (
        skills.ADD_ITEM(note="{id}", text="Draft"),
        skills.REMOVE_ITEM(note="{id}", item="Draft"),
        skills.PIN(note="{id}"),
    )
    driver = start(*steps, checkpoints=[lambda evidence: False], allowed_side_effects=["notes"])
    called(driver, "notes_pin", note_id=driver.p["id"])
    assert next(driver.gui.oracle())["type"] == actions.ActionType.DONE


@pytest.mark.parametrize("name", ["android/files/unpaid-total", "android/gallery/card-to-contact"])
def test_steps_that_find_nothing_for_other_parameters_are_lost_and_no_error(name, make):
    findings = prove(make("GUI/Android-v0", task=name), gui_gym.get_task(name), 0)
    assert [finding for finding in findings if finding.status == "failed"] == []
