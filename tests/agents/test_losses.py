"""Each formula against numbers that were worked out independently."""

import math
import re
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gui_gym import ActionType, AgentContext, Element, actions, dialects
from gui_gym.agents.policies.interface import PolicyStep, Prompt, Response, Role, Scores, Screenshot, Windows
from gui_gym.agents.policies.roles import roles_of
from gui_gym.agents.recipes import action_rl, grpo, grsd, mopd, rft, ties
from gui_gym.agents.training import screens
from gui_gym.agents.training.curriculum import Curriculum
from gui_gym.agents.training.demonstrations import Balanced, windows_of
from gui_gym.agents.training.episodes import TrainingEpisode
from gui_gym.agents.training.losses import Sample, clipped, k3
from gui_gym.agents.training.step_rewards import Label
from gui_gym.dialects.registry import get_dialect

PHONE = AgentContext("android", (90, 200), 10, tuple(ActionType), ())
SAVE, PAY = (
    Element("button", "Save", (0.1, 0.1, 0.3, 0.2)),
    Element("button", "Pay now", (0.6, 0.6, 0.9, 0.7)),
)
R, T, A = Role


def screen(name):
    return np.random.default_rng(ord(name)).integers(0, 256, (200, 90, 3), np.uint8)


def say(*said, roles=(T, A)):
    return Response(tuple(range(len(roles))), roles, said)


def episode(shown, said=None, task="android/a/b", **fields):
    """A screen for each letter. By default it types that letter."""
    made = TrainingEpisode(task, 0, **fields)
    for name, action in zip(shown, said or map(actions.type, shown), strict=True):
        prompt = Prompt(PHONE, "Go.", Screenshot(screen(name)), "", made.steps[-1] if made.steps else None)
        made.steps.append(
            PolicyStep(prompt, Response(tuple(action["text"].encode() or b"?"), (T,), (action,)))
        )
        made.notes.append({"action_error": ""})
    return made


def scores(*rows):
    log_probs = torch.tensor(rows).log().requires_grad_()
    return Scores(log_probs, torch.zeros_like(log_probs), torch.ones_like(log_probs))


def test_the_clipped_loss_and_its_gradient():
    now, old = scores([0.3, 0.1, 0.22], [0.3, 0.1, 0.99]), torch.tensor([0.2, 0.2, 0.2]).log()
    samples = [Sample(None, 2.0, old), Sample(None, -1.0, torch.tensor([0.2, 0.2, 0.03]).log())]
    losses = clipped(samples, now, dual=10)
    # The ratios are 1.5, 0.5, 1.1 and then 1.5, 0.5, 33.
    np.testing.assert_allclose(losses.detach(), [[-2.56, -1.0, -2.2], [1.5, 0.8, 10]], rtol=1e-5)
    losses.sum().backward()
    np.testing.assert_allclose(now.log_probs.grad, [[0, -1.0, -2.2], [1.5, 0, 0]], rtol=1e-5)
    assert clipped(samples, now)[1, 2].item() == pytest.approx(33)


def test_advantages_leave_out_a_group_with_no_variance():
    def group(*results):
        return [episode("a" * steps, reward=reward) for reward, steps in results]

    mixed = group((1, 2), (0, 6), (0, 6), (0, 6))
    assert grpo.advantages(mixed, "standard") == pytest.approx([3**0.5, *[-(3**-0.5)] * 3], rel=1e-4)
    assert grpo.advantages(mixed, "turns") == pytest.approx([0.9, -0.1, -0.1, -0.1])
    for uniform in (group((0, 1), (0, 2)), group((1, 1), (1, 2)), group((1, 1)), []):
        assert grpo.advantages(uniform, "standard") == []


def test_k3_and_its_clamps():
    student, teacher = (
        torch.tensor([0.2, 0.4, 0.5, 1e-30, 1.0]).log(),
        torch.tensor([0.4, 0.2, 0.5, 1.0, 1e-30]).log(),
    )
    np.testing.assert_allclose(
        k3(student, teacher), [1 - math.log(2), math.log(2) - 0.5, 0, 10, 10], atol=1e-6
    )


def test_mopd_masks_the_teacher_by_accuracy_and_averages_k3_over_what_is_let_through():
    config = mopd.Config(out=Path(), teacher=[])
    label = Label(episode("a", [actions.click(0.2, 0.15)]).steps[0], [SAVE])
    right, wrong, unreadable = say(actions.click(0.29, 0.11)), say(actions.click(0.31, 0.11)), say()
    assert mopd.plain_samples(config, label, [right] * 4) == []
    good, bad = (mopd.plain_samples(config, label, g) for g in ([right] * 3 + [wrong], [wrong, unreadable]))
    assert [s.advantage for s in good + bad] == [0.375, 0.375, 0.375, -1.125, 0.25, -0.25]
    mopd.weigh_k3(good + bad, 0.01)
    for sample in good + bad:
        sample.teacher = torch.tensor([0.4, 0.4]).log()
    # The advantages sum to 0, and K3 is 1 - ln 2 on each token.
    loss = mopd.plain_loss(good + bad, scores(*[[0.2, 0.2]] * 6)).mean()
    assert loss.item() == pytest.approx(0.01 * (1 - math.log(2)), rel=1e-3)
    mopd.weigh_k3(good, 0.01)
    assert mopd.plain_loss(good, scores(*[[0.2, 0.2]] * 4)).mean().item() == pytest.approx(0, abs=1e-7)


def test_the_action_aware_weights_and_loss():
    label = Label(episode("a", [actions.click(0.2, 0.15)]).steps[0], [SAVE])
    said = [[actions.click(0.2, 0.15)], [actions.click(0.9, 0.9)], [actions.back()], []]
    samples = mopd.aware_samples(None, label, [say(*own, roles=(R, T, A)) for own in said])
    assert [s.weights.tolist() for s in samples] == [[1, 0, 0], [1, 2, 2], [1, 2, 0], [1, 1, 1]]
    samples[1].teacher, now = torch.tensor([0.5, 0.25, 1e-9]).log(), scores([0.25, 0.5, 0.5])
    mopd.aware_loss(samples[1:2], now).sum().backward()
    np.testing.assert_allclose(now.log_probs.grad, [[-math.log(2), 2 * math.log(2), 10]], rtol=1e-5)


@pytest.mark.parametrize(
    ("right", "given", "reward"),
    [
        (actions.click(0.2, 0.15), actions.click(0.1001, 0.199), 1),
        (actions.click(0.2, 0.15), actions.click(0.2, 0.21), 0.3),
        (actions.click(0.5, 0.4), actions.click(0.5, 0.44), 0.3 + 0.7 * 0.5),
        (actions.click(0.2, 0.15), actions.click(0.7, 0.65), 0.3 - 1),
        (actions.click(0.7, 0.65), actions.click(0.8, 0.65), 1),
        (actions.click(0.2, 0.15), actions.api("send_money"), -1),
        (actions.click(0.2, 0.15), actions.type("a"), -0.3),
        (actions.type("a"), actions.type("a"), 1),
        (actions.type("red wine"), actions.type("Red wine glass"), 0.3 + 0.7 * 0.8),
        (actions.type("红葡萄酒"), actions.type("白酒"), 0.3),
        (actions.key("ctrl+a"), actions.key("A+Control"), 1),
        (actions.scroll(0.5, 0.5, dy=3), actions.scroll(0.5, 0.5, dy=-3), 0.3),
        (actions.scroll(0.5, 0.5, dy=3), actions.scroll(0.2, 0.9, dy=10), 1),
        (actions.swipe(0.5, 0.8, 0.5, 0.2), actions.swipe(0.3, 0.6, 0.3, 0.4), 0.3 + 0.7 / 3),
        (actions.back(), actions.back(), 1),
        (actions.back(), None, -1.5),
    ],
)
def test_the_reward_of_action_rl(right, given, reward):
    label = Label(episode("aa", [actions.type("a"), right]).steps[1], [SAVE, PAY])
    response = say(given) if given else say()
    assert action_rl.reward(action_rl.Config(out=Path()), label, response) == pytest.approx(reward)


def test_a_sensitive_action_that_the_user_has_just_approved_is_not_penalised():
    asked = episode("a", [actions.ask_user("Pay?")]).steps[0]
    for reply, is_sensitive in (
        ("Yes, do.", False),
        ("好的，付吧", False),
        ("No.", True),
        ("Yesterday?", True),
        ("好像不对", True),
    ):
        label = Label(
            PolicyStep(Prompt(PHONE, "Go.", asked.prompt.screenshot, reply, asked), say(actions.back())),
            [PAY],
        )
        assert label.is_sensitive(say(actions.click(0.7, 0.65)), re.compile("Pay")) is is_sensitive


def test_the_same_words_in_another_order_are_no_match():
    label = Label(episode("a", [actions.type("mv a b")]).steps[0])
    said = [say(actions.type(text)) for text in ("mv a b", " MV a b", "mv b a")]
    assert list(map(label.matches, said)) == [True, True, False]
    assert [label.matches(response, to_the_letter=True) for response in said] == [True, False, False]


def test_ties_trims_elects_a_sign_and_averages_what_agrees():
    changes = torch.tensor([[4.0, -1, 0.1, 3, 0], [2, 5, 0.2, -3, 0], [-1, 1, 0.3, 0.5, -2]])
    kept = torch.stack([ties.trimmed(change, 0.6) for change in changes])
    assert kept.tolist() == [[4, -1, 0, 3, 0], [2, 5, 0, -3, 0], [-1, 1, 0, 0, -2]]
    assert ties.merged(kept).tolist() == [3, 3, 0, 0, -2]


@pytest.mark.parametrize("matcher", grsd.MATCHERS.values())
@pytest.mark.parametrize(
    ("failure", "typed", "expected"),
    [
        ("abxy", "a?xy", [(1, 1)]),
        ("abxbc", "a?xb?", [(1, 1), (4, 2)]),
        ("abbb", "a???", [(1, 1), (2, 1), (3, 1)]),
        ("abca", "ab??", [(2, 2)]),  # it never goes back to an earlier step of the success
        ("abx", "abx", []),  # the same action is no fork
        ("xyz", "???", []),
    ],
)
def test_fork_points(matcher, failure, typed, expected):
    assert (
        list(grsd.forks(episode("abcd"), episode(failure, list(map(actions.type, typed))), matcher))
        == expected
    )


def test_the_matchers_are_counted_against_the_exact_state():
    # Of the four pairs, one has the same screen and state, and one the same state on other screens.
    group = [episode("ab"), episode("ac")]
    for notes, state in zip(group[0].notes + group[1].notes, (1, 2, 1, 2), strict=True):
        notes["state"] = state
    counts = grsd.measure(group, Random(0), 400)
    assert counts["pairs"] == 400 and counts["same"] == pytest.approx(200, abs=30)
    assert counts["pixels_matched"] == counts["pixels_right"] == pytest.approx(100, abs=25)


def test_a_full_pool_drops_the_oldest_episodes_of_its_largest_task():
    rare, *common = episode("a", task="web/a/rare"), *(episode(letter) for letter in "bcdef")
    pool, rng = Balanced([rare, *common], gigabytes=3.5 * rare.nbytes / 1e9), Random(0)
    assert {id(pool.draw(rng)) for _ in range(100)} == set(map(id, [rare, *common[-2:]]))
    assert (pool.episodes, pool.steps) == (3, 3)


def test_ssim_overlooks_a_small_change_that_equal_pixels_sees_and_both_ignore_the_clock():
    plain = np.full((915, 412, 3), 240, np.uint8)
    plain[100:400:20] = 30
    clock, switched = plain.copy(), plain.copy()
    clock[5:20, 10:60], switched[500:520, 350:390] = 0, 90
    base, *others = (Prompt(PHONE, "", Screenshot(frame)) for frame in (plain, clock, switched))
    assert [screens.equal_pixels(base, other) for other in others] == [1, 0]
    assert screens.ssim(base, others[0]) == 1 and screens.THRESHOLD < screens.ssim(base, others[1]) < 1


def test_rft_keeps_the_shortest_distinct_successes():
    group = [episode("abc"), episode("ab"), episode("ab"), episode("a", success=False), episode("abcd")]
    assert [len(kept.steps) for kept in rft.best_of(group, 2)] == [2, 3]


def test_eleven_steps_are_three_windows():
    assert [Windows().first_of(step) for step in range(11)] == [0] * 5 + [4] * 4 + [8] * 2


@given(st.integers(1, 8), st.integers(0, 7), st.integers(1, 20))
def test_each_step_is_trained_once_within_its_window(size, overlap, count):
    windows, whole = Windows(size, overlap % size), episode("a" * count)
    assert [step for window in windows_of(whole, windows) for step in window] == whole.steps
    assert all(0 <= step - windows.first_of(step) < size for step in range(count))


def test_a_rare_task_is_drawn_as_often_as_a_common_one():
    pool, rng = (
        Balanced([*[episode("a", task="web/a/common")] * 99, episode("a", task="web/a/rare")]),
        Random(0),
    )
    assert 450 < sum(pool.draw(rng).task == "web/a/rare" for _ in range(1000)) < 550


def test_the_curriculum_probes_the_solved_and_the_unsolved_and_doubles_a_weak_app():
    results = {
        "p/a/solved": [0] * 9 + [1] * 16,
        "p/a/half": [0, 1, 1] * 9,
        "p/b/weak": [0, 0, 0, 1] * 9,
        "p/c/unsolved": [0, 0],
    }
    curriculum, rng = (
        Curriculum([*results, "p/c/new", "p/c/broken"], {**results, "p/c/broken": [-1] * 40}),
        Random(0),
    )
    spent = Counter()
    for _ in range(2000):
        for task, episodes in curriculum.plan(rng, 4, 8):
            spent[task] += episodes
    shares = {task: episodes / spent.total() for task, episodes in spent.items()}
    wanted = {"solved": 0.05, "unsolved": 0.05, "half": 0.18, "new": 0.18, "broken": 0.18, "weak": 0.36}
    assert {task.split("/")[2]: share for task, share in shares.items()} == pytest.approx(wanted, abs=0.015)
    for task, result in (("p/c/unsolved", 1), ("p/a/solved", 0), ("p/a/solved", 0)):
        curriculum.record(task, result)
    assert len(curriculum.active()) == 6
    assert Curriculum(["p/a/x"], {"p/a/x": [0]}).plan(rng, 1, 8) == [("p/a/x", 8)]


@pytest.mark.parametrize("name", [name for name in dialects.names() if "grounding" not in name])
def test_the_roles_of_a_reply_in_each_dialect(name):
    text = dialects.format(name, actions.click(0.25, 0.5), (1000, 800), thought="I click(here)")
    roles = roles_of(get_dialect(name), text, range(1, len(text) + 1))
    said = {role: "".join(c for c, own in zip(text, roles, strict=True) if own is role) for role in Role}
    assert said[T].lower() in ("click", "left_click", "tap"), (text, said)
    assert "here" not in said[A] and "0" in said[A] + said[R]
