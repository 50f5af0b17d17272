from dataclasses import replace

import pytest

import gui_gym
from gui_gym import Checkpoint, Suite, TaskError, TaskSpec
from gui_gym.core import registry
from gui_gym.envs.adb import Needs
from gui_gym.envs.desktop.stage import DesktopStage
from gui_gym.rollouts import Rollouts
from support.driver import Driver
from support.lamps import ONE_ON, TWO_ON, make_lamps


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registry", registry.Registry())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"id": "pin"}, "platform/app/name"),
        ({"instruction": {"French": "Allez."}}, "keys are languages"),
        ({"checkpoints": []}, "needs a checkpoint"),
        ({"checkpoints": [Checkpoint(bool, requires=["later"])]}, "earlier checkpoint"),
        ({"channels": ["voice"]}, "channels are among"),
        (
            {"id": "android/notes/own", "service": dict},
            "service is for web/ tasks, and the android env would ignore it",
        ),
        ({"id": "desktop/calc/own", "hosts": ["example.com"]}, "hosts is for web/ tasks"),
        ({"id": "desktop/calc/own", "device": "phone-v0"}, "device is for android/ or multi/ or web/ tasks"),
        ({"id": "android/notes/own", "apps": Needs()}, "apps is for adb/ tasks"),
        ({"id": "adb/own/task", "apps": ["settings"]}, "apps is one gui_gym.envs.adb.Needs, not"),
        ({"id": "captcha/text/own", "stage": DesktopStage([])}, "stage is one .*CaptchaStage, not Desktop"),
        ({"id": "multi/codes/own", "stage": DesktopStage([])}, "stage is one .*MultiStage"),
        ({"id": "web/own/page", "stage": dict}, "stage is one .*OwnPage"),
        ({"id": "grounding/own/row", "start": "page.html"}, "grounding env would ignore it"),
        (
            {"id": "multi/codes/own", "start": "tablet"},
            "start is one of phone, browser, desktop, not 'tablet'",
        ),
        ({"id": "android/notes/own", "start": "https://example.com"}, "start is 'app' or 'app:/path'"),
        ({"split": "dev"}, "'train' or 'test'"),
    ],
)
def test_a_bad_spec_names_its_fault(fields, cause):
    with pytest.raises(TaskError, match=cause):
        replace(ONE_ON, **fields)


def test_an_instruction_with_an_unknown_blank_is_the_authors_bug():
    with pytest.raises(TaskError, match=r"Its parameters are \['lamp'\]"):
        make_lamps(replace(ONE_ON, instruction="Turn on {lmap}.")).reset()


def test_the_default_split_holds_out_a_third():
    splits = [TaskSpec(f"a/b/task-{n}", "", feasible=False).split for n in range(900)]
    assert 255 < splits.count("test") < 345


def test_the_split_filters_globs_and_never_an_exact_id():
    gui_gym.register_task(replace(ONE_ON, split="train"))
    gui_gym.register_task(replace(TWO_ON, split="test"))
    assert gui_gym.list_tasks("lamps/*") == [ONE_ON.id, TWO_ON.id]
    assert gui_gym.list_tasks("lamps/*", split="test") == [TWO_ON.id]
    driver = Driver(make_lamps("lamps/*"))
    assert {driver.reset(seed).info["task"] for seed in range(10)} == {ONE_ON.id}
    assert driver.reset(task=TWO_ON.id).info["task"] == TWO_ON.id


def test_a_cell_can_register_again_but_not_over_an_installed_task():
    for version in (1, 2):
        gui_gym.register_task(replace(ONE_ON, version=version))
        gui_gym.register_suite(Suite("lamps-v0", {ONE_ON.id: version}, [0]))
    assert gui_gym.get_suite("lamps-v0").tasks[ONE_ON.id] == gui_gym.get_task(ONE_ON.id).version == 2
    with pytest.raises(TaskError, match="already registered"):
        gui_gym.register_task(replace(ONE_ON, id="android/notes/pin"))
    with pytest.raises(TaskError, match="already registered"):
        gui_gym.register_suite(Suite("web-v0", {}, [0]))


def test_an_oracle_gets_a_copy_of_the_start_and_its_slips_are_named():
    def reads_the_start(screen, state, rng):
        assert state == driver.gui.episode.start and state is not driver.gui.episode.start
        yield {"type": "fail", "text": str(rng.random())}  # as a trajectory stores it

    def solving(oracle):
        return Driver(make_lamps(replace(ONE_ON, oracle=oracle))).reset()

    driver = solving(reads_the_start)
    assert driver.env.step(next(driver.gui.oracle()))[-1]["outcome"] == "gave_up"
    with pytest.raises(TaskError, match="asks for 'lmap', and it can be given t"):
        solving(lambda screen, lmap: []).gui.oracle()
    with pytest.raises(TaskError, match="must yield its actions"):
        solving(lambda screen: None).gui.oracle()
    driver = solving(lambda screen: [screen.click("Lamp")])
    with pytest.raises(gui_gym.UsageError, match="needs `yield from`"):
        driver.env.step(next(driver.gui.oracle()))


@pytest.mark.parametrize(
    ("oracle", "cause"),
    [
        (lambda screen: screen.click("New Tiket"), "0 elements match name='New Tiket'"),
        (lambda screen: [], "DONE"),
    ],
)
def test_an_oracle_that_gets_lost_fails_at_once_and_says_why(oracle, cause, caplog):
    # Giving up would be right here, and getting lost must not pass for it.
    lost = replace(gui_gym.get_task("captcha/slider/ruler"), oracle=oracle, feasible=False, checkpoints=())
    with Rollouts(workers=1) as rollouts:
        ((rollout,),) = rollouts.collect("oracle", [(lost, 0)], group_size=1)
    assert (rollout.outcome, len(rollout.moves), rollout.reward or 0) == ("gave_up", 0, 0)
    assert cause in caplog.text


def test_a_suite_refuses_another_version_of_its_task():
    gui_gym.register_task(replace(ONE_ON, version=2))
    gui_gym.register_suite(Suite("lamps-v0", {ONE_ON.id: 1}, seeds=[0]))
    with pytest.raises(TaskError, match=r"needs version 1 .* its new version, and revision=2"):
        gui_gym.get_suite("lamps-v0")
    gui_gym.register_suite(Suite("lamps-v1", {ONE_ON.id: 3}, seeds=[0]))
    with pytest.raises(TaskError, match=r"needs version 3 .* Upgrade the package"):
        gui_gym.get_suite("lamps-v1")
