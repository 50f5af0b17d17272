"""How a bundled desktop task is declared, and the home that they all start from."""

import datetime
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from gui_gym import Locale, TaskSpec
from gui_gym.apps.people import colleagues, me
from gui_gym.envs.desktop.files.home import Home
from gui_gym.envs.desktop.stage import DesktopStage, Furnisher
from gui_gym.tasks.desktop.bulk import backup_and_lock, old_files

CALC, WRITER, IMPRESS = "localc", "lowriter", "loimpress"
EDITOR, FILES, TERMINAL, IMAGES, CALCULATOR = "mousepad", "thunar", "lxterminal", "ristretto", "galculator"


def desktop_task(
    name: str, instruction: str | Mapping[str, str], *, files: Sequence[Furnisher], **fields: Any
) -> TaskSpec:
    """`files` fill the home from the seed, and the parameters are then drawn from what they wrote."""
    has_shell = TERMINAL in fields["needs"] or "shortcut" in fields
    return TaskSpec(
        f"desktop/{name}",
        instruction,
        stage=DesktopStage((belongings, *files, backup_and_lock)),
        channels=("screen", "cli") if has_shell else ("screen",),
        provenance="gui-gym",
        **{"split": "train", "difficulties": ("medium", "hard"), **fields},
    )


def documents(t: Locale) -> str:
    return t("Documents")


def downloads(t: Locale) -> str:
    return t("Downloads")


def pictures(t: Locale) -> str:
    return t("Pictures")


def names(rng: Random, t: Locale, count: int) -> list[str]:
    """Colleagues, starting with two whose names are easily confused."""
    everyone, pair = [person.name for person in colleagues(t)], rng.choice((0, 2, 6))
    alike = rng.sample(everyone[pair : pair + 2], 2)
    return [*alike, *rng.sample([name for name in everyone if name not in alike], max(count - 2, 0))][:count]


def shuffled(rng: Random, items: Sequence[Any]) -> list[Any]:
    return rng.sample(list(items), len(items))


def day(offset: int, t: Locale | None = None) -> datetime.date:
    """Counted from the episode's first day. Only a task that has no hard world may leave `t` out."""
    return (t or Locale()).start.date() + datetime.timedelta(offset)


def belongings(home: Home, rng: Random, t: Locale) -> None:
    """Files that no task is about."""
    first, second = names(rng, t, 2)
    for folder in (downloads(t), pictures(t)):
        home.write(folder, None)
    home.write(
        f"{documents(t)}/{t('Phone list')}.txt",
        "".join(f"{name}\t{rng.randint(200, 899)}\n" for name in (first, second, me(t).name)),
    )
    home.write(
        f"{documents(t)}/{t('Ideas')}.txt",
        t("Ask {first} about a team lunch.\nTry a standing desk.\n", first=first),
    )
    if t.is_hard:
        old_files(home, rng, t)
