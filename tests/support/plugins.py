"""Install a plugin for subprocesses alone."""

import os

from support.processes import ROOT


def plugin_env(folder, entry_points, *paths, **modules):
    """Environment variables under which Python finds these entry points and modules."""
    metadata = folder / "plugin-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text(entry_points)
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT / "tests", *paths)))}
