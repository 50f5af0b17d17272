"""Judge the episodes of a saved run."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import astuple

from gui_gym.core.agent import Usage
from gui_gym.core.errors import EndpointError
from gui_gym.core.trajectory import Run
from gui_gym.core.workers import in_order
from gui_gym.judges.asking import at_once
from gui_gym.judges.cache import Cache
from gui_gym.judges.case import Case
from gui_gym.judges.model import Models, settings_of
from gui_gym.judges.panel import Panel, is_left_out, is_success
from gui_gym.judges.saved import Judged, Verdicts, key_of, write_verdicts

CACHE = "judge-cache.sqlite"

_PATIENCE = 5  # episodes in a row for which no model answered


def judge_run(
    run: Run,
    places: Sequence[int],
    models: Models,
    with_steps: bool,
    workers: int,
    advance: Callable[[], None],
) -> tuple[Verdicts, Usage]:
    """Judge a run's episodes.

    The verdicts are replaced only at the end. A run that is stopped goes on from the cache.
    """

    def judge(place: int) -> tuple[str, Judged]:
        (episode,) = run.at([place])
        case = Case.of(run, episode)
        ruling, moves = panel.judge(case), enumerate(case.moves if with_steps else (), 1)
        steps = at_once(lambda pair: panel.judge_step(case, pair[0], pair[1].action, pair[1].thought), moves)
        own = {"task": episode.task, "seed": episode.seed, "success": is_success(case, ruling)}
        own |= {"left_out": is_left_out(case, ruling), "step_rulings": steps}
        return key_of(episode), Judged.model_validate({**dict(ruling), **own})

    with contextlib.ExitStack() as ending:
        cache = ending.enter_context(contextlib.closing(Cache(run.folder / CACHE)))
        panel = ending.enter_context(contextlib.closing(Panel(models, cache, workers)))
        judgements = ending.enter_context(contextlib.closing(in_order(judge, places, workers)))
        ending.callback(panel.stop)
        verdicts, unanswered = Verdicts(models=list(map(settings_of, panel.models)), episodes={}), 0
        for key, judged in judgements:
            verdicts.episodes[key] = judged
            if judged.votes:
                unanswered = unanswered + 1 if all(vote.endpoint_failed for vote in judged.votes) else 0
            if unanswered >= min(_PATIENCE, len(places)):
                raise EndpointError(f"{judged.votes[0].reason} The same command goes on from here.")
            advance()
    write_verdicts(run, verdicts)
    return verdicts, Usage(*map(sum, zip(*(astuple(asker.usage) for asker in panel.askers), strict=True)))
