"""When the files of a home were last changed."""

import datetime
from pathlib import PurePosixPath
from random import Random

from gui_gym.core.locale import Locale
from gui_gym.envs.desktop.files.home import Home

_MEAN_AGE = 25  # days
_WORKING_HOURS = (8 * 3600, 18 * 3600)


def seconds(moment: datetime.datetime) -> float:
    return moment.replace(tzinfo=datetime.timezone.utc).timestamp()


def file_times(home: Home, start: datetime.datetime, t: Locale) -> dict[str, float]:
    """In a hard world, a file has a time on an earlier day, and a folder that of the latest thing in it."""
    if not t.is_hard:
        return {}
    rng, midnight = Random(f"times:{t.hard_seed}"), datetime.datetime.combine(start, datetime.time())
    times: dict[str, float] = {}
    for path in reversed(home.files):  # a folder is listed before what it holds
        age = datetime.timedelta(1 + int(rng.expovariate(1 / _MEAN_AGE)), -rng.randrange(*_WORKING_HOURS))
        moment = times.setdefault(path, seconds(home.times.get(path, midnight - age)))
        for folder in PurePosixPath(path).parents:
            times[str(folder)] = max(moment, times.get(str(folder), 0))
    return times
