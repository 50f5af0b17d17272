"""`core` and the rollouts know no platform, and `core` names no layer above it."""

import ast
import re
from pathlib import Path

import pytest

import gui_gym
from gui_gym.registration import ENVS, PLATFORMS

PACKAGE = Path(gui_gym.__file__).parent
PLATFORM = re.compile(
    "|".join([*(rf"(?<![a-z]){each.name}s?(?![a-z])" for each in PLATFORMS), "miniwob", *ENVS]), re.IGNORECASE
)
HIGHER_LAYER = re.compile(r"gui_gym\.(?!core\b)\w+")
# The groups of entry points by which higher layers come to core, and the module that an error recommends.
MAY_BE_MENTIONED = re.compile(r"gui_gym\.(tasks|envs|actions)(?![.:]?\w)")
# Agents write keys by their Android names on any platform, so the table of keys has a column of those.
NAMES_KEYS = "keys.py"


def words_of(source):
    """Each import, and each string or name."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            yield from (("import", f"{'.' * node.level}{node.module}.{each.name}") for each in node.names)
        elif isinstance(node, ast.Import):
            yield from (("import", each.name) for each in node.names)
        else:
            yield from (("text", value) for _, value in ast.iter_fields(node) if isinstance(value, str))


def higher_layers(source):
    return [
        word
        for kind, word in words_of(source)
        if (kind == "import" and (word == "gui_gym" or word.startswith(".")))
        or HIGHER_LAYER.search(word if kind == "import" else MAY_BE_MENTIONED.sub("", word))
    ]


def platforms(source):
    return [word for _, word in words_of(source) if PLATFORM.search(word)]


def found(search, folder, but=""):
    files = [file for file in (PACKAGE / folder).rglob("*.py") if file.name != but]
    assert files
    return {file.name: words for file in files if (words := search(file.read_text(encoding="utf-8")))}


def test_core_names_no_higher_layer():
    assert found(higher_layers, "core") == {}


@pytest.mark.parametrize("folder", ["core", "rollouts"])
def test_no_platform_is_named(folder):
    assert found(platforms, folder, but=NAMES_KEYS) == {}


@pytest.mark.parametrize(
    ("search", "source"),
    [
        (higher_layers, "resolve_name('gui_gym.envs.outside.env:OutsideEnv')"),
        (higher_layers, "def f():\n    from gui_gym import envs"),
        (higher_layers, "import gui_gym.tasks"),
        (higher_layers, "from ..apps import task"),
        (platforms, "REAL_ANDROID = 1"),
        (platforms, "if task.platform == 'adb': pass"),
        (platforms, "f'{name} is for CAPTCHAs'"),
    ],
)
def test_the_searches_find_a_slip(search, source):
    assert search(source)
