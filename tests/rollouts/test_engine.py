import itertools
import threading
from functools import partial

import gymnasium as gym
import pytest

from gui_gym import EndpointError, Usage, UsageError, actions
from gui_gym.rollouts import Rollouts
from gui_gym.rollouts.player import AgentCrashed
from gui_gym.trajectories import Run
from gui_gym.wrappers import ResizeScreenshot
from support.processes import wait_until

BUTTON, PUZZLE, SMALL = "grounding/basic/button", "captcha/order/*", {"size": (128, 128)}


class Waiter:
    def reset(self, context):
        self.context, self.steps = context, 0

    def act(self, observation, info):
        self.steps += 1
        return actions.wait() if self.steps < 3 else actions.fail()


def batching(calls, before=lambda: None, **attributes):
    """An agent that answers for others, by the agent that each `info` names."""

    def act_batch(self, observations, infos):
        calls.append(len(infos))
        before()
        assert not any("seed" in info or "success" in info for info in infos)
        return [info["agent"].act(*pair) for info, *pair in zip(infos, observations, infos, strict=True)]

    return type("Batching", (Waiter,), {"act_batch": act_batch, **attributes})


def test_groups_share_a_start_and_come_back_in_order_with_their_moves(tmp_path):
    corners = itertools.count()

    class Guesser(Waiter):
        dialect = "native"

        def act(self, observation, info):
            assert self.context.size == (64, 64)
            return f"click(0.25, {next(corners) % 10 / 10})"

    small = [partial(ResizeScreenshot, size=(64, 64))]
    with Rollouts(3, wrappers=small, folder=tmp_path, **SMALL) as rollouts:
        groups = rollouts.collect(Guesser, [(BUTTON, seed) for seed in range(6)], group_size=10)
    assert [{rollout.info["seed"] for rollout in group} for group in groups] == [{seed} for seed in range(6)]
    for group in groups:
        assert len(group) == 10 and len({r.moves[0].observation["screenshot"].tobytes() for r in group}) == 1
    played = list(itertools.chain(*groups))
    assert {(r.reward, r.success, r.moves[0].reward) for r in played} == {(0, False, 0), (1, True, 1)}
    assert all(r.moves[0].answer == r.trajectory.decisions[0].reply for r in played)
    assert len(list(Run(tmp_path))) == 60


def test_a_group_branches_from_a_snapshot_through_the_wrappers(make):
    env = make("GUI/Android-v0", task="android/notes/pin")
    env.reset(seed=2)
    solution = env.unwrapped.oracle()
    env.step(next(solution))
    snapshot, rest = env.unwrapped.snapshot(), [action for action in solution if env.step(action)]

    class Finisher(Waiter):
        def act(self, observation, info):
            assert observation["screenshot"].shape == (200, 100, 3)
            return rest

    with Rollouts(wrappers=[partial(ResizeScreenshot, size=(100, 200))]) as rollouts:
        (group,) = rollouts.collect(Finisher, [snapshot], group_size=3)
    assert [(rollout.reward, len(rollout.moves[0].actions)) for rollout in group] == [(1, len(rest))] * 3


@pytest.mark.parametrize("agent", [Waiter, batching([])])
def test_a_stuck_env_holds_up_no_other(agent):
    freed = threading.Event()

    class Sticky(gym.Wrapper):
        def step(self, action):
            assert self.unwrapped.episode.seed or freed.wait(60)
            return super().step(action)

    with Rollouts(3, wrappers=[Sticky]) as rollouts:
        played = rollouts.play(agent, [(PUZZLE, seed) for seed in range(12)])
        others = [next(played).info["seed"] for _ in range(11)]
        freed.set()
        assert sorted(others) == list(range(1, 12)) and next(played).outcome == "gave_up"


@pytest.mark.parametrize("most", [None, 3])
def test_questions_that_wait_are_asked_together_and_each_gets_its_own_answer(most):
    calls = []
    with Rollouts(8) as rollouts:

        def until_all_have_asked():
            if len(calls) == 1:
                wait_until(lambda: calls[0] + len(rollouts._batcher._waiting) == 8)

        (group,) = rollouts.collect(batching(calls, until_all_have_asked, max_batch=most), [(PUZZLE, 0)], 8)
    assert [[move.actions[0]["type"] for move in rollout.moves] for rollout in group] == [[0, 0, 31]] * 8
    assert sum(calls) == 24 and (max(calls) == 3 if most else max(calls) >= 4)


def test_batches_overlap_only_where_the_agent_says_so():
    both = threading.Barrier(2)
    overlapping = batching([], partial(both.wait, 30), concurrent_batches=2, max_batch=1)
    alone = threading.Lock()

    def check_alone():
        assert alone.acquire(blocking=False)
        threading.Event().wait(0.02)
        alone.release()

    with Rollouts(2) as rollouts:
        for agent in (overlapping, batching([], check_alone, max_batch=1)):
            assert [r.outcome for r in rollouts.play(agent, [(PUZZLE, 0)] * 2)] == ["gave_up"] * 2


def test_a_batch_that_hangs_costs_its_episodes_and_no_others():
    calls, freed = [], threading.Event()
    with Rollouts(1, agent_timeout=1) as rollouts:
        agent = batching(calls, lambda: len(calls) > 1 or freed.wait())
        hung, fine = rollouts.play(agent, [(PUZZLE, 0), (PUZZLE, 1)])
    freed.set()
    assert (hung.reward, hung.outcome, fine.reward, fine.outcome) == (0, "out_of_steps", 0, "gave_up")


def test_starts_are_drawn_as_workers_come_free_and_the_engine_outlives_a_stop_and_a_bug():
    drawn, made = itertools.count(), []
    with Rollouts(2, wrappers=[lambda env: made.append(env) or env], **SMALL) as rollouts:
        endless = rollouts.play("oracle", ((BUTTON, seed) for seed in drawn))
        assert all(rollout.success for rollout in itertools.islice(endless, 5)) and next(drawn) == 6
        with pytest.raises(UsageError, match="still busy"):
            rollouts.collect("oracle", [(BUTTON, 0)])
        endless.close()
        with pytest.raises(AgentCrashed, match="0 answers to 1 observations"):
            rollouts.collect(batching([], act_batch=lambda *_: []), [(BUTTON, 0)])
        assert rollouts.collect("oracle", [(BUTTON, 0)], 4)[0][3].success and len(made) == 2


@pytest.mark.parametrize(
    ("agent", "start", "cause"),
    [
        ("oracle", BUTTON, "A start is"),
        ("oracle", (BUTTON, None), "A start is"),
        (Waiter(), (BUTTON, 0), "a class"),
    ],
)
def test_a_callers_bug_names_the_fix(agent, start, cause):
    with Rollouts() as rollouts, pytest.raises(UsageError, match=cause):
        rollouts.collect(agent, [start])


def test_one_shared_agent_may_batch_and_its_tokens_and_replies_reach_each_episode(tmp_path):
    class Shared:
        dialect, usage = "native", Usage()

        def reset(self, context):
            pass

        def act_batch(self, observations, infos):
            self.usage.add(100 * len(infos) + 1, 7)
            return ["wait()"] * len(infos)

    shared = Shared()
    with Rollouts(4, folder=tmp_path, max_steps=3) as rollouts:
        (group,) = rollouts.collect(lambda: shared, [(PUZZLE, 0)], 9)
    decisions = [decision for rollout in group for decision in rollout.trajectory.decisions]
    assert [decision.reply for decision in decisions] == ["wait()"] * 27
    assert sum(d.input_tokens for d in decisions) == shared.usage.input_tokens
    assert sum(d.output_tokens for d in decisions) == shared.usage.output_tokens


def test_time_in_the_queue_is_no_timeout_and_a_failed_call_costs_only_its_episodes():
    def fail(*_):
        raise EndpointError("Down.")

    with Rollouts(16, agent_timeout=1.5, max_steps=1) as rollouts:
        slow = batching([], partial(threading.Event().wait, 0.15), max_batch=1)
        assert [r.env_error for r in rollouts.play(slow, [(PUZZLE, 0)] * 16)] == [""] * 16
        assert [r.env_error for r in rollouts.play(batching([], fail), [(PUZZLE, 0)] * 20)] == ["Down."] * 20


def test_a_difficulty_of_none_is_the_envs_own():
    with Rollouts(1, difficulty=None) as rollouts:
        assert rollouts.collect("oracle", [(PUZZLE, 0)])[0][0].success
