"""Real servers and real Ray clusters, on loopback."""

import contextlib
import os
import re
import subprocess
import sys

import psutil

from support.processes import CLI

CLUSTER = """
import sys
from ray.cluster_utils import Cluster
cluster = Cluster(enable_token_auth=False)
nodes = [cluster.add_node(num_cpus=1, include_dashboard=False, temp_dir=sys.argv[1]), cluster.add_node(num_cpus=1)]
print("ready", cluster.address, nodes[1].all_processes["raylet"][0].process.pid, flush=True)
sys.stdin.read()
cluster.shutdown()
"""
ON_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}


class Served:
    def __init__(self, *arguments, port=0, **options):
        command = [*CLI, "serve", "--port", port, *arguments]
        self.process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, **options)
        self.url = re.search(r"https?://[\d.:]+", self.process.stdout.readline())[0]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with self.process:
            self.process.kill()


@contextlib.contextmanager
def two_nodes(folder):
    """Gives the cluster's address and the second node's raylet."""
    # Without this file, Ray asks cloud metadata services where it runs, even with usage statistics off.
    (folder / "ray_bootstrap_config.yaml").write_text("{}")
    (folder / "ray").mkdir()  # where Ray notes the cluster's address, whatever its `temp_dir`
    variables = {**os.environ, **ON_LOOPBACK, "HOME": str(folder), "RAY_TMPDIR": str(folder)}
    variables.setdefault("PLAYWRIGHT_BROWSERS_PATH", os.path.expanduser("~/.cache/ms-playwright"))  # noqa: PTH111
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER, folder], env=variables, **pipes) as owner:
        _, address, raylet = next(line for line in owner.stdout if line.startswith("ready")).split()
        yield address, psutil.Process(int(raylet))
