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
# Its text tool blinks whatever GTK's switch says, so it gets settings of its own with a very slow blink.
_OWN = ".config/inkscape/xdg"
_SETTINGS = {
    ".config/inkscape/preferences.xml": _PREFERENCES,
    f"{_OWN}/gtk-3.0/settings.ini": b"[Settings]\ngtk-cursor-blink-time=2000000000\n",
}

PROGRAMS = [
    Program(
        "inkscape",
        "Inkscape",
        ["inkscape"],
        parts={"inkscape": "inkscape"},
        icon="org.inkscape.Inkscape",
        window_class="Inkscape",
        place=13,
        aliases=["vector editor", "illustrator"],
        settings=lambda t: _SETTINGS,
        entry="org.inkscape.Inkscape.desktop",
        opens=["image/svg+xml"],
        is_on_request=True,
        launch=f'env XDG_CONFIG_DIRS="$HOME/{_OWN}" /usr/bin/inkscape',
    )
]
