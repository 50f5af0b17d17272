"""Chromium, with an intranet of the task's own pages."""

from gui_gym.envs.desktop.files import browser
from gui_gym.envs.desktop.program import Program, with_server

_UNWANTED = (
    *("Translate", "MediaRouter", "OptimizationHints", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
    *("AutofillServerCommunication", "SpareRendererForSitePerProcess", "TabHoverCardImages"),
    # Their unseen windows would lie over the address bar, for AT-SPI.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
)
OPTIONS = (
    # Its own sandbox cannot start inside ours, and --test-type hides the warning about that.
    *("--no-sandbox", "--test-type", "--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),
    *("--no-first-run", "--no-default-browser-check", "--disable-search-engine-choice-screen"),
    *("--hide-crash-restore-bubble", "--disable-hang-monitor", "--password-store=basic"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"),
    *("--disable-breakpad", "--disable-field-trial-config", "--propagate-iph-for-testing"),
    *("--disable-component-extensions-with-background-pages", "--no-proxy-server"),
    *("--disable-smooth-scrolling", "--force-prefers-reduced-motion", "--animation-duration-scale=0"),
    "--disable-partial-raster",  # as in the web env, so that pixels do not depend on what was drawn before
    *("--force-renderer-accessibility=complete", "--class=Chromium"),
    f"--disable-features={','.join(_UNWANTED)}",
    "--enable-features=NetworkServiceInProcess2",
)
_INTRANET = (
    "--host-resolver-rules=MAP *.example:80 127.0.0.1:@PORT@, MAP * ~NOTFOUND",
    "--unsafely-treat-insecure-origin-as-secure=*.northwind.example",
)
EXECUTABLE = "/usr/lib/chromium/chromium"

PROGRAMS = [
    Program(
        "chromium",
        "Chromium",
        ["chromium"],
        parts={"chromium": "chromium"},
        icon="chromium",
        window_class="Chromium",
        place=10,
        aliases=["browser", "web browser", "chrome", "google chrome", "浏览器"],
        entry="chromium.desktop",
        opens=["text/html", "application/pdf", "x-scheme-handler/http", "x-scheme-handler/https"],
        is_on_request=True,
        # Debian's own launcher reads options from /etc.
        launch=with_server(
            "web", browser.SERVER, "env", "ACCESSIBILITY_ENABLED=1", EXECUTABLE, *OPTIONS, *_INTRANET
        ),
        is_dated=True,
        profile=browser.PROFILE,
        writes_within=1.05,  # ten seconds on its fast clock
    )
]
