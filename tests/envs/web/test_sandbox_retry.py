import os
import sys

import pytest

import gui_gym
from gui_gym.envs.shared.browser.find import BROWSER_SETTING, find_browser
from support.driver import Driver

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a shell script")
STACK = "".join(f"#{n} 0x55d0c0de{n:04x} content::ZygoteHostImpl::Init(){'.' * 150}\n" for n in range(40))


@pytest.fixture
def failing_browser(tmp_path, monkeypatch):
    """One that fails with a message and a long stack, unless it is told to do without its sandbox."""

    def install(message):
        real = find_browser()
        (tmp_path / "log").write_text(f"{message}\n{STACK}")
        script = tmp_path / os.path.basename(real)  # noqa: PTH119
        script.write_text(
            f'#!/bin/sh\ncase "$*" in *--no-sandbox*) exec "{real}" "$@";; esac\ncat "{tmp_path}/log" >&2; exit 133\n'
        )
        script.chmod(0o755)
        monkeypatch.setenv(BROWSER_SETTING, str(script))
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        monkeypatch.setattr("gui_gym.envs.shared.browser.shared._by_user_agent", {})

    return install


def test_where_the_sandbox_is_forbidden_it_starts_without_and_names_the_fix(failing_browser, make, site):
    failing_browser(
        "[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! If you are running on Ubuntu 23.10+"
    )
    with pytest.warns(UserWarning, match="AppArmor profile"):
        assert Driver(make(url=site.url)).reset().names == ["ok"]


def test_another_failure_keeps_the_sandbox_and_shows_its_message(failing_browser, make, site):
    failing_browser(
        "[1:1:WARNING:sandbox_linux.cc(4)] InitializeSandbox() with threads\n[1:1:FATAL:icu.cc(9)] No ICU data"
    )
    with pytest.raises(gui_gym.SetupError, match="No ICU data"):
        make(url=site.url).reset()
