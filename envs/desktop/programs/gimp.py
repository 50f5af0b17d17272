"""GIMP."""

import contextlib
import os
from functools import cache
from pathlib import Path

from gui_gym.core.caches import cache_folder
from gui_gym.core.locale import Locale
from gui_gym.envs.desktop import bubblewrap
from gui_gym.envs.desktop.program import Program
from gui_gym.envs.desktop.sandbox import Access, Sandbox
from gui_gym.envs.desktop.shell import DOUBLE_CLICK_SECONDS
from gui_gym.envs.desktop.versions import versions_of

_PROFILE = ".config/GIMP/2.10"
_FOLDERS = "brushes dynamics fonts gradients palettes patterns tmp tool-presets"
_QUERY_SECONDS = 240
_PREFERENCES = b"""\
(check-updates no)
(color-profile-policy keep)
(debug-policy never)
(marching-ants-speed 10000)
(image-status-format "%n")
(monitor-resolution-from-windowing-system no)
(num-processors 1)
(tile-cache-size 512M)
(undo-size 256M)
(thumbnail-size none)
(save-session-info no)
(tearoff-menus no)
(toolbox-wilber no)
"""
# It takes this size when it opens an image, even if maximized. The window manager cuts that to the screen.
_WINDOW = b"""\
(session-info "toplevel" (factory-entry "gimp-single-image-window")
  (position 0 0) (size 4096 4096) (open-on-exit)
  (aux-info (left-docks-width "240") (right-docks-width "240") (maximized "yes"))
  (gimp-toolbox (side left) (book (dockable "gimp-tool-options" (tab-style automatic))))
  (gimp-dock (side right)
    (book (current-page 0)
      (dockable "gimp-layer-list" (tab-style automatic) (preview-size 32))
      (dockable "gimp-channel-list" (tab-style automatic) (preview-size 32))
      (dockable "gimp-vectors-list" (tab-style automatic) (preview-size 32))
      (dockable "gimp-undo-history" (tab-style automatic)))))
(session-info "toplevel" (factory-entry "gimp-action-search-dialog") (position 390 100) (size 500 400))
(single-window-mode yes)
"""
# On the fast clock, a click would close the submenu that the pointer has just opened, but for the long delay.
_GTK_2 = f"""\
gtk-modules = "gail:atk-bridge"
gtk-font-name = "DejaVu Sans 10"
gtk-cursor-blink = 0
gtk-enable-animations = 0
gtk-error-bell = 0
gtk-double-click-time = {round(DOUBLE_CLICK_SECONDS * 1000)}
gtk-menu-popdown-delay = 2000000
gtk-xft-rgba = "none"
"""
# Among the recent files, where it would open, the chooser takes no typed name.
_CHOOSER = b"[Filechooser Settings]\nLocationMode=filename-entry\nStartupMode=cwd\n"


def _settings(t: Locale) -> dict[str, bytes | None]:
    return {**_profile(), f"{_PROFILE}/pluginrc": _plug_ins()}


def _profile() -> dict[str, bytes | None]:
    files = {"gimprc": _PREFERENCES, "sessionrc": _WINDOW, **dict.fromkeys(_FOLDERS.split())}
    toolkit = {".gtkrc-2.0": _GTK_2.encode(), ".config/gtk-2.0/gtkfilechooser.ini": _CHOOSER}
    return {**toolkit, **{f"{_PROFILE}/{name}": each for name, each in files.items()}}


@cache
def _plug_ins() -> bytes:
    """What they all offer. Without this list GIMP starts each to ask, which takes most of its start."""
    caches = cache_folder()
    kept = caches / f"gimp-plug-ins-{versions_of(['gimp']).get('gimp')}"
    with contextlib.suppress(OSError):
        return kept.read_bytes()
    with contextlib.closing(Sandbox(Access(sandbox=not bubblewrap.problem()))) as sandbox:
        sandbox.write(_profile())
        command = ["gimp", "--no-interface", "--no-data", "--no-fonts", "--batch", "(gimp-quit 0)"]
        if sandbox.run(command, _QUERY_SECONDS).status != 0:
            return b""  # it will ask at each start, and say there what is wrong
        listed = Path(f"/proc/self/fd/{sandbox.home_descriptor}/{_PROFILE}/pluginrc").read_bytes()
    with contextlib.suppress(OSError):
        caches.mkdir(parents=True, exist_ok=True)
        (draft := caches / f"{kept.name}.{os.getpid()}").write_bytes(listed)
        draft.replace(kept)
    return listed


PROGRAMS = [
    Program(
        "gimp",
        "GIMP",
        ["gimp"],
        parts={
            "bin/gimp-2.10": "gimp",
            "lib/*/gtk-2.0/*/engines/libpixmap.so": "gtk2-engines-pixbuf",  # draws its theme
            # GTK 2 speaks AT-SPI through these two.
            "lib/*/gtk-2.0/modules/libgail.so": "libgail-common",
            "lib/*/gtk-2.0/modules/libatk-bridge.so": "libatk-adaptor",
        },
        icon="gimp",
        window_class="Gimp",
        place=12,
        aliases=["GNU Image Manipulation Program", "image editor", "photoshop"],
        settings=_settings,
        entry="gimp.desktop",
        opens=["image/x-xcf"],
        other_executables=["gimp-2.10"],
        is_on_request=True,
        fonts=["/usr/share/fonts/*/urw-base35/*", "/usr/share/fonts/X11/Type1/*"],
        launch="/usr/bin/gimp --no-splash",
    )
]
