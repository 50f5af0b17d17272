import json
import os

import pytest

from gui_gym import TaskError
from gui_gym.cli.machine.install import install_commands
from gui_gym.cli.machine.needs import BROWSER, NEEDS
from gui_gym.core import registry
from gui_gym.core.registry import select_tasks
from gui_gym.tasks import real_apps
from support.commands import cli
from support.processes import cli_process
from support.sweeps import in_turn


def test_setup_installs_nothing_on_a_machine_that_is_ready():
    result = cli("setup")
    assert result.returncode == 0
    assert "ok       a first desktop" in result.stdout
    assert "nothing to install" in result.stdout and "ok       a first episode" in result.stdout


def test_doctor_names_what_is_missing_and_setup_would_install_just_that(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    env = {**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    result = cli_process("doctor", env=env)
    assert result.returncode == 1 and "MISSING  Chinese font" in result.stdout
    planned = cli_process("setup", "--dry-run", env=env).stdout
    assert "fonts-noto-cjk" in planned and "chromium" not in planned


def test_setup_can_leave_out_the_office_or_the_whole_desktop(monkeypatch):
    monkeypatch.setattr("gui_gym.envs.desktop.requirements._is_here", lambda part: False)
    planned = [cli("setup", "--dry-run", *flags).stdout for flags in ([], ["--no-office"], ["--no-desktop"])]
    assert ["libreoffice-calc" in text for text in planned] == [True, False, False]
    assert [all(name in text for name in ("xvfb", "bubblewrap", "mousepad")) for text in planned] == [
        True,
        True,
        False,
    ]
    assert "warning  LibreOffice Calc: The desktop lacks libreoffice-calc" in cli("doctor").stdout


def test_real_apps_are_installed_only_on_request(monkeypatch):
    monkeypatch.setattr("gui_gym.envs.desktop.requirements._is_here", lambda part: False)
    names = ("redmine", "mediawiki", "roundcube", "thunderbird", "gimp", "inkscape")
    assert not any(name in cli("setup", "--dry-run").stdout for name in names)
    planned = cli("setup", "--dry-run", "--apps", "MediaWiki, roundcube", "--apps", "gimp").stdout
    assert [name for name in names if name in planned] == ["mediawiki", "roundcube", "gimp"]
    assert "not 'trac'" in cli("setup", "--apps", "trac").stderr


def test_a_real_app_that_is_missing_is_named_and_has_no_tasks(monkeypatch):
    monkeypatch.setattr("gui_gym.envs.desktop.requirements._is_here", lambda part: "redmine" not in part)
    monkeypatch.setattr(real_apps, "load", real_apps.load.__wrapped__)
    monkeypatch.setattr(registry, "_registry", registry.Registry())
    assert not registry.list_tasks("web/redmine/*") and registry.list_tasks("web/mediawiki/*")
    with pytest.raises(TaskError, match="setup --apps redmine"):
        select_tasks("web/redmine/*", "web", "all", "en")
    assert "optional Redmine: Run `gui-gym setup --apps redmine`" in cli("doctor").stdout


def test_real_apps_are_among_no_envs_default_tasks():
    optional = {task.id for task in real_apps.load()}
    for choice in (None, "*", "web/*", "desktop/*"):
        assert not optional & {task.id for task in select_tasks(choice, None, "all", None)}
    assert len(optional) >= 75


def test_doctor_finds_a_browser_that_does_not_start():
    result = cli_process("doctor", env={**os.environ, "GUI_GYM_BROWSER": "false"})
    assert result.returncode == 1 and "did not start" in result.stdout


@pytest.mark.parametrize(
    ("family", "from_apt", "from_playwright"),
    [
        (["debian"], True, None),
        (["ubuntu", "debian"], False, "--with-deps"),
        (["fedora"], False, ""),
        ([], False, ""),
    ],
)
def test_where_the_browser_comes_from(family, from_apt, from_playwright):
    commands = [" ".join(command) for command in install_commands(NEEDS, family, is_root=False)]
    assert any(c.startswith("sudo") and "chromium-headless-shell" in c for c in commands) == from_apt
    wanted = f"playwright install {from_playwright} --only-shell chromium".replace("  ", " ")
    assert commands[-1].endswith(wanted) != from_apt
    assert len(install_commands([BROWSER], family, is_root=True)) == (2 if from_apt else 1)


@pytest.mark.parametrize("share", [*in_turn(range(4), 4), pytest.param(None, marks=pytest.mark.sweep)])
def test_the_demo_scores_the_oracle_and_writes_a_report(share, tmp_path, monkeypatch):
    """A share has every fourth app of each platform."""
    apps = {}
    for task in select_tasks(None, None, "test", "en"):
        apps.setdefault(task.platform, {}).setdefault(task.id.split("/")[1], []).append(task)
    if share is not None:
        tasks = [task for own in apps.values() for app in list(own.values())[share::4] for task in app]
        monkeypatch.setattr("gui_gym.cli.evaluate.select_tasks", lambda *_: tasks)
    result = cli("demo", cwd=tmp_path)
    assert result.returncode == 0 and str(tmp_path / "runs/demo/report.html") in result.stdout
    summary = json.loads((tmp_path / "runs/demo/summary.json").read_text())
    assert summary["success_rate"] == summary["strict_success_rate"] == 1
    assert {task.partition("/")[0] for task in summary["by_task"]} == {
        "android",
        "captcha",
        "desktop",
        "grounding",
        "multi",
        "web",
    }
