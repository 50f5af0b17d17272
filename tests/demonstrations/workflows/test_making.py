import json
import re
from dataclasses import replace

import pytest

from gui_gym import ActionType, EndpointError, actions
from gui_gym.core.action import Action
from gui_gym.demonstrations.record.session import MAX_ACTIONS
from gui_gym.demonstrations.workflows.captions import caption, is_shown
from gui_gym.demonstrations.workflows.files import checked_length
from gui_gym.demonstrations.workflows.narration import narrate
from gui_gym.demonstrations.workflows.outline import from_checkpoints, from_record
from gui_gym.demonstrations.workflows.replay import NoReplay, replay
from gui_gym.judges import Model
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.judging import lit, pictures_of, scripted, text_of
from support.lamps import TWO_ON, toggle
from support.routines import RIDDLE


def only(run):
    [episode] = run
    return run, episode


def grouping(*ends):
    return {
        "subtasks": [{"title": "", "goal": f"Reach {n}.", "done_when": "Lit.", "last_step": n} for n in ends]
    }


def lamp_caption(request):
    before, after = map(lit, pictures_of(request))
    return {"step": f"Click lamp {min(before ^ after)} at (12, 34).", "result": "It shines."}


def test_every_action_has_a_caption_with_no_number_and_endings_have_none():
    every = [Action(kind, (0.123, 1), (0.789, 0), (0, 3), 2, "x") for kind in ActionType]
    assert [action.type.name for action in every if not is_shown(action)] == ["ANSWER", "DONE", "FAIL"]
    assert not any(re.search(r"\d", caption(action)) for action in every if is_shown(action))


def test_a_replay_names_elements_and_checkpoints(make, tmp_path):
    env = RecordTrajectory(make("GUI/Android-v0", task="android/wallet/pay-bill"), tmp_path)
    env.reset(seed=100)
    for action in env.unwrapped.oracle():
        env.step(action)
    run, episode = only(env.run)
    workflow = from_checkpoints(run, episode, *replay(run, episode))
    assert (workflow.task, workflow.seed, workflow.made_by) == (episode.task, 100, "checkpoints")
    assert [subtask.done_when for subtask in workflow.subtasks] == ["User was asked.", "Bill is paid."]
    assert 'Click the button "Pay".' in workflow.subtasks[1].steps
    with pytest.raises(NoReplay, match="gave another result"):
        replay(run, episode.model_copy(update={"seed": 101}))


def test_with_no_replay_progress_tells_where_to_cut(recorded):
    moves = [toggle("a"), actions.click(2, 2), actions.wait(), actions.wait(), toggle("b"), actions.done()]
    run, episode = only(recorded(*moves))
    with pytest.raises(NoReplay):
        replay(run, episode)
    left, middle = (f"Click something at the {place} of the screen." for place in ("left", "centre"))
    assert [subtask.steps for subtask in from_record(run, episode).subtasks] == [[left], ["Wait.", middle]]


def test_the_longest_recording_fits_in_a_workflow(recorded):
    run, episode = only(recorded(actions.wait()))
    moves = [{"type": "type", "text": "a"}, {"type": "key", "text": "enter"}] * (MAX_ACTIONS // 2)
    steps = [episode.steps[0].model_copy(update={"action": move}) for move in moves]
    made = checked_length(from_record(run, episode.model_copy(update={"steps": steps})), "")
    counts = [len(subtask.steps) for subtask in made.subtasks]
    assert sum(counts) == MAX_ACTIONS and max(counts) < 50


def test_a_model_captions_each_step_from_its_screens_and_groups_them(recorded, model):
    run, episode = only(
        recorded(toggle("d"), toggle("d"), toggle("b"), actions.done("seventeen"), task=RIDDLE)
    )
    groupings = [grouping(2, 2), grouping(2, 3)]
    model.script = scripted(caption=lamp_caption, grouping=lambda _: groupings.pop(0))
    made, again = (narrate(run, episode, Model("vlm", base_url=model.url), lambda: None) for _ in range(2))
    assert [subtask.steps for subtask in made.subtasks] == [["Click lamp d."] * 2, ["Click lamp b."]]
    assert (made.made_by, made.subtasks[1].goal) == ("model-labelled by vlm", "Reach 3.")
    assert "last_step must rise" in text_of(model.requests[-1])
    assert again == made and len(model.requests) == 5
    assert "seventeen" not in json.dumps([text_of(request) for request in model.requests])


def test_a_model_hears_the_users_reply_to_a_question(recorded, model):
    model.script = scripted(caption={"step": "Ask.", "result": "They chose."}, grouping=grouping(1))
    narrate(
        *only(
            recorded(
                actions.ask_user("Which?"),
                task=replace(TWO_ON, channels=("user",), user=lambda question: "The red one."),
            )
        ),
        Model("vlm", base_url=model.url),
        lambda: None,
    )
    assert 'The user replied: "The red one."' in text_of(model.requests[0])


def test_the_command_asks_the_model_and_checks_the_file(recorded, model, tmp_path):
    run, out = recorded(toggle("a"), toggle("b"), actions.done()), tmp_path / "made.json"
    model.script = scripted(caption=lamp_caption, grouping=grouping(2))
    made = cli("workflow", run.folder, "--model", "vlm", "--base-url", model.url, "--out", out)
    assert "1 subtask from lamps/room/two, seed 3" in made.stdout
    assert "0. Reach 2.\n   - Click lamp a.\n   - Click lamp b.\n" in cli("workflow", out).stdout


def test_a_model_that_cannot_be_read_makes_no_workflow(recorded, model):
    model.script = scripted(caption="I would rather not.")
    with pytest.raises(EndpointError, match="vlm was asked twice"):
        narrate(*only(recorded(toggle("a"))), Model("vlm", base_url=model.url), lambda: None)
