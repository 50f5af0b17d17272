import json
import subprocess

import gymnasium as gym
import numpy as np
import psutil
import pytest
from PIL import Image

from gui_gym.trajectories import Step
from support.commands import cli
from support.processes import CLI, is_alive, python, wait_until

BUTTONS = ["--task", "grounding/basic/button", "--size", "128x128"]


def generate(*arguments):
    result = cli("generate", *arguments)
    assert result.returncode == 0, result.stderr
    return result


def rows_of(folder):
    return [json.loads(line) for line in (folder / "metadata.jsonl").read_bytes().splitlines()]


@pytest.mark.slow
def test_datasets_loads_both_envs_and_both_splits(tmp_path, monkeypatch):
    generate("captcha", "--count", 12, "--out", tmp_path / "c", "--locale", "zh", "--difficulty", "hard")
    generate("GUI/Grounding-v0", "--count", 60, "--out", tmp_path / "g", "--task", "grounding/phone-feed/*")
    generate("grounding", "--count", 2, "--out", tmp_path / "g", "--split", "test")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    script = """
        import datasets, json
        captchas, screens = datasets.load_dataset("c")["train"], datasets.load_dataset("g")
        print(len(captchas), captchas[0]["image"].size, all(len(row["steps"]) == len(json.loads(row["actions"])) for row in captchas))
        print(screens.num_rows, screens["test"][0]["image"].size, {row["kind"] for row in screens["train"] if row["bbox"] is None})
    """
    assert (
        python(script, cwd=tmp_path)
        == "12 (448, 448) True\n{'train': 60, 'test': 2} (1280, 720) {'absent'}\n"
    )
    assert len(list((tmp_path / "g/train").glob("frames/*/*"))) == 8

    for folder, env in (
        ("c", gym.make("GUI/Captcha-v0", locale="zh", difficulty="hard")),
        ("g", gym.make("GUI/Grounding-v0")),
    ):
        with env:
            for row in rows_of(tmp_path / folder / "train")[-3:]:
                observation, _ = env.reset(seed=row["seed"], options={"task": row["task"]})
                assert np.array_equal(
                    Image.open(tmp_path / folder / "train" / row["file_name"]), observation["screenshot"]
                )
                moves = [
                    Step(action=action, frame="0" * 32).to_action() for action in json.loads(row["actions"])
                ]
                assert [env.step(move)[1] for move in moves][-1] == 1
    scored = cli(
        "eval", "--agent", "oracle", "--data", tmp_path / "g/test", "--boxes", "xyxy", "--out", tmp_path / "r"
    )
    assert "(2 of 2)" in scored.stdout


@pytest.mark.slow
def test_a_kill_leaves_no_worker_and_resuming_gives_the_same_set(tmp_path):
    generate(*BUTTONS, "--count", 700, "--workers", 1, "--out", tmp_path / "whole")
    command = [*CLI, "generate", *BUTTONS, "--workers", "2", "--out", tmp_path / "cut"]
    running, rows = subprocess.Popen([*command, "--count", "1000000"]), tmp_path / "cut/train/metadata.jsonl"
    wait_until(lambda: rows.exists() and rows.stat().st_size > 20_000)
    workers = psutil.Process(running.pid).children()
    running.kill(), running.wait()
    wait_until(lambda: not any(map(is_alive, workers)))
    rows.write_bytes(rows.read_bytes()[:19_999])
    assert "already holds" in generate(*command[4:], "--count", 700).stderr
    assert len(workers) >= 2 and rows_of(rows.parent) == rows_of(tmp_path / "whole/train")
    assert "other arguments" in cli(*command[3:], "--locale", "zh").stderr


@pytest.mark.slow
def test_a_page_gives_each_of_its_samples_once(tmp_path):
    (tmp_path / "page.html").write_text("<button>Yes</button><button>No</button>")
    result = generate(
        "--url",
        tmp_path / "page.html",
        "--count",
        5000,
        "--size",
        "200x100",
        "--workers",
        1,
        "--out",
        tmp_path,
    )
    instructions = [row["instruction"] for row in rows_of(tmp_path / "train")]
    assert "only repeat" in result.stdout and len(set(instructions)) == len(instructions)
    assert {"Click “Yes”.", "Click “No”."} <= set(instructions)
    assert [row["kind"] for row in rows_of(tmp_path / "train")].count("absent") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["web"], "captcha or grounding"),
        (["captcha", "--url", "x.html"], "--url goes with grounding"),
        (["captcha", "--difficulty", "3"], "difficulty is"),
        (["--task", "captcha/text/clock"], "is a test task: give --split test"),
        (["--url", "train/mine.txt", "--split", "test"], "is a train task"),
        (["captcha"], "holds other files"),
    ],
)
def test_a_bad_command_is_named_and_touches_nothing(tmp_path, arguments, cause):
    (tmp_path / "train").mkdir()
    (tmp_path / "train/mine.txt").touch()
    result = cli("generate", *arguments, "--out", tmp_path, cwd=tmp_path)
    assert result.returncode == 2 and cause in result.stderr and len(list(tmp_path.rglob("*"))) == 2


def test_a_password_in_the_url_is_not_stored_with_the_samples(tmp_path, server):
    server.pages["/"] = "<button>Yes</button><button>No</button>"
    url = server.url.replace("//", "//ada:hunter2@")
    generate("--url", url, "--count", 1, "--size", "200x100", "--workers", 1, "--out", tmp_path)
    assert len(rows_of(tmp_path / "train")) == 1
    assert not any(b"hunter2" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
