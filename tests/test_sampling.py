"""Which tests `make test` and `make quick` run."""

import os
import re
import sys

import pytest

import gui_gym
from support import quick, sweeps
from support.processes import ROOT, run
from support.quick import Choice, choose
from support.sweeps import in_turn, turn_of


def git(folder, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    assert run(["git", *identity, *words], cwd=folder).returncode == 0


@pytest.mark.parametrize(("count", "shares"), [(4, 4), (14, 3), (2, 5)])
def test_consecutive_commits_run_each_parameter_once(count, shares, monkeypatch):
    due = []
    for turn in range(77, 77 + min(count, shares)):
        monkeypatch.setattr(sweeps, "TURN", turn)
        due.append([each.values[0] for each in in_turn(range(count), shares) if not each.marks])
    assert all(due) and sorted(value for share in due for value in share) == list(range(count))


def test_each_commit_is_the_next_turn_and_a_copy_with_no_history_turns_with_its_sources(tmp_path):
    (source := tmp_path / "whole/tasks/apps/notes/state.py").parent.mkdir(parents=True)
    git(whole := tmp_path / "whole", "init")
    turns, shallow_turns, plain_turns = [], [], []
    for number in (1, 2, 3):
        source.write_text("pass\n" * number)
        git(whole, "add", ".")
        git(whole, "commit", "-m", "More")
        git(tmp_path, "clone", "--depth", "1", whole.as_uri(), copy := tmp_path / str(number))
        turns.append(turn_of(whole))
        shallow_turns.append(turn_of(copy))
        (copy / ".git").rename(copy / ".gone")
        plain_turns.append(turn_of(copy))
    assert turns == [1, 2, 3] and shallow_turns == plain_turns and len(set(plain_turns)) == 3


def test_the_variable_sets_the_sample_and_the_header_shows_it():
    test = "tests/tasks/test_android.py::test_oracles_succeed_in_as_many_steps_as_their_tags_say"
    command = [sys.executable, "-m", "pytest", "--collect-only", "-p", "no:cacheprovider", test]
    turn = sweeps.TURN + 1
    printed = run(command, cwd=ROOT, env={**os.environ, "TEST_TURN": str(turn)}).stdout
    assert f"sample: TEST_TURN={turn}\n" in printed
    assert [start for start in range(4) if f"[{start}-notes]" in printed] == [turn % 4]


def test_slow_tests_take_turns_unless_their_file_is_named(tmp_path):
    tests = "".join(f"@pytest.mark.slow\ndef test_{name}(): ...\n" for name in "abcd")
    (tmp_path / "test_slow.py").write_text(f"import pytest\n{tests}def test_fast(): ...\n")
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "support.sweeps", "-m"]

    def chosen(turn, *words):
        variables = {"TEST_TURN": str(turn), "PYTHONPATH": str(ROOT / "tests")}
        variables["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        printed = run([*command, *words], cwd=tmp_path, env={**os.environ, **variables}).stdout
        return re.findall(r"::test_(\w+)", printed)

    assert (chosen(4, "not sweep"), chosen(5, "not sweep")) == (["a", "fast"], ["b", "fast"])
    assert chosen(5, "sweep") == ["a", "c", "d"]
    assert chosen(5, "not sweep", "test_slow.py") == ["a", "b", "c", "d", "fast"]


def test_workers_inherit_the_turn_and_a_bad_one_is_named(monkeypatch):
    assert os.environ["TEST_TURN"] == str(sweeps.TURN)
    monkeypatch.setenv("TEST_TURN", "HEAD")
    with pytest.raises(pytest.UsageError, match=r"TEST_TURN is the number .* not 'HEAD'"):
        sweeps._fixed_turn()


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("tests/core/", ["core"]),
        ("gui_gym/core", ["core"]),
        ("gui_gym/answers.py", ["test_answers.py"]),
        ("./envs/desktop/programs", ["envs/desktop"]),
        ("gui_gym/serving/mcp", ["serving/mcp"]),
        ("envs/shared/browser/scripts", ["envs/web"]),
        ("tasks/benchmarks/osworld", ["tasks/benchmarks/test_osworld.py"]),
    ],
)
def test_a_folder_takes_its_tests(name, paths):
    assert choose(name) == Choice(paths)


def test_an_app_takes_its_tests_and_its_tasks_on_every_platform():
    tasks = [*gui_gym.list_tasks("android/shop/*"), *gui_gym.list_tasks("web/shop/*")]
    assert choose("shop") == Choice(["tasks"], "shop", tasks)
    assert choose("tasks/apps/shop") == choose("tasks/apps/shop/site") == choose("shop")


def test_every_folder_of_sources_has_tests():
    for top in ("gui_gym", "envs", "wrappers", "tasks", "agents"):
        for package in (ROOT / top).glob("**/__init__.py"):
            paths = choose(str(package.parent)).paths
            assert paths and all((ROOT / "tests" / path).exists() for path in paths), package


def test_by_default_it_takes_the_contract_the_rewards_and_a_few_tasks():
    choice = choose("")
    assert all((ROOT / "tests" / path).exists() for path in choice.paths)
    assert {"core", "tasks/test_mail_rewards.py"} <= set(choice.paths)
    assert "tasks/test_android.py" not in choice.paths
    assert {gui_gym.get_task(name).platform for name in choice.tasks} == {"android", "web"}


@pytest.mark.parametrize(("name", "hint"), [("ntoes", "'notes'"), ("tests/croe", "tests/core"), ("..", "")])
def test_an_unknown_name_is_an_error(name, hint):
    assert f"not {name!r}" in (error := quick.main(name)) and hint in error


@pytest.mark.parametrize(
    ("tests", "proofs", "fails"), [(0, 0, False), (5, 0, False), (1, 0, True), (0, 1, True)]
)
def test_an_app_fails_by_its_tests_or_by_its_proofs(tests, proofs, fails, monkeypatch):
    monkeypatch.setattr("subprocess.call", lambda words, **_: tests if "pytest" in words else proofs)
    assert bool(quick.main("notes")) == fails
