"""The kit for adapters of published benchmarks. See docs/benchmarks.md."""

from gui_gym.core.outside import Ending, Outside, Ruling
from gui_gym.envs.outside.benchmark import Benchmark, inside, literal, task_id, version_of
from gui_gym.envs.outside.bridge import Bridged
from gui_gym.envs.outside.idle import free_passes
from gui_gym.envs.outside.registry import get_benchmark, list_benchmarks, load_benchmark
from gui_gym.envs.outside.selection import select
from gui_gym.envs.outside.tables import Result, Table, breakdown, mean_credit, success_rate, tagged, values_of

__all__ = [
    "Benchmark",
    "Bridged",
    "Ending",
    "Outside",
    "Result",
    "Ruling",
    "Table",
    "breakdown",
    "free_passes",
    "get_benchmark",
    "inside",
    "list_benchmarks",
    "literal",
    "load_benchmark",
    "mean_credit",
    "select",
    "success_rate",
    "tagged",
    "task_id",
    "values_of",
    "version_of",
]
