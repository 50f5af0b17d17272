"""Start and end a Chromium process. It exits when its pipe closes, so it cannot outlive Python."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from typing import Any

from gui_gym.envs.shared.browser.find import is_headless_shell

# A proxy that can never be reached. Sending a context's traffic there blocks it.
DEAD_PROXY = "blocked.invalid"

_MAX_LOG_BYTES = 2**20
_CRASH_DUMP = re.compile(r"^(#\d+ 0x.*|( +\w{2,3}: [0-9a-f]{16})+|\[end of stack trace\])\n?", re.MULTILINE)
# A browser that fails for another reason may still warn of its sandbox, or have it in a stack frame.
_SANDBOX_FAILURE = re.compile(r"^(?!#\d|.*:WARNING:).*(sandbox|new namespace)", re.MULTILINE | re.IGNORECASE)

_DISABLED_FEATURES = (
    # All frames of a tab stay in one process, where one session sees their timers and requests.
    *("IsolateOrigins", "IsolateSandboxedIframes", "site-per-process", "OriginKeyedProcessesByDefault"),
    # A page that was left is gone, and a new one is painted at once.
    *("BackForwardCache", "PaintHolding", "RenderDocument", "SpareRendererForSitePerProcess"),
    *("HttpsUpgrades", "MediaRouter", "OptimizationHints", "Translate"),
    # A finger that slides sideways stays on its page, and scrolls it by its own path, not by a forecast.
    *("OverscrollHistoryNavigation", "ResamplingScrollEvents"),
    # Caches of freed memory: 2 MB in each renderer.
    *("PartitionAllocLargeEmptySlotSpanRing", "PartitionAllocLargeThreadCacheSize"),
)
_FLAGS = (
    "--remote-debugging-pipe",
    f"--host-resolver-rules=MAP {DEAD_PROXY} ~NOTFOUND",
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    "--disable-site-isolation-trials",
    # No traffic of the browser's own.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    # WebRTC must not get round a context's proxy. The headless shell reads the first, and Chrome the second.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    # A frame as soon as it is asked for. Safe only because pages are held still between steps.
    "--disable-frame-rate-limit",
    "--blink-settings=imageAnimationPolicy=2,primaryHoverType=2,availableHoverTypes=2,"
    "primaryPointerType=4,availablePointerTypes=4",
    "--allow-pre-commit-input",
    "--disable-backgrounding-occluded-windows",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    # The same pixels for the same state.
    "--disable-checker-imaging",
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-partial-raster",
    "--disable-smooth-scrolling",
    "--force-color-profile=srgb",
    "--lang=en-US",
    "--disable-dev-shm-usage",
    "--mute-audio",
)


class BrowserProcess:
    """Chromium reads commands from `commands` and writes to `replies`: two file descriptors."""

    def __init__(self, executable: str, sandbox: bool, user_agent: str = "") -> None:
        arguments = [executable, *_FLAGS, *([] if sandbox else ["--no-sandbox"])]
        arguments += [f"--user-agent={user_agent}"] if user_agent else []
        self._profile = None
        if not is_headless_shell(executable):
            self._profile = tempfile.TemporaryDirectory(prefix="gui-gym-", ignore_cleanup_errors=True)
            arguments += ["--headless", "--no-startup-window", f"--user-data-dir={self._profile.name}"]
        child_input, self.commands = os.pipe()
        self.replies, child_output = os.pipe()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - open for the life of the process
        try:
            self._process = _spawn(arguments, child_input, child_output, self._log)
        finally:
            os.close(child_input)
            os.close(child_output)
        self.pid = self._process.pid

    def last_words(self) -> str:
        """The end of the browser's log, without the stack and registers that follow a fatal error."""
        return _CRASH_DUMP.sub("", self._read_log()).strip()[-2000:]

    def blames_sandbox(self) -> bool:
        return bool(_SANDBOX_FAILURE.search(self._read_log()))

    def _read_log(self) -> str:
        self._log.seek(max(self._log.seek(0, os.SEEK_END) - _MAX_LOG_BYTES, 0))
        return self._log.read().decode(errors="replace")

    def kill(self) -> None:
        """End the browser and its helpers, which form a process group of their own."""
        if self._process.returncode is None:
            if sys.platform == "win32":
                self._process.kill()
            else:
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()
        self._log.close()
        if self._profile:
            self._profile.cleanup()


def _spawn(arguments: list[str], child_input: int, child_output: int, log: Any) -> "subprocess.Popen[bytes]":
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in (child_input, child_output)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        pipes = f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return subprocess.Popen([*arguments, pipes], stderr=log, startupinfo=inherited)
    # Chromium wants the pipe on descriptors 3 and 4, and only a shell can put it there without a preexec_fn.
    shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh"]
    return subprocess.Popen(
        [*shell, *arguments], stdin=child_input, stdout=child_output, stderr=log, start_new_session=True
    )
