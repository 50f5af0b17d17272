"""MobileWorld, through the servers in the user's own containers. See docs/benchmarks-devices.md."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gui_gym.benchmarks import Benchmark, Outside, Result, Table, breakdown, task_id, values_of, version_of
from gui_gym.core.checks import check_choice
from gui_gym.core.errors import BackendError, SetupError, UsageError
from gui_gym.core.task import TaskSpec
from gui_gym.tasks.benchmarks.devices.lease import BenchmarkDevice
from gui_gym.tasks.benchmarks.devices.options import checked_pause
from gui_gym.tasks.benchmarks.mobile_world.backend import Containers, referee, user
from gui_gym.tasks.benchmarks.mobile_world.server import Listed, Server, read_servers
from gui_gym.tasks.benchmarks.mobile_world.tools import ToolServer, read_tool_servers, servers_for

SIZE = (1080, 2400)
MAX_STEPS = 50
KINDS = {"GUI-only": "kind:gui", "User interaction": "kind:ask-user", "MCP": "kind:mcp"}
SUBSETS = ("all", "no-mcp", "gui", "ask-user", "mcp")

_KIND_OF_TAG = {"agent-user-interaction": "ask-user", "agent-mcp": "mcp"}


def load(
    data: Path | None,
    *,
    servers: str | Sequence[str] | None = None,
    subset: str = "all",
    mcp: str | None = None,
    pause: float = 3,
) -> list[TaskSpec]:
    """It asks a server for the list of tasks, which leaves its emulator alone."""
    if data is not None:
        raise UsageError("mobile-world takes no data, since its servers hold the tasks. Name those alone.")
    check_choice("subset", subset := str(subset).lower(), SUBSETS)
    tool_servers = () if mcp is None else read_tool_servers(Path(str(mcp)).expanduser())
    containers = Containers(read_servers(servers), checked_pause(pause), tool_servers)
    tasks = []
    for listed in _listed(containers.servers):
        kinds = [kind for tag, kind in _KIND_OF_TAG.items() if tag in listed.tags] or ["gui"]
        if subset in ("all", *kinds) or (subset == "no-mcp" and "mcp" not in kinds):
            tasks.append(_task(listed, kinds, containers))
    return tasks


def _listed(servers: Sequence[BenchmarkDevice]) -> list[Listed]:
    faults = []
    for server in servers:
        try:
            return sorted(Server(server.name).tasks(), key=lambda listed: listed.name)
        except BackendError as error:
            faults.append(str(error))
    raise SetupError(f"No server lists MobileWorld's tasks. {' '.join(faults)}")


def _task(listed: Listed, kinds: Sequence[str], containers: Containers) -> TaskSpec:
    services = [app.rpartition("-")[2] for app in sorted(listed.apps) if "mcp" in kinds and "MCP" in app]
    return TaskSpec(
        task_id("android", "mobile-world", listed.name),
        "{goal}",
        params={"name": listed.name, "services": " ".join(services), "needs_user": "ask-user" in kinds},
        outside=Outside(
            referee, backend=containers, obstacle=partial(_obstacle, services, containers.tool_servers)
        ),
        size=SIZE,
        max_steps=MAX_STEPS,
        channels=["screen", "user", *["api"] * bool(services)],
        user=user,
        tags=[
            *(f"kind:{kind}" for kind in kinds),
            *(f"app:{app}" for app in sorted(listed.apps)),
            *(f"language:{tag[5:]}" for tag in sorted(listed.tags) if tag.startswith("lang-")),
        ],
        split="test",
        version=version_of(json.dumps([listed.name, listed.goal, sorted(listed.tags), sorted(listed.apps)])),
        provenance="MobileWorld",
    )


def _obstacle(services: Sequence[str], tool_servers: Sequence[ToolServer]) -> str:
    missing = [service for service in services if not servers_for([service], tool_servers)]
    return f"It needs the MCP server {missing[0]}, in a file named by the option mcp." if missing else ""


def tables(results: Sequence[Result]) -> list[Table]:
    return [
        breakdown("By kind of task", results, KINDS),
        breakdown("By app", results, values_of(results, "app")),
    ]


BENCHMARK = Benchmark(
    "MobileWorld",
    load,
    tasks="201 tasks on an Android phone. 46 need a question to the user, and 40 need MCP tools.",
    needs="MobileWorld's running containers (--option servers=), with a model for their simulated user. "
    "The MCP tasks also need its hosted tool servers (--option mcp=).",
    licence="Apache-2.0",
    comparability="Set-up, the simulated user and verdicts are MobileWorld's own, with its 50 steps. Its "
    "overall figure is over all 201 tasks, so without the MCP tasks compare only the other two kinds.",
    has_run="Nothing has run on an emulator, and no MCP task has run. With its own server and a stand-in "
    "device, 102 tasks got a verdict, and 35 passed when a script did them and failed when it spoiled them.",
    tables=tables,
    access=("servers", "mcp"),
    needs_data=False,
)
