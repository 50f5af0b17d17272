import json
import tempfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from gymnasium import spaces
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import UsageError
from gui_gym.core.action import Action
from gui_gym.core.spaces import UnicodeText, action_space
from gui_gym.core.trajectory import encode_action
from gui_gym.trajectories import Run, Step, Trajectory

FRAME = "0" * 32


def episode(seed, text="a\u2028b"):
    return Trajectory(task="a/b/c", seed=seed, instruction=text, first_frame=FRAME, outcome="gave_up")


@given(st.integers(0, 2**31), st.text(max_size=20))
def test_an_action_survives_the_format(seed, text):
    space = action_space()
    space.seed(seed)
    action = {**space.sample(), "text": text}
    step = Step(action=json.loads(json.dumps(encode_action(action), allow_nan=False)), frame=FRAME)
    assert Action.read(step.to_action()) == Action.read(action)


@given(st.text(max_size=20))
def test_text_survives_flattening(text):
    space = UnicodeText(20)
    assert spaces.unflatten(space, spaces.flatten(space, text)) == text


@given(st.lists(st.text(max_size=20), min_size=1, max_size=3), st.floats(0, 1))
def test_a_log_cut_anywhere_keeps_its_whole_records_and_takes_more(texts, share):
    with tempfile.TemporaryDirectory() as folder:
        run, written = Run.create(folder), [episode(*pair) for pair in enumerate(texts)]
        for record in written:
            run.append(record)
        log = run.folder / "episodes.jsonl"
        data = log.read_bytes()
        log.write_bytes(data[: (cut := int(len(data) * share))])
        run.append(episode(99))
        assert list(run) == [*written[: data[: cut + 1].count(b"\n")], episode(99)]


def test_writers_do_not_mix(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda seed: Run.create(tmp_path).append(episode(seed, "长" * 9000)), range(40)))
    assert sorted(record.seed for record in Run(tmp_path)) == list(range(40))


def test_frames_of_the_same_bytes_and_another_shape_differ(tmp_path):
    run, pixels = Run.create(tmp_path), np.arange(24, dtype=np.uint8)
    for shape in ((2, 4, 3), (4, 2, 3)):
        assert np.array_equal(run.frame(run.add_frame(pixels.reshape(shape))), pixels.reshape(shape))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("run.json", '{"format": "gui-gym-trajectories", "version": 2}', "upgrade"),
        ("run.json", "[]", "not the header"),
        ("episodes.jsonl", f"{episode(0).model_dump_json()}\r" * 2, "Extra data"),
        ("episodes.jsonl", "\n{oops}\n", "line 2"),
        ("episodes.jsonl", episode(0).model_dump_json().replace(FRAME, "../x") + "\n", "first_frame"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, name, content, cause):
    Run.create(tmp_path)
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(UsageError, match=cause):
        list(Run(tmp_path))
