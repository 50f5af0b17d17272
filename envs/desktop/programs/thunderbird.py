"""Thunderbird, with one account whose mail is all in local folders."""

import io
import json
import zipfile
from functools import lru_cache

from gui_gym.core.locale import Locale
from gui_gym.envs.desktop.files import mailbox
from gui_gym.envs.desktop.program import Program, with_server

# Without the last, it makes a stray ~/thunderbird.
_VARIABLES = ("GNOME_ACCESSIBILITY=1", "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_LEGACY_HOME=1")
_COMMAND = ("/usr/lib/thunderbird/thunderbird", "--class", "thunderbird", "--profile", f"~/{mailbox.FOLDER}")
# Thunderbird would store filters only when their window closes, though each one holds from its OK on.
# And it would index a folder only when that is opened. Until then, a move into it cannot be undone.
_ADD_ON = "filters@gui-gym.example"
_MANIFEST = {
    "manifest_version": 2,
    "name": "Store filters and index folders at once",
    "version": "1",
    "browser_specific_settings": {"gecko": {"id": _ADD_ON}},
    "experiment_apis": {
        "storing": {
            "schema": "schema.json",
            "parent": {"scopes": ["addon_parent"], "script": "storing.js", "events": ["startup"]},
        }
    },
}
_SCRIPT = """
var storing = class extends ExtensionCommon.ExtensionAPI {
  onStartup() {
    Services.obs.addObserver(window => window.addEventListener("load", () => {
      if (window.location.href.endsWith("/FilterListDialog.xhtml")) {
        new window.MutationObserver(() => window.gCurrentFilterList?.saveToDefaultFile())
          .observe(window.document, { subtree: true, childList: true, attributes: true });
      }
    }), "domwindowopened");
    const { MailServices } = ChromeUtils.importESModule("resource:///modules/MailServices.sys.mjs");
    const index = () => MailServices.accounts.allFolders.filter(folder => !folder.isServer)
      .forEach(folder => folder.updateFolder(null));
    if (Services.wm.getMostRecentWindow("mail:3pane")?.gMailInit?.delayedStartupFinished) index();
    else Services.obs.addObserver(index, "mail-startup-done");
  }
};
"""


@lru_cache(maxsize=4)
def _settings(t: Locale) -> dict[str, bytes]:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as add_on:
        for name, text in {
            "manifest.json": json.dumps(_MANIFEST),
            "schema.json": "[]",
            "storing.js": _SCRIPT,
        }.items():
            add_on.writestr(name, text)
    return {f"{mailbox.FOLDER}/extensions/{_ADD_ON}.xpi": packed.getvalue()}


PROGRAMS = [
    Program(
        "thunderbird",
        "Thunderbird",
        ["thunderbird"],
        parts={"thunderbird": "thunderbird"},
        icon="thunderbird",
        window_class="thunderbird",
        place=11,
        aliases=["mail", "email", "邮件"],
        settings=_settings,
        entry="thunderbird.desktop",
        opens=["message/rfc822", "x-scheme-handler/mailto"],
        is_on_request=True,
        launch=with_server("mail", mailbox.SERVER, "env", *_VARIABLES, *_COMMAND),
        is_hurried=False,
        needs_real_time=True,  # libfaketime and its allocator each wait for the other to start
        profile=mailbox.PROFILE,
        writes_within=0.6,  # for its preferences
    )
]
