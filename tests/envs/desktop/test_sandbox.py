"""From inside, against files, a server and processes that the test makes."""

import os
import socket
import subprocess
import sys

import gymnasium as gym
import pytest

from gui_gym import SetupError, UsageError, actions
from gui_gym.envs.desktop import bubblewrap
from support.processes import python


def test_a_command_gives_its_output_and_status_and_starts_in_the_programs_home(editor):
    editor.do(actions.type("typed")).saved()
    assert editor.sh("cd /; echo out; echo err > /dev/stderr; exit 3") == "out\nerr\n[exit status 3]"
    assert editor.sh("pwd; cat note.txt; pgrep -c mousepad") == "/home/user\ntyped1\n[exit status 0]"
    assert editor.sh("read line; printf '\\377'; kill -9 $$") == "\ufffd\n[exit status 137]"
    assert editor.gui.evidence().events[-1].data == {"status": 137}


def test_a_command_has_limits_of_time_and_size(desktop):
    driver = desktop(cli_timeout=0.5)
    assert driver.sh("echo begun; sleep 600") == "begun\n[stopped at the time limit of 0.5 s]"
    assert driver.sh("pgrep -c sleep").startswith("0")
    driver = desktop()
    lines = driver.sh("seq 100000").splitlines()
    assert (
        (lines[0], lines[-2]) == ("1", "100000")
        and "bytes left out]" in driver.output
        and len(driver.output) < 8100
    )
    assert driver.sh("yes").endswith("[stopped at 16 MB of output]")


def test_a_background_job_does_not_hold_the_step_and_outlives_it(desktop):
    driver = desktop()
    driver.sh("mkfifo /tmp/go; (cat /tmp/go; echo late; touch survived) &")
    driver.sh("echo > /tmp/go")
    assert "survived" in driver.home.files


def test_nothing_of_the_users_is_inside(desktop, tmp_path, monkeypatch):
    (secret := tmp_path / "secret").write_text("private")
    monkeypatch.setenv("A_SECRET", "private")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen([sys.executable, "-c", "input() # private"], stdin=subprocess.PIPE) as own,
    ):
        driver = desktop()
        assert "No such file" in driver.sh(f"cat {secret}")
        assert "refused" in driver.sh(f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}")
        assert (
            driver.sh("env; cat /proc/*/environ /proc/*/cmdline 2>&1 | grep -ac 'priv[a]te'").splitlines()[-2]
            == "0"
        )
        assert "private" not in driver.output
        assert driver.sh(
            "tail -n +3 /proc/net/dev | cut -d: -f1 | grep -c -v -w -e lo -e '.*[0-9]'"
        ).startswith("0")
        assert driver.sh("ls /tmp/.X11-unix /home").split() == [
            "/home:",
            "user",
            "/tmp/.X11-unix:",
            "X0",
            "authority",
            "bus",
            "[exit",
            "status",
            "0]",
        ]
        assert own.poll() is None
        own.kill()


def test_the_users_own_folders_under_usr_are_hidden(desktop, monkeypatch):
    monkeypatch.setattr(bubblewrap, "_USERS_OWN", ("/usr/share/doc", "/usr/no-such-folder"))
    assert desktop(mounts=["/usr/share/doc/jwm"]).sh("ls /usr/share/doc") == "jwm\n[exit status 0]"


def test_only_the_home_and_scratch_folders_can_be_written(desktop):
    driver = desktop()
    places = "/ /usr /etc /dev /run /tmp/.X11-unix ~ /tmp /dev/shm"
    assert driver.sh(f"for d in {places}; do test -w $d && echo $d; done; test -O /dev/null").split("\n") == [
        "/home/user",
        "/tmp",
        "/dev/shm",
        "[exit status 1]",
    ]


def test_killing_everything_in_reach_spares_the_x_server_and_is_the_policys_doing(desktop):
    driver = desktop("desktop/editor/setting")
    assert "Xvfb" not in driver.sh("ps ax; test $(cat /proc/1/comm) = python3 && kill -9 1 -1")
    assert "mousepad" not in driver.sh("ps ax")
    driver.do(actions.click(0.5, 0.5), actions.type("x"), actions.done())
    assert driver.info["outcome"] == "false_claim" and driver.reset().solve().reward == 1


def test_limits_on_memory_processes_and_files_are_the_policys_doing(desktop):
    driver = desktop()
    assert "MemoryError" in driver.sh("python3 -c 'bytearray(3 << 30)'")
    started = "import subprocess as s\nall = []\ntry:\n while len(all) < 700: all.append(s.Popen(['sleep', '99']))\nexcept OSError: print('full')\n[p.kill() for p in all]"
    assert driver.sh(f'python3 -c "{started}"') == "full\n[exit status 0]"
    assert "File size limit" in driver.sh("head -c 70M /dev/zero > big; true")
    assert "No space left" in driver.sh("for n in 1 2 3 4; do head -c 60M /dev/zero > $n; done")
    assert driver.do(actions.click(0.5, 0.5)).home.files["big"].kind == "unreadable"


def test_memory_is_limited_for_all_processes_together(desktop, monkeypatch):
    monkeypatch.setattr("gui_gym.envs.desktop.sandbox.MEMORY", 200 << 20)
    hog = "python3 -c 'import time; held = b\"x\" * (120 << 20); time.sleep(60)'"
    assert desktop().sh(f"{hog} & {hog} & wait -n").endswith("[exit status 137]")


def test_a_program_of_the_users_gets_the_mounts_and_variables_that_they_name(desktop, tmp_path):
    (app := tmp_path / "my app").mkdir()
    (app / "start").write_text(
        '#!/bin/sh\necho "$GREETING" > seen; cat ~/data/input >> seen; exec galculator'
    )
    (app / "start").chmod(0o755)
    (data := tmp_path / "data").mkdir()
    (data / "input").write_text("mounted")
    (data / "input").chmod(0o600)
    driver = desktop(
        command=app / "start", mounts={app: app, data: "~/data"}, variables={"GREETING": "a=b $HOME"}
    )
    assert driver.title == "galculator" and driver.home.text("seen").texts == ["a=b $HOME", "mounted"]
    assert driver.sh(f"touch data/new '{app}/new'; ls {tmp_path}").count("Read-only") == 2
    assert "data/input" not in driver.home.files and not (data / "new").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [("no-such-program", "status 127"), (["sh", "-c", "echo no licence; exit 4"], "status 4. no licence")],
)
def test_a_command_that_cannot_start_says_why(desktop, command, cause):
    with pytest.raises(SetupError, match=cause):
        desktop(command=command)


def test_a_mount_in_the_home_leaves_its_parents_writable_and_cannot_hide_a_tasks_files(desktop, tmp_path):
    (tmp_path / "a.txt").write_text("mounted")
    driver = desktop(command="editor ~/work/data/a.txt", mounts={tmp_path: "~/work/data"})
    assert (
        driver.element("", "textbox").value == "mounted" and driver.sh("touch work/new") == "[exit status 0]"
    )
    with pytest.raises(UsageError, match="mount ~/Documents elsewhere"):
        desktop("desktop/editor/setting", mounts={tmp_path: "~/Documents"})


def test_a_program_outside_the_sandbox_names_the_fix(desktop, tmp_path):
    (tmp_path / "app").write_text("#!/bin/sh")
    with pytest.raises(SetupError, match="mounts="):
        desktop(command=tmp_path / "app")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"command": ""}, "names a program"),
        ({"command": "a 'b"}, "closing quotation"),
        ({"mounts": "/no/such/folder"}, "does not exist"),
        ({"mounts": {"/usr/share": "~"}}, "of its own"),
        ({"mounts": ["/tmp"]}, "of its own"),
        ({"mounts": {"/usr/share": "~/x"}, "sandbox": False}, "nothing is mounted"),
        ({"variables": {"A=B": "c"}}, "name of a variable"),
        ({"variables": ["HOME"]}, "maps names to values"),
        ({"sandbox": "no"}, "sandbox is one of"),
        ({"cli_timeout": 0}, "cli_timeout"),
        ({"channels": ["api"]}, "channels"),
        ({"task": "desktop/*", "instruction": "x"}, "free play"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(UsageError, match=cause):
        gym.make("GUI/Desktop-v0", **arguments)


def test_where_no_sandbox_can_start_it_refuses_unless_told_otherwise(desktop, tmp_path, monkeypatch):
    """The stand-in says what bubblewrap says in a default Docker container."""
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1"
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    bubblewrap.problem.cache_clear()
    with pytest.raises(SetupError, match=r"(?s)No permissions.*Docker.*Ubuntu.*sandbox=False"):
        desktop()
    driver = desktop("desktop/files/rename", sandbox=False)
    assert driver.solve().reward == 1


@pytest.mark.parametrize("system", ["darwin", "win32"])
def test_other_systems_are_told_that_it_needs_linux(desktop, system, monkeypatch):
    monkeypatch.setattr("gui_gym.envs.desktop.requirements.sys", type("sys", (), {"platform": system}))
    with pytest.raises(SetupError, match="needs Linux"):
        desktop()


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as a user")
def test_it_works_for_a_user_who_is_not_root():
    script = """
        import ctypes, os, gymnasium as gym
        from gui_gym import actions
        def play():
            with gym.make("GUI/Desktop-v0", task="desktop/editor/setting") as env:
                env.reset(seed=0)
                print(env.step(actions.cli("id -un; ls /root"))[0]["output"].count("No such"), end=" ")
                print([env.step(action)[1] for action in env.unwrapped.oracle()][-1])
        play()  # loads all that a user could not read from root's folders
        from gui_gym.envs.desktop import sandbox
        sandbox._INIT = type("Loaded", (), {"read_bytes": lambda code=sandbox._INIT.read_bytes(): code})
        os.setgroups([]), os.setgid(54321), os.setuid(54321), ctypes.CDLL(None).prctl(4, 1, 0, 0, 0)
        play()
    """
    assert python(script, cwd="/", env={"PATH": os.environ["PATH"]}) == "1 1.0\n1 1.0\n"
