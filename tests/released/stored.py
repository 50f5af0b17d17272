"""Stored JSON, read with none of our code."""

import json
from pathlib import Path

import pytest


def read(path):
    return json.loads(Path(path).read_bytes())


def lines(path):
    return list(map(json.loads, Path(path).read_bytes().splitlines()))


def cut_to(now, then):
    """Today's data without the fields that were added since."""
    if isinstance(then, dict):
        return {key: cut_to(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [cut_to(*pair) for pair in zip(now, then, strict=True)]
    return pytest.approx(now) if isinstance(now, float) else now
