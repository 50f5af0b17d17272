import importlib

import psutil
import pytest

from gui_gym import actions
from support.driver import Driver, same_pixels
from support.plugins import plugin_env
from support.processes import ROOT, cli_process, is_alive, wait_until

SOURCE = ROOT / "examples/plugin/src"


@pytest.fixture
def task(monkeypatch):
    monkeypatch.syspath_prepend(SOURCE)
    return importlib.import_module("helpdesk.tasks").CLOSE_TICKET


@pytest.fixture
def installed(tmp_path):
    return plugin_env(tmp_path, "[gui_gym.tasks]\nhelpdesk = helpdesk.tasks", SOURCE)


def servers():
    children = filter(is_alive, psutil.Process().children(recursive=True))
    return [child for child in children if "server.py" in " ".join(child.cmdline())]


def kill_the_server():
    (server,) = servers()
    server.kill()
    wait_until(lambda: not server.is_running())  # its port stays open until its last thread has ended


def test_its_tasks_pass_every_proof(installed):
    result = cli_process("tasks", "check", "web/helpdesk/*", "--seeds", 1, "--locale", "en", env=installed)
    assert result.returncode == 0, result.stdout
    assert "Tasks proved: 2" in result.stdout and "cannot apply" not in result.stdout


def test_each_env_has_its_own_server_and_a_reset_restores_it(make, task):
    solved, idle = Driver(make(task=task)).reset(1), Driver(make(task=task)).reset(1)
    start = solved.observation
    assert solved.solve().reward == 1
    assert len(servers()) == 2
    assert idle.do(actions.done()).info["progress"] == 0
    assert same_pixels(solved.reset(1).observation, start)
    assert "not among the hosts" in solved.refusal(actions.open(idle.gui.evidence().url))
    solved.env.close(), idle.env.close()
    assert servers() == []


def test_closing_another_ticket_too_is_harm(make, task):
    driver = Driver(make(task=task)).reset(1)
    for action in driver.gui.oracle():
        if action["type"] == actions.ActionType.DONE:
            driver.click("Close")
        driver.do(action)
    assert (driver.info["success"], len(driver.info["side_effects"])) == (False, 1)


def test_a_service_that_dies_is_a_fault_and_the_next_reset_recovers(make, task):
    driver = Driver(make(task=task)).reset()
    kill_the_server()
    assert "ERR_CONNECTION_REFUSED" in driver.attempt(actions.click(*driver.at("Close")))["env_error"]
    assert driver.reset().solve().reward == 1
    kill_the_server()
    assert driver.reset().solve().reward == 1


def test_a_snapshot_replays_into_another_instance(make, task):
    original, clone = Driver(make(task=task)).reset(2), Driver(make(task=task))
    for action in original.gui.oracle():
        snapshot = original.gui.snapshot()
        original.do(action)
    clone.gui.restore(snapshot)
    assert clone.do(actions.done()).reward == 1
