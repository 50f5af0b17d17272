"""The notes of a hard world. A title that ends in brackets is one of several versions."""

from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import earlier, pairs, pieces
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.state import Note

MISHAPS = {"save": _("Not saved: the notebook could not sync. Try again.")}

_SUBJECTS = _(
    "Kitchen|Bathroom|Balcony|Attic|Wedding|Reunion|Marathon|Workshop|Newsletter|Fundraiser|Podcast|Website|"
    "Allotment|Sabbatical"
)
# What is noted about a subject, and the text of such a note.
_KINDS = (
    (_("budget"), _("No more than {amount} in all. {name} thinks that is tight.")),
    (_("costs"), _("Spent so far: {amount}. Keep the receipts.")),
    (_("quotes"), _("The first offer was {amount}. {name} knows someone cheaper.")),
    (_("ideas"), _("Keep it simple. Look at what {name} did.")),
    (_("questions"), _("Who decides? Is {amount} enough? Ask {name}.")),
    (_("helpers"), _("{name} has offered to help, but not at weekends.")),
    (_("lessons"), _('Start earlier next time. See also "{other}".')),
    (_("loose ends"), _('{name} still has the key. It is not in "{other}".')),
)
_JOBS = _(
    "Set a date|Compare prices|Take measurements|Find the old plans|Ask for advice|Clear some space|"
    "Take photos|Pay the deposit|Thank everyone"
)
_VERSIONS = _("draft|v2|final|final, corrected")
_PLAIN, _VERSIONED, _LISTS = 96, 6, 8


def harden(world: World, rng: Random) -> None:
    notebook, t = NOTES.of(world), world.t
    seeded, subjects = list(notebook.notes.values()), pieces(t, _SUBJECTS)
    names = [person.name for person in people.everyone(t)]
    wording, versioned = t("{subject} {kind}"), t("{title} ({version})")
    drawn = pairs(rng, _PLAIN + _VERSIONED, subjects, [(t(kind), t(body)) for kind, body in _KINDS])
    added = []
    for place, (subject, (kind, body)) in enumerate(drawn):
        titles = [wording.format(subject=subject, kind=kind)]
        if place < _VERSIONED:
            titles = [versioned.format(title=titles[0], version=each) for each in pieces(t, _VERSIONS)]
        for title, at in zip(titles, earlier(rng, world.now, len(titles), range(1, 180)), strict=True):
            blanks = {"amount": t.money(500 * rng.randint(10, 400)), "other": rng.choice(seeded).title}
            added.append(notebook.add(title, body.format(name=rng.choice(names), **blanks), at))
    for place, note in enumerate(rng.sample(added[-_PLAIN:], 28)):
        note.shelf = "trash" if place < 4 else "archive"
    for subject, at in zip(
        rng.sample(subjects, _LISTS), earlier(rng, world.now, _LISTS, range(1, 180)), strict=True
    ):
        note = notebook.add(wording.format(subject=subject, kind=t("checklist")), "", at)
        for text in rng.sample(pieces(t, _JOBS), rng.randint(4, 6)):
            note.add_item(text, done=rng.random() < 0.3)
    _keep_old_combinations(world, rng, seeded[:4])


def is_a_version(note: Note) -> bool:
    return note.title.endswith((")", "）"))


def _keep_old_combinations(world: World, rng: Random, locks: list[Note]) -> None:
    t = world.t
    for lock, at in zip(locks, earlier(rng, world.now, len(locks), range(70, 180)), strict=True):
        title = t("{title} ({version})", title=lock.title, version=t("old"))
        body = t(
            "It opened with {n}. That has been changed, and no longer works.", n=rng.randrange(1000, 10000)
        )
        NOTES.of(world).add(title, body, at).shelf = "archive"
