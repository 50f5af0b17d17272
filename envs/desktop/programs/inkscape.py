"""Inkscape."""

from gui_gym.envs.desktop.program import Program

_PREFERENCES = b"""\
<inkscape>
  <group id="options">
    <group id="boot" enabled="0"/>
    <group id="autosave" enable="0"/>
    <group id="savewindowgeometry" value="0"/>
    <group id="defaultwindowsize" value="2"/>
    <group id="threading" numthreads="1"/>
  </group>
</inkscape>
"""

PROGRAMS = [
    Program(
        "inkscape",
        ("Inkscape", "Inkscape"),
        ["inkscape"],
        parts={"inkscape": "inkscape"},
        icon="org.inkscape.Inkscape",
        window_class="Inkscape",
        place=13,
        aliases=["vector editor", "illustrator"],
        settings=lambda t: {".config/inkscape/preferences.xml": _PREFERENCES},
        entry="org.inkscape.Inkscape.desktop",
        opens=["image/svg+xml"],
        is_on_request=True,
    )
]
