"""What a hard world adds to every home: years of other files, a backup, and now and then a stale lock."""

import datetime
from pathlib import PurePosixPath
from random import Random

from gui_gym import Locale
from gui_gym.apps import _
from gui_gym.apps.people import crowd, me
from gui_gym.envs.desktop.files.home import Home

_TOPICS = _(
    "Catering|Signage|Insurance|Parking|Cleaning|Security|Printing|Furniture|Lighting|Storage|Recycling|"
    "Heating|Licences|Uniforms"
)
_VERSIONS = _("| (1)| v2| v3| draft| copy| new| 2024")
_SENTENCES = (
    _("{name} collects the figures and checks them against last year's."),
    _("We expect about {count} requests in the first month, and fewer after that."),
    _("Any change of supplier needs a written note from {name}."),
    _("The work is split into {count} small jobs, which can be done in any sequence."),
    _("Open points are listed on the shared drive and reviewed once a month."),
    _("Nothing is bought until the current contract has been read once more."),
    _("The branch offices follow later, when the main building is done."),
    _("Staff are told at least {count} hours before anything changes."),
)
_OFFICE_FILES = (".xlsx", ".docx", ".pptx")
_LOCK_RATE = 1 / 3


def topics(t: Locale) -> list[str]:
    return t(_TOPICS).split("|")


def versions(t: Locale) -> list[str]:
    """What people add to the name of a file when they save it again."""
    return t(_VERSIONS).split("|")


def prose(rng: Random, t: Locale, people: list[str], sentences: int) -> str:
    """It bears on no task."""
    drawn = rng.sample(_SENTENCES, sentences)
    return " ".join(t(each, name=rng.choice(people), count=rng.randint(12, 48)) for each in drawn)


def old_files(home: Home, rng: Random, t: Locale) -> None:
    people = [person.name for person in crowd(t)]
    for top in (f"{t('Documents')}/{t('Office')}", t("Old laptop")):
        for topic in rng.sample(topics(t), 7):
            for stem in (t("notes"), t("offers")):
                for version in rng.sample(versions(t), rng.randint(2, 5)):
                    home.write(f"{top}/{topic}/{stem}{version}.txt", f"{prose(rng, t, people, 2)}\n")


def backup_and_lock(home: Home, rng: Random, t: Locale) -> None:
    """It comes last, since it is about the files of the task."""
    paths = [PurePosixPath(path) for path in home.files if t.is_hard and path.endswith(_OFFICE_FILES)]
    earlier = t.start - datetime.timedelta(rng.randint(2, 9), minutes=rng.randrange(60))
    for path in paths:
        copy = f"{t('Backup')}/{earlier.date()}/{path}"
        home.write(str(PurePosixPath(copy).parent), None)
        edited = earlier - datetime.timedelta(rng.randint(1, 20), rng.randrange(3600))
        home.files[copy], home.times[copy] = home.files[str(path)], home.times.setdefault(str(path), edited)
    if paths and rng.random() < _LOCK_RATE:
        # As LibreOffice leaves it when the user's laptop is shut with the file still open.
        path, holder = rng.choice(paths), f"{me(t).name},user,laptop,{earlier:%d.%m.%Y %H:%M},file:///laptop;"
        home.write(str(path.with_name(f".~lock.{path.name}#")), holder)
