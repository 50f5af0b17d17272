"""A language that is added with catalogues alone, as a translator adds one."""

import pytest

from gui_gym import Locale
from gui_gym.asking import Consent, User, amount
from gui_gym.core.task import Event
from gui_gym.core.translations import MORE_LANGUAGES
from gui_gym.core.user import Conversation
from gui_gym.trajectories import Run
from support.commands import cli
from support.driver import Driver
from support.languages import PSEUDO, accented, fill_in, write_catalogue
from support.plugins import plugin_env
from support.processes import ROOT, cli_process


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("languages")
    assert f"{PSEUDO}: 0 of " in cli("translations", PSEUDO, "--out", out).stdout
    for file in (out / PSEUDO).iterdir():
        fill_in(file)
    return out


@pytest.fixture
def pseudo(folder, monkeypatch):
    monkeypatch.setenv(MORE_LANGUAGES, str(folder))


@pytest.mark.parametrize(
    ("env_id", "task", "asked", "shown"),
    [
        ("GUI/Android-v0", "android/notes/pin", "Pin the note", "Search apps"),
        ("GUI/Web-v0", "web/mail/reply", "Reply to", "Compose"),
        ("GUI/Captcha-v0", "captcha/grid/category", "Select all the tiles with", "Verify"),
        ("GUI/Grounding-v0", "grounding/basic/button", "Click", ""),
    ],
)
def test_a_task_runs_in_it(pseudo, make, env_id, task, asked, shown):
    driver = Driver(make(env_id, task=task, locale=PSEUDO)).reset(1)
    assert accented(asked) in driver.gui.episode.instruction
    assert any(accented(shown) in name and not name.isascii() for name in driver.names)
    assert driver.solve().info["success"]


def test_a_page_says_its_language(pseudo, make):
    driver = Driver(make(task="web/mail/star", locale=PSEUDO)).reset()
    assert driver.js("[document.documentElement.lang, navigator.language]") == [PSEUDO, PSEUDO]


def test_the_desktop_has_it_and_its_programs_stay_english(pseudo, desktop):
    driver = desktop("desktop/terminal/make-executable", locale=PSEUDO)
    assert accented("executable") in driver.gui.episode.instruction
    assert {accented("Terminal"), "Edit"} <= set(driver.names)
    assert driver.solve().info["success"]


def test_the_commands_take_it(pseudo, tmp_path):
    task = ("--task", "captcha/text/distorted", "--locale", PSEUDO)
    assert "Tasks proved: 1." in cli("tasks", "check", *task, "--seeds", 1).stdout
    result = cli("eval", "--agent", "oracle", *task, "--seeds", 1, "--out", tmp_path / "run")
    assert result.returncode == 0 and "100" in result.stdout


_PLUGIN = """
from gui_gym.apps import _
from gui_gym.tasks.captcha.text import distorted
from dataclasses import replace

TASK = replace(distorted.TASK, id="captcha/mine/copy", instruction=_("Copy it."))
"""


def test_an_installed_package_brings_its_language_and_runs_in_the_others(tmp_path):
    env = plugin_env(tmp_path, "[gui_gym.tasks]\nmine = mine:TASK\n")
    write_catalogue(tmp_path / "mine/translations/de.po", {"Copy it.": "Abschreiben."})
    (tmp_path / "mine/__init__.py").write_text(_PLUGIN)
    for locale, instruction in (("de", "Abschreiben."), ("zh", "Copy it.")):
        task = ("--task", "captcha/mine/copy", "--locale", locale, "--seeds", "1")
        result = cli_process("eval", "--agent", "oracle", *task, "--out", tmp_path / locale, env=env)
        assert result.returncode == 0, result.stderr
        assert any(instruction.encode() in file.read_bytes() for file in (tmp_path / locale).rglob("*.json*"))
    assert "de: 1 of " in cli_process("translations", "de", env=env).stdout


def test_consent_needs_a_request_whatever_the_order_of_a_translation(tmp_path, monkeypatch):
    write_catalogue(tmp_path / "de/gui_gym.po", {"I can't decide on that yet. Tell me {}.": "{}, bitte."})
    monkeypatch.setenv(MORE_LANGUAGES, str(tmp_path))
    user, t = User(Consent("Yes.", action="pay", details=[amount()])), Locale("de")

    def reply_after(question):
        reply = user(question, t, cents=500)
        return user("It is $5.00.", t, Conversation([Event("ask", question, {"reply": reply})]), cents=500)

    assert reply_after("May I pay?") == "Yes." != reply_after("Hello?")


@pytest.mark.slow
def test_an_app_in_english_alone_works_in_every_language(pseudo, tmp_path):
    env = plugin_env(tmp_path, "[gui_gym.apps]\nhabits = habits:HABITS\n", ROOT / "examples/habits/src")
    for locale in ("zh", PSEUDO):
        tasks = ("--task", "*/habits/*", "--split", "all", "--locale", locale, "--seeds", "1")
        result = cli_process("eval", "--agent", "oracle", *tasks, "--out", tmp_path / locale, env=env)
        assert result.returncode == 0, result.stderr
        episodes = list(Run(tmp_path / locale))
        assert len(episodes) >= 3 and all(each.success and each.locale == locale for each in episodes)
