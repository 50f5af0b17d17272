"""MobileGym's own env, set-up and judge, under the interpreter that has its requirements."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bench_env.config import RunnerConfig
from bench_env.env import MobileGymEnv
from bench_env.env.base import Action, ActionType, Observation
from bench_env.runner.base import Controller, Evaluator, ExecutionResult
from bench_env.task import load_tasks
from playwright.async_api import async_playwright

from . import moves
from .serving import Site

_SCALE = 3
_AXES = ("difficulty", "scope", "objective", "composition")
_FOCUSED_FIELD = """() => {
    const element = document.activeElement;
    if (element instanceof HTMLInputElement) return "line";
    return element instanceof HTMLTextAreaElement || element?.isContentEditable ? "lines" : "";
}"""


class Breakage(Exception):
    """The bridge knows it by its name."""


class Driver:
    def __init__(self, folder: str, browser: str, eval_mode: str, delay: float) -> None:
        self._folder, self._program, self._eval_mode, self._delay = Path(folder), browser, eval_mode, delay
        self._stack = contextlib.AsyncExitStack()
        self._env: Any = None

    def describe(self, suites: list[str]) -> dict[str, Any]:
        """The facts of each task, and the fault of each suite that does not load."""
        config = RunnerConfig(agent="", model_name="", eval_mode=self._eval_mode)
        tasks, faults = {}, {}
        for suite in suites:
            try:
                found = load_tasks(suite=suite, seed=0)
            except ImportError:
                raise
            except Exception as error:  # some read an app's data as they are imported
                faults[suite] = f"{type(error).__name__}: {error}"
                continue
            for task in found:
                axes = {axis: getattr(task, axis) for axis in _AXES}
                tasks[task.id] = {"apps": task.apps, "max_steps": config.get_max_steps(task), "axes": axes}
        return {"tasks": tasks, "faults": faults}

    async def start(self, seed: int, name: str) -> str:
        if self._env is None:
            await self._launch()
        self._has_acted = self._is_all_selected = False
        # Its loader derives a task's own seed from that of the run, so this is its `--sample-seed`.
        self._task = next(task for task in load_tasks(suite=name.split(".")[0], seed=seed) if task.id == name)
        self._first, _ = await Controller.setup(self._env, self._task, eval_mode=self._eval_mode)
        self._last = self._first
        if not self._first.state:
            raise RuntimeError("The simulator gave no state at the start.")
        return str(self._task.description)

    def action_types(self) -> list[str]:
        return moves.ACTION_TYPES

    async def act(self, action: Mapping[str, Any]) -> None:
        self._has_acted = True
        with self._blaming_policy():
            steps = await self._moves_for(action)
            for kind, data in steps:
                if kind == "PRESS":
                    await self._env.page.keyboard.press(data["value"])
                step = Action(ActionType.NOOP, {}) if kind == "PRESS" else Action(ActionType[kind], data)
                self._last = (await self._env.step(step)).observation
        self._is_all_selected = moves.plain_chord(action["keys"]) == moves.SELECT_ALL

    def observe(self) -> bytes:
        return bytes(self._last.get_screenshot_bytes())

    def location(self) -> str:
        return str(self._last.current_app)

    async def verdict(self, ending: str, answer: str) -> dict[str, Any]:
        with self._blaming_policy():
            route = await self._env.get_route()
            state = await self._env.get_state(required_apps=list(self._task.apps) or None)
            judged = await self._judge(Observation(route=route, state=state), answer)
        if judged.judge_error and not (self._has_acted or answer):  # the env also asks at each reset
            raise RuntimeError(f"The judge fails before any action: {judged.judge_error}")
        if judged.judge_error:  # its runner leaves the episode out, which would let a policy escape a failure
            return {"success": False, "checks": [(f"The judge failed: {judged.judge_error}", False)]}
        return {
            "success": ending == "done" and bool(judged.passed),
            "credit": judged.progress,
            "checks": [(issue.get("field", "goal"), bool(issue.get("passed"))) for issue in judged.issues],
            "side_effects": sorted(str(warning["field"]) for warning in judged.warnings),
        }

    def versions(self) -> dict[str, str]:
        return {"browser": self._browser.version} if self._env else {}

    async def close(self) -> None:
        await self._stack.aclose()

    async def _launch(self) -> None:
        site = self._stack.enter_context(contextlib.closing(Site(self._folder)))
        playwright = await self._stack.enter_async_context(async_playwright())
        options = MobileGymEnv.get_launch_args(headless=True)
        options["args"] = [*options.get("args", []), *site.browser_arguments()]
        self._browser = await playwright.chromium.launch(executable_path=self._program, **options)
        self._stack.push_async_callback(self._browser.close)
        env = MobileGymEnv(
            url=site.url,
            browser=self._browser,
            viewport_size=(moves.SIZE[0] // _SCALE, moves.SIZE[1] // _SCALE),
            physical_size=moves.SIZE,
            device_scale_factor=_SCALE,
            coord_space="physical",
            delay_after_action=self._delay,
            verbose=False,
        )
        await env.start()
        # On a page's first load, its storage can be filled late and overwrite a task's set-up.
        await env.reset(app_ids=["answer_sheet"])
        self._env = env

    async def _moves_for(self, action: Mapping[str, Any]) -> list[moves.SimulatorAction]:
        if action["type"] == "open":
            # It also has names of apps that it lacks, and would wait a minute for one to open.
            installed = {app["id"] for app in self._first.state["os"]["installedApps"]}
            apps = {label: app for label, app in MobileGymEnv.APP_NAME_MAP.items() if app in installed}
            return [moves.opening(action["text"], apps)]
        if action["type"] not in ("type", "key"):
            return [moves.gesture(action)]
        field = await self._env.page.evaluate(_FOCUSED_FIELD)
        if action["type"] == "key":
            return [moves.key(action["keys"], field, self._is_all_selected)]
        return moves.typing(action["text"], field, self._is_all_selected)

    async def _judge(self, last: Any, answer: str) -> Any:
        played = ExecutionResult(0, [], 0.0, finished=True, truncated=False, agent_answer=answer or None)
        return await Evaluator(eval_mode=self._eval_mode).evaluate(self._task, self._first, last, played)

    @contextlib.contextmanager
    def _blaming_policy(self) -> Iterator[None]:
        """An action can crash the page or lead it away from the simulator, but cannot end the browser."""
        try:
            yield
        except moves.ActionError:
            raise
        except Exception as error:
            if self._has_acted and self._browser.is_connected():
                raise Breakage(f"The simulator broke: {type(error).__name__}: {error}") from error
            raise
