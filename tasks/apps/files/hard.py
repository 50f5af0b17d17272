"""The storage of a hard world: crowded folders, documents in several versions, and months of photos."""

from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import earlier, pairs, pieces
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.documents import FOLDERS, add_paper, scan_name, scan_text
from gui_gym.tasks.apps.files.old_photos import add_old_photos
from gui_gym.tasks.apps.files.state import DOCUMENTS, File

_IN_USE = _("Another app is using that file, so nothing was changed. Try again.")
MISHAPS = dict.fromkeys(("rename", "move", "trash"), _IN_USE)

_SUBJECTS = _(
    "Kitchen|Bathroom|Roof|Garden|Boiler|Bicycle|Piano|Conference|Training|Workshop|Newsletter|Website|Fundraiser|"
    "Office move|Team day|Survey"
)
_KINDS = _(
    "estimate.pdf|brochure.pdf|schedule.pdf|agreement.pdf|summary.pdf|proposal.docx|letter.docx|checklist.txt|"
    "figures.txt"
)
_VERSIONS = _("v2|final|final, corrected")
_SCANS = _("Library card|Dog licence|Blood group card|First aid certificate")
_SONGS = _("Harbour|Paper|Slow|Northern|Amber|Quiet"), _("Rain|Roads|Waltz|Morning|Echoes")
_DOCUMENTS, _VERSIONED, _TRASHED = 130, 14, 12
_AGES = range(1, 230)  # in days


def harden(world: World, rng: Random) -> None:
    store, t = FILES.of(world), world.t
    documents = store.records["documents"]
    _add_papers(world, rng)
    times = earlier(rng, world.now, 4, _AGES)
    for number, (title, at) in enumerate(zip(rng.sample(pieces(t, _SCANS), 4), times, strict=True), 5):
        add_paper(store, rng, documents, scan_name(number), at, scan_text(rng, t, title))
    songs, wording = pairs(rng, 24, *(pieces(t, each) for each in _SONGS)), t("{first} {second}.mp3")
    for (first, second), at in zip(songs, earlier(rng, world.now, len(songs), _AGES), strict=True):
        store.add(
            store.records["music"],
            wording.format(first=first, second=second),
            at,
            size=rng.randrange(3, 9) * 10**6,
        )
    # A search for archives finds these too, which are not in Download.
    backups = store.add(documents, t("Backups"), documents.modified_at, is_folder=True)
    for at in earlier(rng, world.now, 5, _AGES):
        store.add(backups, f"backup_{at:%Y%m%d_%H%M}.zip", at, size=rng.randrange(60, 400) * 10**6)
    add_old_photos(store, rng, t, world.now)


def _add_papers(world: World, rng: Random) -> None:
    """No two have one name. The versions of a document are in one folder, and differ in their figures."""
    store, t = FILES.of(world), world.t
    folders = [store.find(f"{DOCUMENTS}/{t(name)}") for name in FOLDERS[:3]] + [store.records["download"]] * 2
    names = [person.name for person in people.everyone(t)]
    wording, versioned = t("{subject} {kind}"), t("{title} ({version})")
    body = t("{title}\nReference\t{number}\nPrepared by\t{name}\nTotal\t{amount}")
    added: list[File] = []
    for place, (subject, kind) in enumerate(pairs(rng, _DOCUMENTS, pieces(t, _SUBJECTS), pieces(t, _KINDS))):
        stem, _dot, suffix = wording.format(subject=subject, kind=kind).rpartition(".")
        later = pieces(t, _VERSIONS)[: rng.randint(2, 3)] if place < _VERSIONED else []
        titles = [stem, *(versioned.format(title=stem, version=each) for each in later)]
        folder, blanks = (
            rng.choice(folders),
            {"number": rng.randrange(1000, 10000), "name": rng.choice(names)},
        )
        for title, at in zip(titles, earlier(rng, world.now, len(titles), _AGES), strict=True):
            text = body.format(title=title, amount=t.money(50 * rng.randint(100, 9000)), **blanks)
            added.append(add_paper(store, rng, folder, f"{title}.{suffix}", at, text))
    for file in added[-_TRASHED:]:
        file.trashed = True
