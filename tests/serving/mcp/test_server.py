import asyncio
import base64
import io

import gymnasium as gym
import psutil
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from PIL import Image

from gui_gym.trajectories import Run
from support.processes import CLI, is_alive, wait_until


def with_client(play, *arguments):
    async def main():
        server = StdioServerParameters(
            command=CLI[0], args=[*CLI[1:], "mcp", *map(str, arguments)], env=psutil.Process().environ()
        )
        async with stdio_client(server) as streams, ClientSession(*streams) as client:
            await client.initialize()
            return await play(client)

    return asyncio.run(main())


def test_a_client_solves_a_task_and_learns_the_verdict_only_at_the_end(tmp_path):
    with gym.make("GUI/Captcha-v0", task="captcha/text/distorted") as env:
        observation, _ = env.reset(seed=7)
        focus, typing, verify = env.unwrapped.oracle()

    def pixel(action):
        return dict(zip("xy", (round(n * 448) for n in action["point"].tolist()), strict=True))

    async def play(client):
        assert {"screenshot", "click", "type", "done", "batch"} <= {
            tool.name for tool in (await client.list_tools()).tools
        }
        text, image = (await client.call_tool("screenshot")).content
        assert observation["instruction"] in text.text and "distorted" not in text.text
        assert (
            Image.open(io.BytesIO(base64.b64decode(image.data))).tobytes()
            == observation["screenshot"].tobytes()
        )
        for name, arguments, cause in [
            ("click", {"x": 900, "y": 0}, "off screen"),
            ("click", {"x": "left"}, "validation"),
            ("cli", {"command": "ls"}, "not available"),
            ("batch", {"actions": [{"name": "wait"}, {"name": "reset"}, {"name": "done"}]}, "Ran 1 of 3"),
            ("reset", {"task": "captcha/text/clock"}, "not among"),
        ]:
            result = await client.call_tool(name, arguments)
            assert result.isError and cause in result.content[0].text
        steps = [
            {"name": "click", "arguments": pixel(focus)},
            {"name": "type", "arguments": {"text": typing["text"]}},
        ]
        assert (await client.call_tool("batch", {"actions": steps})).content[
            0
        ].text == "Ran 2 of 2 actions.\nSteps left: 6."
        assert "ended: success" in (await client.call_tool("click", pixel(verify))).content[0].text
        assert "has ended" in (await client.call_tool("done")).content[0].text
        assert "Steps left: 12" in (await client.call_tool("reset", {"seed": 1})).content[0].text

    with_client(play, "--task", "captcha/text/distorted", "--seed", 7, "--out", tmp_path)
    assert [(episode.seed, episode.outcome) for episode in Run(tmp_path)] == [(7, "success")]


def test_a_phone_lists_its_api_and_ends_with_its_client():
    before = set(psutil.Process().children(recursive=True))

    async def play(client):
        assert "For api: " in (await client.call_tool("screenshot")).content[0].text
        assert not (await client.call_tool("open", {"name_or_url": "笔记"})).isError
        return set(psutil.Process().children(recursive=True)) - before

    started = with_client(play, "android", "--instruction", "随便看看", "--locale", "zh")
    assert len(started) > 1 and wait_until(lambda: not any(map(is_alive, started)))
