"""The protocol, through its official SDK."""

import asyncio
import base64
import contextlib
import sys
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from gui_gym.core.frames import png_of
from gui_gym.serving.mcp.tools import GUIDE, TOOLS, EnvTools


def serve(tools: EnvTools) -> None:
    """Serve the tools until the client closes standard input."""
    server = Server("gui-gym", version("gui-gym"), GUIDE)

    async def list_tools() -> list[types.Tool]:
        return [types.Tool(name=name, description=said, inputSchema=schema) for name, said, schema in TOOLS]

    async def call_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
        reply = tools.call(name, arguments)  # it holds the loop, so calls run one at a time
        png = base64.b64encode(png_of(reply.screenshot)).decode()
        text = types.TextContent(type="text", text=reply.text.encode(errors="replace").decode())
        image = types.ImageContent(type="image", data=png, mimeType="image/png")
        return types.CallToolResult(content=[text, image], isError=reply.is_error)

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            with contextlib.redirect_stdout(sys.stderr):  # a task that prints must not break the protocol
                await server.run(incoming, outgoing, server.create_initialization_options())

    server.list_tools()(list_tools)  # type: ignore[no-untyped-call]
    server.call_tool()(call_tool)
    asyncio.run(run())
