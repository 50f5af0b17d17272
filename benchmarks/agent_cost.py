"""Our own cost for each step of a model's episode, against the env's step."""

import itertools
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import gymnasium as gym
import numpy as np
from measure import conclude

from gui_gym import ActionType, actions, dialects
from gui_gym.agents.anthropic_agent import AnthropicAgent
from gui_gym.agents.chat_agent import endpoint
from gui_gym.agents.openai_agent import OpenAIAgent
from gui_gym.wrappers import ActionBatch, RecordTrajectory, TextActions

STEPS = 100
THOUGHT = "The entry that I need is not in view yet, so I look further down the page. " * 4
# The first two are dialects of `endpoint`. ui-tars-1.5 shows 5 screenshots, and replays every reply.
AGENTS = ("qwen3-vl", "ui-tars-1.5", "anthropic", "openai")
VENDORS = {"anthropic": AnthropicAgent, "openai": OpenAIAgent}
SCREENS = {
    "web, 1280x720": ("GUI/Web-v0", "web/shop/*", (1280, 720)),
    "phone, 412x915": ("GUI/Android-v0", "android/notes/*", (412, 915)),
    "phone, 1080x2400": ("GUI/Android-v0", "android/notes/*", (1080, 2400)),
}


def serve() -> None:
    """In another process. It takes each answer from its standard input."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            answer = sys.stdin.buffer.readline()
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        print(server.server_port, flush=True)
        server.serve_forever()


def clocks() -> np.ndarray:
    """In milliseconds: the wall's, and this thread's CPU time."""
    return np.array([time.perf_counter(), time.thread_time()]) * 1000


class Timed(gym.Wrapper):
    def step(self, action: dict) -> tuple:
        start = clocks()
        result = super().step(action)
        self.spent = clocks() - start
        return result


def answer_of(name: str, typing: dict, size: tuple[int, int], platform: str) -> dict:
    reply = dialects.format(name, typing, size, thought=THOUGHT, platform=platform)
    if name == "anthropic":
        return {"content": json.loads(reply)}
    if name == "openai":
        return {"id": "r", "output": json.loads(reply)}
    return {"choices": [{"message": {"content": reply}}]}


def focus_a_field(env: gym.Env) -> None:
    gui = env.unwrapped
    if gui.context().platform == "android":
        env.step(actions.open("Notes"))
        env.step(
            {"type": ActionType.CLICK, "point": next(e for e in gui.elements() if "New" in e.name).center}
        )
    fields = [element for element in gui.elements() if element.role in ("searchbox", "textbox")]
    env.step({"type": ActionType.CLICK, "point": fields[-1].center})


def episode(name: str, screen: str, server: subprocess.Popen, url: str) -> np.ndarray:
    """It types a letter each step, so that no frame repeats, and each must be encoded and stored.

    A row for each step: our time, our CPU time, and the env's time.
    """
    agent = VENDORS.get(name, partial(endpoint, dialect=name))(base_url=url, model="scripted")
    reading = ActionBatch if name in VENDORS else partial(TextActions, dialect=name)
    (env_id, task, size), rows = SCREENS[screen], []
    inner = Timed(gym.make(env_id, task=task, size=size, max_steps=STEPS + 4))
    with tempfile.TemporaryDirectory() as folder, reading(RecordTrajectory(inner, folder)) as env:
        observation, info = env.reset(seed=0)
        agent.reset(context := env.unwrapped.context())
        focus_a_field(inner)
        for number in range(STEPS):
            typing = actions.type("abcdefg"[number % 7] if number % 3 else str(number))
            print(json.dumps(answer_of(name, typing, size, context.platform)), file=server.stdin, flush=True)
            start = clocks()
            observation, *_, info = env.step(agent.act(observation, info))
            rows.append([*(clocks() - start - inner.spent), inner.spent[0]])
            assert not info["action_error"] and not info["env_error"]
        assert len(list(Path(folder).glob("frames/*/*"))) > STEPS
    agent.close()
    return np.array(rows)


def main() -> None:
    held = []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, __file__, "serve"], **pipes) as server:
        try:
            url = f"http://127.0.0.1:{server.stdout.readline().strip()}"
            for screen, name in itertools.product(SCREENS, AGENTS):
                rows = episode(name, screen, server, url)
                ours, cpu, step = np.median(rows[5:], axis=0)
                # Anthropic's history is cut every 38 steps, so these two spans hold as many screenshots.
                growth = np.median(rows[81:, 1]) / np.median(rows[5:24, 1])
                print(f"  {screen}, {name}: {ours:.0f} ms against a step of {step:.0f} ms, {ours / step:.2f}")
                print(f"    {cpu:.0f} ms of CPU, and steps 82 to 100 take {growth:.2f} times that of 6 to 24")
                held.append(ours < step and growth < 1.15)
        finally:
            server.kill()
    conclude("under one env step, and no growth over 100 steps", all(held))


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()
