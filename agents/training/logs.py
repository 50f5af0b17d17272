"""What a training shows: a progress bar, TensorBoard events, metrics.jsonl and curve.png."""

import json
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from torch.utils.tensorboard import SummaryWriter

_SHOWN = ("success", "accuracy", "reward", "loss")
_NOT_DRAWN = ("update", "seconds", "episodes", "samples")
_LINE_SECONDS = 15  # where there is no terminal


class Logs:
    """A training's metrics. It drops what a killed run had logged after its last save."""

    def __init__(self, folder: Path, updates_done: int) -> None:
        self._metrics, self._curve = folder / "metrics.jsonl", folder / "curve.png"
        with self._metrics.open("a+b") as file:
            file.seek(0)
            file.truncate(sum(len(file.readline()) for _ in range(updates_done)))
        self._board = SummaryWriter(str(folder / "tensorboard"), purge_step=updates_done + 1)
        columns = BarColumn(20), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
        self._bar = Progress(*columns, console=Console(stderr=True, highlight=False), redirect_stdout=False)
        self._line, self._printed_at = self._bar.add_task("Starting", total=1), 0.0
        self._bar.start()

    def add(self, metrics: dict[str, float], share_done: float) -> None:
        with self._metrics.open("a") as file:
            file.write(json.dumps(metrics) + "\n")
        for name, value in metrics.items():
            self._board.add_scalar(name, value, metrics["update"])
        shown = [f"{name} {metrics[name]:.3f}" for name in _SHOWN if name in metrics]
        line = ", ".join([f"update {metrics['update']:.0f}", f"{metrics['seconds']:.0f} s", *shown])
        self._bar.update(self._line, completed=share_done, description=line)
        if not self._bar.console.is_terminal and metrics["seconds"] > self._printed_at + _LINE_SECONDS:
            self._printed_at = metrics["seconds"]
            self._bar.console.print(line)

    def draw(self) -> None:
        self._board.flush()
        rows = list(map(json.loads, self._metrics.read_text().splitlines()))
        found = {name: None for row in rows for name in row if name not in _NOT_DRAWN}
        names = [name for name in {**dict.fromkeys(_SHOWN), **found} if name in found]
        lines = max(-(-len(names) // 3), 1)
        figure = Figure((12, 2.8 * lines))
        figure.subplots_adjust(0.06, 0.2 / lines, 0.98, 1 - 0.12 / lines, wspace=0.25, hspace=0.5)
        for number, name in enumerate(names, 1):
            updates, values = zip(*((row["update"], row[name]) for row in rows if name in row), strict=True)
            span = max(len(values) // 15, 1)
            axes = figure.add_subplot(lines, 3, number, title=name.replace("_", " "), xlabel="update")
            axes.plot(updates, values, ".", color="C0", alpha=0.3, markersize=4)
            axes.plot(updates[span - 1 :], np.convolve(values, np.ones(span) / span, "valid"), color="C0")
        figure.savefig(self._curve, dpi=90)

    def close(self) -> None:
        self._bar.stop()
        self.draw()
        self._board.close()
