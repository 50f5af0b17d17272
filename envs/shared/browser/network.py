"""A window's way to the network: where it may go, and as whom.

A request cannot wait until the next step handles the window's inbox. So the window's messages pass here
first, on the connection's thread, and only the rest goes on.
"""

import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from urllib.parse import urlsplit

from gui_gym.envs.shared.browser import addresses, user_agent
from gui_gym.envs.shared.browser.access import OUT_OF_REACH, host_and_port
from gui_gym.envs.shared.browser.connection import Connection, Inbox, Message
from gui_gym.envs.shared.browser.credentials import origin_of
from gui_gym.envs.shared.browser.gate import Gate
from gui_gym.envs.shared.browser.options import WindowOptions
from gui_gym.envs.shared.browser.proxy import WRONG_PASSWORD

# What a tab hears of its parts. It hears of their dialogs and their loading by itself.
_PASSED_ON = (
    *("Network.", "Runtime.executionContext", "Runtime.bindingCalled", "Page.fileChooserOpened"),
    *("Page.frameAttached", "Page.frameDetached", "Page.frameNavigated", "Page.windowOpen"),
)


class _Part(NamedTuple):
    """A worker, or a frame in another process."""

    target: str
    parent: str  # by session, as is `tab`
    tab: str


class Network:
    """Sees a window's messages first, and answers those that cannot wait for a step.

    `set_up_frame` is given the session of a frame in another process, before that starts.
    """

    def __init__(
        self,
        connection: Connection,
        inbox: Inbox,
        options: WindowOptions,
        set_up_frame: Callable[[str], None],
    ) -> None:
        self._connection, self._inbox, self._options = connection, inbox, options
        self._set_up_frame = set_up_frame
        self.serves_blank_pages = False
        access = options.access
        # A profile's proxy is the user's, so there each request is stopped and checked.
        self._checks_requests = options.in_profile and (access.checks_addresses or "*" not in access.hosts)
        self._look_ups = ThreadPoolExecutor(4, "gui-gym-look-up") if self._checks_requests else None
        needs_gate = not options.in_profile and (access.checks_addresses or options.proxy)
        self._gate = Gate(access, options.proxy) if needs_gate else None
        self._urls: dict[str, str] = {}  # of the requests under way
        self._answered: set[str] = set()  # the requests that have been given a password
        self._parts: dict[str, _Part] = {}  # by session

    def context_options(self) -> dict[str, str]:
        return (self._gate or self._options.access).context_options()

    def set_up(self, session: str, kind: str = "page") -> None:
        """Prepare a tab, or a part of one, that has not started yet."""
        options = self._options

        def send(method: str, **params: object) -> None:
            self._connection.send(method, params, session)

        patterns = [{"urlPattern": "file:*", "resourceType": "Document"}] * (kind == "page")
        patterns += [{"urlPattern": f"{options.mount[0]}/*"}] if options.mount else []
        # Also origins that get no password, for which Chrome would wait at a prompt.
        patterns += [{"urlPattern": "http*"}] * (self._checks_requests or bool(options.credentials))
        # A new tab's first request is written before the tab knows its user agent.
        patterns += [{"urlPattern": "http*", "resourceType": "Document"}] * bool(options.user_agent)
        if patterns:
            send("Fetch.enable", patterns=patterns, handleAuthRequests=bool(options.credentials))
        if kind == "page" or options.user_agent:
            send("Emulation.setUserAgentOverride", **user_agent.override(options.user_agent, options.locale))
        if kind == "iframe":
            self._set_up_frame(session)
        send("Network.enable", maxTotalBufferSize=0, maxResourceBufferSize=0, maxPostDataSize=0)
        parts = [{"type": "iframe"}, {"type": "worker"}]
        send("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True, filter=parts)

    def put(self, message: Message) -> None:
        method, params = message.get("method", ""), message.get("params", {})
        session = message.get("sessionId", "")
        if method == "Target.attachedToTarget" and (kind := params["targetInfo"]["type"]) != "page":
            tab = self._parts[session].tab if session in self._parts else session
            self._parts[params["sessionId"]] = _Part(params["targetInfo"]["targetId"], session, tab)
            self.set_up(params["sessionId"], kind)
            self._connection.send("Runtime.runIfWaitingForDebugger", {}, params["sessionId"])
        elif method == "Target.detachedFromTarget" and params["sessionId"] in self._parts:
            self._forget(params["sessionId"])
        elif method == "Fetch.authRequired":
            self._authenticate(session, params)
        elif method == "Fetch.requestPaused" and not self._is_from_disk(params["request"]["url"]):
            self._pass_on(session, params)
        elif session not in self._parts:
            if self._gate:
                self._explain_failures(self._gate, method, params)
            self._inbox.put(message)
        elif method.startswith(_PASSED_ON):
            self._tell_tab(session, method, params)

    def close(self) -> None:
        self._connection.unroute(self)
        if self._gate:
            self._gate.close()
        if self._look_ups:
            self._look_ups.shutdown(wait=False, cancel_futures=True)

    def refusal(self, url: str) -> str:
        """Why a request of the profile may not be made, if so. It may wait for a look-up."""
        access = self._options.access
        try:
            host, port = urlsplit(url).hostname or "", int(host_and_port(url).rpartition(":")[2])
        except ValueError:
            return OUT_OF_REACH
        return access.refusal(host, port, []) or access.refusal(
            host, port, addresses.resolve(host) if access.checks_addresses else []
        )

    def _forget(self, part: str) -> None:
        """Its own parts end with it, and the browser may say nothing of those."""
        for inner in [session for session, each in self._parts.items() if each.parent == part]:
            self._forget(inner)
        self._tell_tab(part, "Runtime.executionContextsCleared", {})
        self._tell_tab(part, "Page.frameDetached", {"frameId": self._parts[part].target, "reason": "swap"})
        del self._parts[part]

    def _tell_tab(self, part: str, method: str, params: Message) -> None:
        target, _, tab = self._parts[part]
        if method.startswith("Network."):  # as of one frame, so that its requests end with it
            params = params | {"frameId": target, "loaderId": params.get("loaderId") or target}
        self._inbox.put({"method": method, "sessionId": tab, "params": params | {"part": part}})

    def _is_from_disk(self, url: str) -> bool:
        mount = self._options.mount
        return url.startswith("file:") or bool(mount and url.startswith(f"{mount[0]}/"))

    def _pass_on(self, session: str, params: Message) -> None:
        send, request = self._connection.send, {"requestId": params["requestId"]}

        onward = dict(request)
        if self._options.user_agent and params["resourceType"] == "Document":
            headers = user_agent.corrected(params["request"]["headers"], self._options.user_agent)
            if headers != params["request"]["headers"]:
                onward["headers"] = [{"name": name, "value": value} for name, value in headers.items()]

        def check() -> None:
            if self.refusal(params["request"]["url"]):
                send("Fetch.failRequest", {**request, "errorReason": "BlockedByClient"}, session)
            else:
                send("Fetch.continueRequest", onward, session)

        if self.serves_blank_pages:
            html = [{"name": "Content-Type", "value": "text/html"}]
            blank = {"responseCode": 200, "responseHeaders": html, "body": ""}
            send("Fetch.fulfillRequest", request | blank, session)
        elif self._look_ups:
            with contextlib.suppress(RuntimeError):  # the window has just closed
                self._look_ups.submit(check)
        else:
            send("Fetch.continueRequest", onward, session)

    def _authenticate(self, session: str, params: Message) -> None:
        """Give the password once for each request, so that a wrong one shows the server's 401 page."""
        challenge, request = params["authChallenge"], params["requestId"]
        answer = {"response": "CancelAuth"}
        if challenge.get("source") != "Proxy" and request not in self._answered:
            self._answered.add(request)
            for each in reversed(self._options.credentials):
                if each.origin == origin_of(challenge["origin"]):
                    answer = {
                        "response": "ProvideCredentials",
                        "username": each.username,
                        "password": each.password,
                    }
        reply = {"requestId": request, "authChallengeResponse": answer}
        self._connection.send("Fetch.continueWithAuth", reply, session)

    def _explain_failures(self, gate: Gate, method: object, params: Message) -> None:
        if method == "Network.requestWillBeSent":
            self._urls[params["requestId"]] = params["request"]["url"].partition("?")[0][:2000]
        elif method == "Network.loadingFinished":
            self._urls.pop(params["requestId"], None)
        elif method == "Network.loadingFailed":
            url, said = self._urls.pop(params["requestId"], ""), params["errorText"]
            with contextlib.suppress(ValueError):
                usual = WRONG_PASSWORD if "PROXY_AUTH" in said else said
                params["errorText"] = gate.failures.get(host_and_port(url), usual)
