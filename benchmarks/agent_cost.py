"""Our own cost for each step of a model's episode, against the env's step."""

import json
import subprocess
import sys
import tempfile
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import median

import gymnasium as gym
from measure import conclude, timed

from gui_gym import ActionType, actions, dialects
from gui_gym.agents.chat_agent import endpoint
from gui_gym.wrappers import RecordTrajectory, TextActions

STEPS, EPISODES = 100, 3
THOUGHT = "The entry that I need is not in view yet, so I look further down the page. " * 4
# Each shows 5 screenshots, and ui-tars-1.5 replays every reply.
DIALECTS = ("qwen3-vl", "ui-tars-1.5")


def serve() -> None:
    """In another process. It takes each reply from its standard input, and counts images as tokens."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            images = body.count(b"data:image/png")
            message = {"content": json.loads(sys.stdin.readline())}
            answer = json.dumps(
                {"choices": [{"message": message}], "usage": {"prompt_tokens": images}}
            ).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        print(server.server_port, flush=True)
        server.serve_forever()


class Timed(gym.Wrapper):
    milliseconds = 0.0

    def step(self, action: dict) -> tuple:
        start = time.perf_counter()
        result = super().step(action)
        self.milliseconds = (time.perf_counter() - start) * 1000
        return result


def episode(dialect: str, seed: int, server: subprocess.Popen, url: str) -> tuple[list[float], list[float]]:
    """It types a letter each step, so that no frame repeats, and each must be encoded and stored."""
    agent, totals, steps = endpoint(base_url=url, model="scripted", dialect=dialect), [], []
    inner = Timed(gym.make("GUI/Web-v0", task="web/shop/*", max_steps=STEPS + 2))
    with (
        tempfile.TemporaryDirectory() as folder,
        TextActions(RecordTrajectory(inner, folder), dialect) as env,
    ):
        observation, info = env.reset(seed=seed)
        gui = env.unwrapped
        agent.reset(gui.context())
        field = next(element for element in gui.elements() if element.role in ("searchbox", "textbox"))
        inner.step({"type": ActionType.CLICK, "point": field.center})

        def step() -> tuple:
            return env.step(agent.act(observation, info))

        for number in range(STEPS):
            typing = actions.type("abcdefg"[number % 7] if number % 3 else str(number))
            reply = dialects.format(dialect, typing, gui.size, thought=THOUGHT)
            print(json.dumps(reply), file=server.stdin, flush=True)
            observation, *_, info = timed(totals, step)
            steps.append(inner.milliseconds)
            assert not info["action_error"] and not info["env_error"]
        assert len(list(Path(folder).glob("frames/*/*"))) > STEPS
    assert agent.usage.input_tokens == 5 * STEPS - 10
    agent.close()
    return [total - own for total, own in zip(totals, steps, strict=True)], steps


def main() -> None:
    held = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, __file__, "serve"], **pipes) as server:
        try:
            url = f"http://127.0.0.1:{server.stdout.readline().strip()}"
            for dialect in DIALECTS:
                runs = [episode(dialect, seed, server, url) for seed in range(EPISODES)]
                ours, early, late = (
                    median(t for own, _ in runs for t in own[part])
                    for part in (slice(5, None), slice(5, 25), slice(80, None))
                )
                step = median(t for _, steps in runs for t in steps[5:])
                print(f"  {dialect}: {ours:.0f} ms against a step of {step:.0f} ms, {ours / step:.2f}")
                print(f"    steps 81 to 100 cost {late / early:.2f} times steps 6 to 25")
                held.append(ours < step and late / early < 1.15)
        finally:
            server.kill()
    conclude("under one env step, and no growth over 100 steps", all(held))


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()
