"""SmolVLM's real weights. It is no GUI model, so these test the plumbing and not a score."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

from support.processes import wait_until

ARGUMENTS = ["--task", "grounding/basic/button", "--seeds", 2, "--size", "256x256", "--max-tokens", 8]
pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    """With each image as one tile and not 17, which would take a minute a step on two cores."""
    source = Path(snapshot_download("HuggingFaceTB/SmolVLM-256M-Instruct", ignore_patterns=["onnx/*"]))
    folder = tmp_path_factory.mktemp("SmolVLM")
    for file in (path for path in source.iterdir() if path.is_file()):
        if file.name == "preprocessor_config.json":
            (folder / file.name).write_text(
                json.dumps({**json.loads(file.read_text()), "do_image_splitting": False})
            )
        else:
            (folder / file.name).symlink_to(file)
    return folder


@pytest.fixture
def served(weights, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        weights,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    log = tmp_path / "server.log"
    with (
        log.open("w") as file,
        subprocess.Popen(
            [*command, "--device", "cpu", "--dtype", "float32", "--log-level", "info"],
            stdout=file,
            stderr=file,
            env={**os.environ, "HF_HUB_OFFLINE": "1"},
        ) as server,
    ):
        try:
            wait_until(lambda: server.poll() is not None or f"127.0.0.1:{port}" in log.read_text(), 400)
            assert server.poll() is None, log.read_text()
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


@pytest.mark.slow
def test_a_served_model_and_a_local_one_give_the_same_replies(evaluate, weights, served, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    shared = [*ARGUMENTS, "--dialect", "ui-venus-grounding"]
    remote = evaluate("--agent", "endpoint", "--base-url", served, "--model", weights, *shared, out="remote")
    local = evaluate("--agent", f"hf:{weights}", *shared, out="local")
    for result in (remote, local):
        assert result.returncode == 0, result.stderr
        assert (result.summary["episodes"], result.summary["env_errors"]) == (2, 0)
        assert result.summary["input_tokens"] > 2 * 64 and 2 <= result.summary["output_tokens"] <= 16
    replies = [{e.seed: e.decisions[0].reply.strip() for e in result.episodes} for result in (remote, local)]
    assert replies[0] == replies[1] and all(replies[0].values())


def test_a_folder_that_is_no_model_is_named(evaluate, tmp_path):
    result = evaluate("--agent", f"hf:{tmp_path}", *ARGUMENTS)
    assert result.returncode == 2 and "cannot be loaded" in result.stderr and "Traceback" not in result.stderr
