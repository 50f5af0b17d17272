import pytest

from gui_gym import ActionType, actions
from gui_gym.core.action import Action
from gui_gym.datasets.cleaning.replay import cleaned
from gui_gym.datasets.cleaning.spans import Moment, waste
from gui_gym.trajectories import Run
from gui_gym.wrappers import RecordTrajectory
from support.commands import cli
from support.driver import Driver
from support.lamps import TWO_ON, LampBackend, make_lamps, toggle

MOVES = {"w": actions.wait(), ".": actions.done(), **{name: toggle(name) for name in "abcd"}}
DOWN, UP = actions.scroll(0.5, 0.6, dy=3), actions.scroll(0.5, 0.6, dy=-3)


def recorded(env, folder, script):
    driver = Driver(RecordTrajectory(env, folder)).reset()
    for number, letter in enumerate(script):
        driver.env.add_decision(reply=str(number))
        driver.do(MOVES[letter])
    return list(Run(folder))[-1]


def spelled(episode):
    letters = {Action.read(action): letter for letter, action in MOVES.items()}
    return "".join(letters[Action.read(step.to_action())] for step in episode.steps)


@pytest.mark.parametrize(
    ("script", "left", "replies"),
    [
        ("ab.", "ab.", "012"),
        ("awwwbww.", "awbw.", "01457"),
        ("accb.", "accb.", "01234"),
        ("accccccb.", "accb.", "01278"),
        ("ccddab.", "ccddab.", "0123456"),
        ("cddccddcab.", "cddcab.", "01238910"),
    ],
    ids=["clean", "waits", "a recovered error", "a loop", "two errors", "a long loop"],
)
def test_repeats_go_and_a_recovered_error_stays(script, left, replies, tmp_path):
    env = make_lamps(max_steps=30)
    episode, _ = cleaned(env, recorded(env, tmp_path, script), tmp_path)
    assert (spelled(episode), "".join(decision.reply for decision in episode.decisions)) == (left, replies)
    assert [decision.step for decision in episode.decisions] == list(range(len(left)))


def test_what_only_looks_like_waste_is_kept_by_the_replay(tmp_path, monkeypatch):
    """Lamp b works only after three waits, which neither the screen nor the state shows."""
    act = LampBackend.act

    def warming_up(backend, action):
        waits = sum(each.type is ActionType.WAIT for each in env.unwrapped.episode.actions)
        if action != Action.read(toggle("b")) or waits >= 3:
            act(backend, action)

    monkeypatch.setattr(LampBackend, "act", warming_up)
    env = make_lamps(TWO_ON, max_steps=30)
    assert spelled(cleaned(env, recorded(env, tmp_path, "ccccawwwwb."), tmp_path)[0]) == "ccawwwb."


@pytest.mark.parametrize(
    ("later", "goes"),
    [
        (actions.click(0.5, 0.5), True),
        (actions.type("Milk"), True),
        (actions.type("The code is Otter"), False),
        (actions.type("12"), False),
        (actions.done("three"), False),
        (actions.fail(), False),
    ],
)
def test_a_scroll_there_and_back_stays_if_what_it_showed_may_be_used(later, goes):
    top, bottom = Moment("top", frozenset({"Milk"})), Moment("bottom", frozenset({"Milk", "Code: otter"}))
    found = waste(list(map(Action.read, [DOWN, UP, later])), [top, bottom, top, Moment("end")])
    assert [(span.kind, list(span.steps)) for span in found] == [("scrolls", [0, 1])] * goes


def test_a_cleaned_phone_episode_replays_and_the_rest_is_copied(make, tmp_path):
    env = make("GUI/Android-v0", task="android/notes/pin", max_steps=30)
    driver = Driver(RecordTrajectory(env, tmp_path / "run")).reset(3)
    oracle, menu = driver.gui.oracle(), [actions.back()]
    driver.do(next(oracle), *[actions.wait()] * 3, DOWN, UP)
    menu.insert(0, actions.click(*driver.at("Open menu")))
    driver.do(*menu * 3)
    for action in oracle:
        driver.do(action)
    driver.reset(4).do(actions.wait(), actions.wait(), actions.done())
    for _ in range(2):
        result = cli("clean", tmp_path / "run", "--out", tmp_path / "clean")
        assert result.returncode == 0, result.stderr
    run = Run(tmp_path / "clean")
    success, failure = sorted(run, key=lambda episode: episode.seed)
    kinds = [step.action["type"] for step in success.steps]
    assert kinds == ["open", "wait", "click", "back", "click", "click", "done"]
    driver = Driver(env).reset(3)
    for step in success.steps:
        assert (driver.do(step.to_action()).observation["screenshot"] == run.frame(step.frame)).all()
    assert driver.info["success"]
    assert [run.frame(step.frame).shape for step in failure.steps] == [(915, 412, 3)] * 3
    for out in ("run", "clean"):
        assert "another run" in cli("clean", tmp_path / "clean", "--out", tmp_path / out).stderr


def test_free_play_loses_only_its_idle_waits(page, tmp_path):
    driver = Driver(RecordTrajectory(page("<p>Still").env, tmp_path / "run")).reset()
    driver.do(*[actions.wait(0.01)] * 3, *[actions.click(0.9, 0.9)] * 3, actions.done())
    cli("clean", tmp_path / "run", "--out", tmp_path / "clean")
    (episode,) = Run(tmp_path / "clean")
    assert [step.action["type"] for step in episode.steps] == ["wait", *["click"] * 3, "done"]
