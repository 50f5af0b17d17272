"""Our sessions as an OpenEnv environment, in OpenEnv's server."""

import base64
import threading
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from openenv.core.env_server import Action, ConcurrencyConfig, Environment, HTTPEnvServer, Observation, State
from openenv.core.env_server.types import EnvironmentMetadata
from pydantic import Field

from gui_gym.core.errors import NoRoom
from gui_gym.core.registry import list_tasks
from gui_gym.serving.remote.messages import PROTOCOL, Json, StepMessage, error_text
from gui_gym.serving.remote.session import ServerSession, SessionHost

NAME = "gui_gym"


class GuiAction(Action, StepMessage):  # type: ignore[misc]
    """An action, such as {"type": "click", "point": [0.5, 0.25]}, or a query, which costs no step."""


class GuiObservation(Observation):  # type: ignore[misc]
    """`metadata` is the env's `info`, and is not for the policy. `reward` is null after an env error."""

    screenshot: str = Field("", description="A PNG, in base64.")
    instruction: str = ""
    output: str = ""
    elements: str | None = Field(None, description='With observe=["elements"].')
    location: str | None = Field(None, description='With observe=["location"].')
    truncated: bool = False
    top: int = Field(0, description="For gui_gym's own client, which is sent only the rows that changed.")
    result: Any = Field(None, description="The answer to a query.")


class ErrorForClient(Exception):
    pass


class GuiEnvironment(Environment):  # type: ignore[misc]
    """OpenEnv makes one for each connection, and for each HTTP request."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, host: SessionHost, places: threading.Semaphore) -> None:
        super().__init__()
        self._session, self._places, self._has_place = ServerSession(host), places, False
        self._state = State(protocol=PROTOCOL)

    def reset(self, seed: int | None = None, episode_id: str | None = None, **kwargs: Any) -> GuiObservation:
        # OpenEnv counts connections, but not the envs that its HTTP routes make.
        self._has_place = self._has_place or self._places.acquire(timeout=1)
        if not self._has_place:
            raise ErrorForClient(error_text(NoRoom("The server is full.")))
        observation = self._answer("reset", {"seed": seed, "episode_id": episode_id, **kwargs})
        self._state = State(episode_id=episode_id, protocol=PROTOCOL)
        return observation

    def step(self, action: GuiAction, timeout_s: float | None = None, **kwargs: Any) -> GuiObservation:
        observation = self._answer("step", action.model_dump(exclude={"metadata"}))
        self._state.step_count += not action.query
        return observation

    @property
    def state(self) -> State:
        return self._state

    def get_metadata(self) -> EnvironmentMetadata:
        description = "A phone, a desktop, a browser, CAPTCHAs and grounding, with verified rewards."
        return EnvironmentMetadata(name=NAME, description=description, version=version("gui-gym"))

    def list_splits(self) -> list[str]:
        return ["train", "test"]

    def list_tasks(self, split: str) -> list[Json]:
        names = list_tasks(split=split) if split in self.list_splits() else []
        return [{"task": name} for name in names]

    def num_tasks(self, split: str) -> int:
        return len(self.list_tasks(split))

    def get_task(self, split: str, index: int) -> Json:
        return self.list_tasks(split)[index]

    def get_task_range(self, split: str, start: int | None = None, stop: int | None = None) -> list[Json]:
        return self.list_tasks(split)[start:stop]

    def close(self) -> None:
        if self._has_place:
            self._has_place = False
            self._places.release()
        self._session.close()

    def _answer(self, kind: str, data: Json) -> GuiObservation:
        try:
            fields = self._session.answer(kind, data)
        except Exception as error:
            raise ErrorForClient(error_text(error)) from error
        return GuiObservation(**{**fields, "screenshot": base64.b64encode(fields.get("screenshot", b""))})


def make_app(envs: int, idle_seconds: float, tasks: Sequence[str]) -> FastAPI:
    def refuse(request: Request, error: Exception) -> JSONResponse:
        advice = " An episode needs the WebSocket at /ws." * request.url.path.endswith("/step")
        return JSONResponse({"detail": f"{error}{advice}"}, 503 if str(error).startswith("NoRoom") else 400)

    # OpenEnv's validator takes this version for that of its standard.
    app = FastAPI(title="gui-gym", version="1.0.0", docs_url=None, redoc_url=None)
    app.add_exception_handler(ErrorForClient, refuse)
    factory = partial(GuiEnvironment, SessionHost(tasks), threading.Semaphore(envs))
    limits = ConcurrencyConfig(max_concurrent_envs=envs, session_timeout=idle_seconds)
    server = HTTPEnvServer(factory, GuiAction, GuiObservation, concurrency_config=limits, env_name=NAME)
    server.register_routes(app)
    return app
