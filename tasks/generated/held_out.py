"""The skills that ask for what a test template does. `gui_gym.generation.templates` writes their list."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("held_out.json")


@cache
def held_out(platform: str) -> frozenset[str]:
    return frozenset(json.loads(FILE.read_bytes())[platform])


def split_of_skills(platform: str, names: Iterable[str]) -> str:
    return "train" if held_out(platform).isdisjoint(names) else "test"
