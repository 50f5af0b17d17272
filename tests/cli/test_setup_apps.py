"""`setup --apps` must not make the real web apps serve the whole machine."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from gui_gym.cli.machine import apt
from gui_gym.cli.machine.needs import on_request

PACKAGES = {package for name in ("mediawiki", "roundcube") for package in on_request()[name].packages}


@pytest.fixture
def plan(monkeypatch):
    """The commands for a machine with systemd that has just these packages."""

    def plan(*installed):
        with monkeypatch.context() as patch:
            patch.setattr(apt, "_is_installed", lambda package: package in installed)
            patch.setattr(shutil, "which", lambda name: f"/usr/bin/{name}")
            return apt.commands(PACKAGES)

    return plan


def output(command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def test_new_servers_are_masked_before_they_arrive_and_stay_so(plan):
    *before, install = plan()
    assert "mediawiki" in install
    assert [c for c in before if "systemctl" in c] == [["systemctl", "mask", "apache2", "dovecot"]]


def test_the_users_own_apache_keeps_running_and_does_not_get_the_wiki(plan):
    before = [shlex.join(command) for command in plan("apache2")[:-1]]
    assert "systemctl mask dovecot" in before
    assert "install -Dm644 /dev/null /var/lib/apache2/conf/disabled_by_admin/mediawiki" in before


def test_apps_that_the_user_has_installed_keep_their_settings(plan):
    update, install = plan("mediawiki", "roundcube-core", "dovecot-imapd")
    assert update[-1] == "update" and "php-cgi" not in install


def test_roundcube_is_told_to_use_no_database_server_and_no_web_server(plan, tmp_path):
    databases = [f"Name: {name}\nDriver: File\nFilename: {tmp_path / name}" for name in ("answers", "forms")]
    (tmp_path / "debconf.conf").write_text("\n\n".join(["Config: answers\nTemplates: forms", *databases, ""]))
    env = {**os.environ, "DEBCONF_SYSTEMRC": str(tmp_path / "debconf.conf")}
    (answering,) = [command for command in plan() if "debconf-set-selections" in command[-1]]
    output(answering, env=env)
    questions = "GET roundcube/database-type\nGET roundcube/reconfigure-webserver\n"
    assert output(["debconf-communicate"], env=env, input=questions).split() == ["0", "sqlite3", "0"]
    assert (tmp_path / "answers").exists()


@pytest.mark.skipif(not list(Path("/var/lib/apt/lists").glob("*_Packages*")), reason="needs `apt-get update`")
def test_apt_brings_no_php_module_for_apache(plan, tmp_path):
    (tmp_path / "status").touch()
    empty_machine = [f"-oDir::State::status={tmp_path / 'status'}", f"-oDir::Cache={tmp_path}"]
    simulated = output([*plan()[-1], "--simulate", *empty_machine])
    assert "Inst mediawiki " in simulated and "Inst libapache2-mod-php" not in simulated


@pytest.mark.parametrize(
    ("status", "masked"),
    [("install ok installed", ["dovecot"]), ("deinstall ok config-files", ["apache2", "dovecot"])],
)
def test_a_server_that_was_removed_but_not_purged_counts_as_new(status, masked, tmp_path, monkeypatch):
    fields = f"Package: apache2\nStatus: {status}\nVersion: 1\nArchitecture: all\n"
    (tmp_path / "status").write_text(fields)
    monkeypatch.setenv("DPKG_ADMINDIR", str(tmp_path))
    monkeypatch.setattr(shutil, "which", lambda name: f"/usr/bin/{name}")
    assert ["systemctl", "mask", *masked] in apt.commands(PACKAGES)
