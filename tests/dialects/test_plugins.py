import sys

from support.plugins import plugin_env
from support.processes import run

PLUGIN = """
from dataclasses import replace
from gui_gym.dialects import get_dialect

OWN = [replace(get_dialect("native"), name="Percent", scale=100)]
CLASH = replace(get_dialect("native"), scale=7)
"""
USE = """
import speech
from gui_gym import dialects
print([dialects.parse(name, text, (99, 99))[0]["point"].tolist() for name, text in [("percent", "click(50, 25)"), ("native", "click(1, 1)")]])
"""


def test_a_plugin_adds_a_dialect_and_a_broken_or_clashing_one_only_warns(tmp_path):
    points = "[gui_gym.dialects]\nown = speech:OWN\nclash = speech:CLASH\nwrong = speech:replace"
    result = run([sys.executable, "-c", USE], env=plugin_env(tmp_path, points, speech=PLUGIN))
    assert result.stdout.strip() == "[[0.5, 0.25], [1.0, 1.0]]", result.stderr
    assert "already a dialect 'native'" in result.stderr and "must name a Dialect" in result.stderr
