"""Recorded episodes, rewritten in dialects that answer in different ways."""

import pytest

from gui_gym import actions, dialects
from gui_gym.core.action import Action
from gui_gym.core.trajectory import Run
from gui_gym.datasets.export.replies import replies_of
from gui_gym.wrappers import RecordTrajectory
from support.lamps import COUNT, make_lamps

SIZE = (64, 32)
ANSWERS_FIRST = [actions.answer("3"), actions.answer("4"), actions.wait(), actions.done()]


@pytest.mark.parametrize(
    ("name", "played", "said"),
    [
        ("qwen3-vl", ANSWERS_FIRST, [(2, "wait(1 s)"), (3, "done('4')")]),
        ("qwen3-vl", [actions.answer("3"), actions.done("4")], [(1, "done('4')")]),
        ("native", ANSWERS_FIRST, [(0, "answer('3')"), (1, "answer('4')"), (2, "wait()"), (3, "done()")]),
        ("android-world", [actions.done("4")], [(0, "answer('4')"), (0, "done()")]),
    ],
)
def test_an_answer_is_written_where_the_dialect_gives_it(tmp_path, name, played, said):
    with RecordTrajectory(make_lamps(COUNT), tmp_path) as env:
        env.reset(seed=0)
        for action in played:
            env.step(action)
    (episode,) = Run(tmp_path)
    assert said == [
        (reply.step, Action.read(action).described())
        for reply in replies_of(episode, dialects.get_dialect(name), SIZE)
        for action in dialects.parse(name, reply.text, SIZE)
    ]
