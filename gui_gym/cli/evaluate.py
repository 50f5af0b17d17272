"""`gui-gym eval` and `gui-gym demo`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from gui_gym import GuiGymError, TaskSpec, UsageError
from gui_gym.agents.chat_agent import sampling_of
from gui_gym.agents.policies.header import read_header
from gui_gym.cli import benchmarks, env_options
from gui_gym.cli import model_options as models
from gui_gym.cli.evaluating import run_evaluation
from gui_gym.cli.machine.needs import try_desktop
from gui_gym.cli.options import Difficulty, Ray, Server, optional, read_difficulty, read_size, refuse
from gui_gym.cli.output import errors
from gui_gym.core.difficulty import checked_world, world_of
from gui_gym.core.env import SEED_LIMIT
from gui_gym.core.extras import import_extra
from gui_gym.core.observing import PARTS
from gui_gym.core.registry import register_task, select_tasks
from gui_gym.core.workers import MAX_WORKERS
from gui_gym.demonstrations.workflows.files import read_workflows
from gui_gym.demonstrations.workflows.workflow import workflow_for
from gui_gym.dialects.templates import parsed
from gui_gym.envs.grounding.folder import CONVENTIONS, folder_tasks
from gui_gym.envs.outside.idle import copy_findings
from gui_gym.envs.outside.selection import select
from gui_gym.evaluation.runner import VENDORS, Evaluation
from gui_gym.evaluation.settings import MAX_EPISODES, RunSettings
from gui_gym.registration import REAL_ANDROID
from gui_gym.rollouts.agents import ORACLE

_SEEDS, _WORKERS, _AGENT_TIMEOUT = 3, 2, 300.0
_MODEL_TIMEOUT = 3600.0  # for an agent of the user's that asks a model
_CHAT_AGENTS = ("endpoint", "hf")
_CHECKPOINT = "gui_gym.agents.policies.agent:from_checkpoint"


def evaluate(
    agent: Annotated[
        str,
        typer.Option(
            help="endpoint, hf:MODEL, anthropic, openai, oracle, random, a checkpoint, or module:attr."
        ),
    ],
    task: Annotated[
        list[str] | None, optional("An id or a glob. Repeat it for more.", "bundled tasks")
    ] = None,
    suite: Annotated[
        str | None, optional("A frozen set of tasks, seeds and settings, such as desktop-v0.")
    ] = None,
    split: Annotated[str | None, optional("train, test or all. It filters globs.", "test")] = None,
    seeds: Annotated[int | None, optional("Seeds for each task.", _SEEDS, min=1, max=MAX_EPISODES)] = None,
    first_seed: Annotated[int | None, optional("The first seed.", 0, min=0, max=SEED_LIMIT // 2)] = None,
    locale: Annotated[str | None, optional("en, zh or another language.", "en")] = None,
    size: Annotated[str | None, optional("The screenshot, as 1280x720.", "the env's")] = None,
    max_steps: Annotated[int | None, optional("The step budget.", "the task's", min=1)] = None,
    difficulty: Difficulty = None,
    data: Annotated[
        Path | None,
        optional("The benchmark's checkout or file. Without --benchmark, screenshots with boxes."),
    ] = None,
    boxes: Annotated[str | None, optional(f"How --data writes a box: {', '.join(CONVENTIONS)}.")] = None,
    demo: Annotated[
        list[Path] | None,
        optional("A workflow file that guides the agent, or a folder with one for each task."),
    ] = None,
    workers: Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Episodes at once.")] = _WORKERS,
    ray: Ray = None,
    server: Server = None,
    device: Annotated[
        list[str] | None, optional("An adb serial, for the adb/* tasks. Repeat it for a pool.")
    ] = None,
    agent_timeout: Annotated[float | None, optional("Seconds for one call.", _AGENT_TIMEOUT, min=0.1)] = None,
    out: Annotated[Path | None, optional("The run's folder.", "runs/AGENT-HASH")] = None,
    same_agent: Annotated[
        bool, typer.Option("--same-agent", help="Resume --out, although the agent's source has changed.")
    ] = False,
    benchmark: benchmarks.Name = None,
    python: benchmarks.Python = None,
    subset: benchmarks.Subset = None,
    option: benchmarks.Option = None,
    observe: env_options.Observe = None,
    env: env_options.Env = None,
    wrapper: env_options.Wrapper = None,
    model: models.Model = None,
    base_url: models.BaseUrl = None,
    dialect: models.Dialect = None,
    trust_dialect: models.TrustDialect = False,
    template: models.Template = None,
    max_tokens: models.MaxTokens = None,
    temperature: models.Temperature = None,
    extra_body: models.ExtraBody = None,
    computer_tool: models.ComputerTool = None,
    api_key_env: models.ApiKeyEnv = None,
    retries: models.Retries = None,
    request_timeout: models.RequestTimeout = None,
    max_total_tokens: models.MaxTotalTokens = None,
) -> None:
    """Score an agent, and write report.html and summary.json. Run it again to resume."""
    if agent.startswith("hf:"):
        refuse({"model": model}, "--agent hf:MODEL")
        agent, model = "hf", agent.removeprefix("hf:") or None
    header = read_header(Path(agent)) if Path(agent).is_dir() else None
    if header:
        import_extra(_CHECKPOINT.partition(":")[0], "train")
        prompting = {"dialect": dialect, "template": template, "max-tokens": max_tokens}
        refuse({"model": model, **prompting}, "A checkpoint")
        agent, model = _CHECKPOINT, str(Path(agent).resolve())
    options = models.given(
        model=model,
        checkpoint_id=header and header["id"],
        dialect=models.read_dialect(dialect),
        template=models.read_template(template),
        max_tokens=max_tokens,
        temperature=temperature,
        extra_body=models.read_extra_body(extra_body),
        computer_tool=computer_tool,
    )
    access = models.given(
        base_url=base_url, api_key_env=api_key_env, retries=retries, request_timeout=request_timeout
    )
    arguments = env_options.read_env(env)
    own = {"split": split, "locale": locale, "size": size, "max_steps": max_steps, "difficulty": difficulty}
    split, locale, size, max_steps, difficulty, observe, data, boxes = (
        env_options.taken_from(arguments, name, option)
        for name, option in {**own, "observe": observe, "data": data, "boxes": boxes}.items()
    )
    choice = {"task": task or None, "split": split, "seeds": seeds, "first-seed": first_seed}
    choice["difficulty"] = difficulty
    selection = None
    if not benchmark:
        refuse({"python": python, "subset": subset, "option": option or None}, "A run without --benchmark")
    if benchmark:
        refuse({"suite": suite, "split": split, "boxes": boxes, "difficulty": difficulty}, "--benchmark")
        places = {"ray": ray, "server": server or None, "device": device or None}
        refuse(places, "Its files are on this machine, and its own devices are options, so --benchmark")
        selection = select(benchmark, data, benchmarks.read_options(python, subset, option), task or ())
        selection.require_some()
        playable = _playable(selection.tasks, agent)
        chosen_seeds = _seeds(first_seed, seeds or selection.benchmark.seeds)
        settings = RunSettings(agent, playable, chosen_seeds, locale or "en", read_size(size), max_steps)
        path = data and str(Path(data).expanduser().resolve())
        settings = replace(settings, benchmark=selection.to_json(), data=path)
    elif suite:
        fixed = {"locale": locale, "max-steps": max_steps, "data": data, "boxes": boxes}
        refuse({**choice, **fixed}, "A suite fixes its own settings, so --suite")
        settings = RunSettings.of_suite(suite, agent)
        settings = replace(settings, size=read_size(size) or settings.size)
    elif data:
        refuse(choice, "Each row is played once, so --data")
        refuse({"ray": ray, "server": server or None}, "Its files are on this machine, so --data")
        tasks = {register_task(row).id: row.version for row in folder_tasks(data, boxes)}
        settings = RunSettings(agent, tasks, (0,), locale or "en", read_size(size), max_steps)
        settings = replace(settings, data=str(Path(data).resolve()), boxes=boxes)
    else:
        refuse({"boxes": boxes}, "A run without --data")
        locale = locale or "en"
        level = read_difficulty(difficulty)
        platform, world = REAL_ANDROID if device else None, world_of(level)
        chosen = select_tasks(task or None, platform, split or "test", locale, world)
        tasks, chosen_seeds = (
            dict(sorted(_playable(chosen, agent).items())),
            _seeds(first_seed, seeds or _SEEDS),
        )
        settings = RunSettings(agent, tasks, chosen_seeds, locale, read_size(size), max_steps)
        if not any(each.platform == "captcha" for each in chosen) and level is not None:
            if not any("hard" in each.difficulties for each in chosen):
                refuse({"difficulty": difficulty}, "A run without CAPTCHAs or tasks that have a hard world")
            # "medium" is the default, and so the same run.
            level = level if checked_world(level) == "hard" else None
        settings = replace(settings, difficulty=level)
    settings = replace(
        settings,
        agent_options=options or None,
        workflows=read_workflows(demo) if demo else (),
        observe=env_options.read_observe(observe),
        env=dict(sorted(arguments.items())),
        wrappers=wrapper or (),
    )
    if "template" in options:
        _check_observed(options["template"], settings.observe)
    if agent in _CHAT_AGENTS:
        settings = replace(settings, sampling=_sampling(settings.tasks, options))
    if demo:
        _check_guidance(settings)
    if device:
        refuse({"ray": ray, "server": server or None}, "--device")
        if not any(name.startswith(f"{REAL_ANDROID}/") for name in settings.tasks):
            raise UsageError("--device is for adb/* tasks, and this run has none.")
    # Our agents for models are bounded by the limit of a reply, and by the time-out of a request.
    is_bounded = agent in (*_CHAT_AGENTS, *VENDORS)
    seconds = agent_timeout or (math.inf if is_bounded else _MODEL_TIMEOUT if model else _AGENT_TIMEOUT)
    machines = {"ray": ray, "server": ",".join(server or ()), "device": device or None}
    engine = {"workers": workers, "agent_timeout": seconds, **machines}
    if same_agent and not out:
        raise UsageError("--same-agent needs --out, the folder of the run that it resumes.")
    evaluation = Evaluation(settings, out, engine, access, max_total_tokens, same_agent)
    if selection:
        copy_findings(selection, evaluation.run.folder)
        if selection.obstacles:
            errors.print(f"Left out, since they cannot run here: {len(selection.obstacles):,} tasks.")
    run_evaluation(evaluation, watches_dialect=not (trust_dialect or header))


def demo(out: Annotated[Path, typer.Option(help="The run's folder.")] = Path("runs/demo")) -> None:
    """Score the oracle on a test task of each app and site, and write a report."""
    held_out = [task for task in select_tasks(None, None, "test", "en") if task.feasible]
    try:
        try_desktop()
        held_out = [task for task in held_out if not task.unmet_needs()]
    except GuiGymError as error:
        errors.print(f"The desktop is left out. {error}")
        held_out = [task for task in held_out if task.platform not in ("desktop", "multi")]
    longest_last = sorted(held_out, key=lambda task: task.max_steps)
    by_app = {task.id.rpartition("/")[0]: task for task in longest_last}
    tasks = dict(sorted((task.id, task.version) for task in by_app.values()))
    run_evaluation(Evaluation(RunSettings(ORACLE, tasks, (0,)), out, {"workers": _WORKERS}))


def _seeds(first: int | None, count: int) -> tuple[int, ...]:
    return tuple(range(first or 0, (first or 0) + count))


def _playable(tasks: Sequence[TaskSpec], agent: str) -> dict[str, int]:
    """Their versions, by id."""
    playable = [task for task in tasks if task.oracle or agent != ORACLE]
    if not playable:
        raise UsageError(f"No oracle was written for {tasks[0].id}, or any other task that was chosen.")
    if skipped := len(tasks) - len(playable):
        errors.print(f"Left out, for want of an oracle: {skipped} of {len(tasks)} tasks.")
    return {task.id: task.version for task in playable}


def _sampling(tasks: Iterable[str], options: Mapping[str, Any]) -> dict[str, Any]:
    chosen = {name: options.get(name) for name in ("max_tokens", "temperature", "extra_body")}
    platforms = sorted({task.partition("/")[0] for task in tasks})
    return {name: sampling_of(options.get("dialect", "native"), name, **chosen) for name in platforms}


def _check_observed(template: str, observed: Sequence[str]) -> None:
    placed = {
        name for sections in parsed(template).values() for section in sections for name in section.placed
    }
    if missing := sorted(placed.intersection(PARTS).difference(observed)):
        raise UsageError(f"The template has a place for the {missing[0]}, so add --observe {missing[0]}.")


def _check_guidance(settings: RunSettings) -> None:
    guides = {task: found for task in settings.tasks if (found := workflow_for(settings.workflows, task))}
    if not guides:
        raise UsageError(
            f"No workflow of --demo is for {next(iter(settings.tasks))}, or any other task here."
        )
    if unguided := len(settings.tasks) - len(guides):
        errors.print(f"Tasks with no workflow, which are played with no guidance: {unguided}.")
    if shown := [
        task for task, guide in guides.items() if guide.is_of(task) and guide.seed in settings.seeds
    ]:
        errors.print(
            f"Warning: some episodes are the very ones that were demonstrated, such as {shown[0]}, seed "
            f"{guides[shown[0]].seed}. This run's score counts them, and a comparison leaves them out."
        )
