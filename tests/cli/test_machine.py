import json
import os

import pytest
from typer.testing import CliRunner

from gui_gym.cli import app
from gui_gym.system.install import install_commands
from gui_gym.system.needs import BROWSER, NEEDS
from support.processes import cli


def test_setup_installs_nothing_on_a_machine_that_is_ready():
    result = cli("setup")
    assert result.returncode == 0
    assert "ok       a first desktop" in result.stdout
    assert "nothing to install" in result.stdout and "ok       a first episode" in result.stdout


def test_doctor_names_what_is_missing_and_setup_would_install_just_that(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    env = {**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    result = cli("doctor", env=env)
    assert result.returncode == 1 and "MISSING  Chinese font" in result.stdout
    planned = cli("setup", "--dry-run", env=env).stdout
    assert "fonts-noto-cjk" in planned and "chromium" not in planned


def test_setup_can_leave_out_the_office_or_the_whole_desktop(monkeypatch):
    monkeypatch.setattr("gui_gym.envs.desktop.requirements._is_here", lambda part: False)
    planned = [
        CliRunner().invoke(app, ["setup", "--dry-run", *flags]).stdout
        for flags in ([], ["--no-office"], ["--no-desktop"])
    ]
    assert ["libreoffice-calc" in text for text in planned] == [True, False, False]
    assert [all(name in text for name in ("xvfb", "bubblewrap", "mousepad")) for text in planned] == [
        True,
        True,
        False,
    ]
    assert (
        "warning  LibreOffice Calc: The desktop lacks libreoffice-calc"
        in CliRunner().invoke(app, ["doctor"]).stdout
    )


def test_doctor_finds_a_browser_that_does_not_start():
    result = cli("doctor", env={**os.environ, "GUI_GYM_BROWSER": "false"})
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


def test_the_demo_scores_the_oracle_and_writes_a_report(tmp_path):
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
