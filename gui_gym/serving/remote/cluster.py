"""Sessions in Ray actors, many to each."""

import contextlib
import itertools
import os
import secrets
import site
import socket
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from gui_gym.core.errors import NoRoom, SetupError, describe
from gui_gym.core.extras import import_extra
from gui_gym.serving.remote.link import CALL_SECONDS, Link, LinkLost, Machines
from gui_gym.serving.remote.messages import Json, error_of, error_text
from gui_gym.serving.remote.session import ServerSession, SessionHost

ENVS_PER_ACTOR = 16  # they share a browser, and one Python, which more would keep busy

_SUSPECT_SECONDS = 60  # Ray takes about half as long to learn that a node is dead
_BRIEF_SECONDS = 10


class EnvActor:
    def __init__(self, variables: Mapping[str, str]) -> None:
        os.environ.update(variables)
        self._host, self._sessions = SessionHost(), dict[int, ServerSession]()

    def call(self, number: int, kind: str, data: Json) -> Json | str:
        try:
            return self._sessions.setdefault(number, ServerSession(self._host)).answer(kind, data)
        except Exception as error:
            return error_text(error)

    def end(self, number: int) -> None:
        if session := self._sessions.pop(number, None):
            session.close()


@dataclass(eq=False)
class _Actor:
    handle: Any
    node: str
    sessions: int = 0


class Cluster(Machines):
    """`address` is Ray's, or "local" to start one. Where Ray is already initialised, that cluster is used."""

    def __init__(self, address: str) -> None:
        self._ending, self._variables = contextlib.ExitStack(), dict[str, str]()
        self._actors: list[_Actor] = []
        self._failed_at: dict[str, float] = {}
        self._lock, self._numbers = threading.Lock(), itertools.count()
        # On loopback alone, since whoever reaches Ray's ports can run code. It reads this on import.
        with _variables({"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"} if address == "local" else {}):
            self.ray = import_extra("ray", "ray")
            if not self.ray.is_initialized():
                self._join(address)
        self._actor_class = self.ray.remote(EnvActor)

    def connect(self) -> Link:
        with self._lock:
            node = self._least_loaded()
            roomy = (a for a in self._actors if a.node == node and a.sessions < ENVS_PER_ACTOR)
            actor = next(roomy, None) or self._start_actor(node)
            actor.sessions += 1
            return _ActorLink(self, actor, next(self._numbers))

    def release(self, actor: _Actor, is_lost: bool) -> None:
        with self._lock:
            actor.sessions -= 1
            if is_lost and actor in self._actors:
                self._actors.remove(actor)
                self._failed_at[actor.node] = time.monotonic()
                self.ray.kill(actor.handle)

    def close(self) -> None:
        with self._ending:
            while self._actors:
                self.ray.kill(self._actors.pop().handle)

    def _join(self, address: str) -> None:
        quiet = {"logging_level": "ERROR", "log_to_driver": False}
        try:
            if address == "local":
                self._variables = {"HOME": str(Path.home())}
                with _variables(self._private_home()):
                    self.ray.init("local", include_dashboard=False, **quiet)
            else:
                # Ray would go on trying for minutes, and not heed Ctrl+C.
                if (place := urlsplit(address if "://" in address else f"//{address}")).port:
                    socket.create_connection((place.hostname, place.port), _BRIEF_SECONDS).close()
                self.ray.init(address, **quiet)
        except (OSError, ValueError, RuntimeError, self.ray.exceptions.RayError) as error:
            self._ending.close()
            raise SetupError(f"Cannot use Ray at {address!r}. {describe(error)}") from None
        self._ending.callback(self.ray.shutdown)

    def _private_home(self) -> dict[str, str]:
        """Even with usage statistics off, Ray asks cloud metadata services unless it finds this file."""
        home = self._ending.enter_context(tempfile.TemporaryDirectory(prefix="gui-gym-ray-"))
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        own = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_AUTH_TOKEN": secrets.token_hex()}
        return {"HOME": home, "PYTHONUSERBASE": site.getuserbase(), **own}

    def _least_loaded(self) -> str:
        """Nodes with a GPU are for the trainer, unless there is no other."""
        offers: dict[str, Json] = {
            node["NodeID"]: node["Resources"] for node in self.ray.nodes() if node["Alive"]
        }

        def rank(node: str) -> tuple[bool, bool, float]:
            is_suspect = time.monotonic() < self._failed_at.get(node, -_SUSPECT_SECONDS) + _SUSPECT_SECONDS
            sessions = sum(actor.sessions for actor in self._actors if actor.node == node)
            return is_suspect, bool(offers[node].get("GPU")), (sessions + 1) / offers[node]["CPU"]

        if not (usable := [node for node, offer in offers.items() if offer.get("CPU")]):
            raise NoRoom("No living node of the Ray cluster offers a CPU.")
        return min(usable, key=rank)

    def _start_actor(self, node: str) -> _Actor:
        placed = self.ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy(node, soft=False)
        # It reserves no CPU, so that a busy cluster cannot leave it waiting for ever.
        options = {"num_cpus": 0, "max_concurrency": ENVS_PER_ACTOR, "scheduling_strategy": placed}
        self._actors.append(_Actor(self._actor_class.options(**options).remote(self._variables), node))
        return self._actors[-1]


class _ActorLink:
    def __init__(self, cluster: Cluster, actor: _Actor, number: int) -> None:
        self._cluster, self._actor, self._number, self._is_lost = cluster, actor, number, False

    def call(self, kind: str, data: Json) -> Json:
        ray = self._cluster.ray
        try:
            reply: Json | str = ray.get(
                self._actor.handle.call.remote(self._number, kind, data), timeout=CALL_SECONDS
            )
        except ray.exceptions.RayError as error:
            self._is_lost = True
            cause = " ".join(str(error).split())[-400:]
            raise LinkLost(f"The Ray actor was lost ({type(error).__name__}: {cause})") from None
        if isinstance(reply, str):
            raise error_of(reply)
        return reply

    def close(self) -> None:
        ray = self._cluster.ray
        if not self._is_lost:
            with contextlib.suppress(ray.exceptions.RayError):
                ray.get(self._actor.handle.end.remote(self._number), timeout=_BRIEF_SECONDS)
        self._cluster.release(self._actor, self._is_lost)


@contextlib.contextmanager
def _variables(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)
