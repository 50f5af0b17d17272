"""Devices that a site lists by their tags, behind a code that expires. A chat names only their holders."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import permutations

from gui_gym import Locale
from gui_gym.apps import Moves, Params, Step, World, _, do, look, people
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.messages.content import code_text
from gui_gym.tasks.apps.messages.evidence import receive
from gui_gym.tasks.apps.quillbox import QUILLBOX, functions
from gui_gym.tasks.apps.quillbox.state import Device, TimedAccount
from gui_gym.tasks.hard.android.cases import DAY
from gui_gym.tasks.hard.multi.errands import Edit, Errand, Family
from gui_gym.tasks.hard.web.scenes import shuffled
from gui_gym.tasks.multi.codes import codes_that_were_sent, sign_in

_GROUP = _("Equipment desk")
_POLICY = _(
    "When to unlink a device from Quillbox\n\n"
    "1. It is missing.\n"
    "2. The person who now has it has left the company.\n"
    "3. It was last seen more than {days} days ago, unless it is now at the repair shop.\n"
    "4. Its tag is not in the register.\n\n"
    "Any one of these is enough. Every other device stays linked.\n"
    'The register is two weeks old. What has happened since is in the Pipit group "{group}" on the phone.\n'
    "Only {admin} can change these rules, in that group.\n"
)
# What its holder says of a device, by the word for it in a story.
_REPORTS = {
    "lost": _("I can't find my laptop anywhere."),
    "found": _("My laptop has turned up. It was in the car."),
    "handed": _("I have passed my laptop on to {name}."),
    "fetched": _("I have fetched mine from the repair shop."),
    "sent": _("I have left my laptop at the repair shop."),
}
_DOOMED = (
    "lost",
    "left",
    "stale",
    "unlisted",
    "handed heir-left",
    "stale repair fetched",
    "stale repair left",
)
_SPARED = ("lost found", "handed left", "stale repair", "stale sent", "between", "limit", "leaving")
_HOLDERS = 12


def _tags(errand: Errand) -> list[str]:
    """All have the same four digits."""
    digits = errand.rng.sample("123456789", 4)
    return shuffled(errand.rng, (f"LT-{''.join(each)}" for each in permutations(digits)))


def _link(errand: Errand, idle_days: dict[str, int]) -> list[str]:
    """These become the account's devices. The site waits for a code that has expired by now."""
    t, account = errand.t, QUILLBOX.of(errand.world)
    assert isinstance(account, TimedAccount)
    tags = shuffled(errand.rng, idle_days)
    account.devices = {tag: Device(tag, tag, errand.today - DAY * idle_days[tag]) for tag in tags}
    account.codes_sent, account.sent_at = 1, errand.world.now - datetime.timedelta(minutes=4)
    receive(errand.world, t(functions.SENDER), code_text(t, t(functions.BRAND), account.code), 4)
    return tags


def _register(errand: Errand, rows: Sequence[Sequence[str]]) -> None:
    t = errand.t
    errand.sheet(t("Register"), t("Tag|Issued to|Kept at"), shuffled(errand.rng, rows))


def _talk(errand: Errand, members: Sequence[str], threads: Sequence[list[tuple[str, str]]]) -> None:
    """The lines of each thread keep their order, among those of the others."""
    turns = shuffled(errand.rng, (thread for thread in threads for _line in thread))
    errand.group(errand.t(_GROUP), members, [thread.pop(0) for thread in turns], range(1, 9))


def _to_unlink(errand: Errand) -> Params:
    t, rng, tags = errand.t, errand.rng, _tags(errand)
    admin, other = (person.name for person in rng.sample(people.colleagues(t), 2))
    names, limit = [person.name for person in errand.strangers(24)], rng.randint(41, 59)
    members, old_limit = [admin, other, *names], limit - rng.randint(10, 15)
    errand.job.add(t("Policy"), t(_POLICY, days=old_limit, group=t(_GROUP), admin=admin))
    office, shop = t("Office|Repair shop").split("|")
    change = t("Let us make the policy's limit {days} days from now on.")
    threads = [[(admin, change.format(days=limit)), (other, change.format(days=limit + 30))]]
    gone = t("{name} has left the company.")
    notices = {"left": gone, "heir-left": gone, "leaving": t("{name} will leave us next month.")}
    rows, idle_days = [], dict[str, int]()
    for story, tag in zip((*_DOOMED, *_SPARED), tags, strict=False):
        words, holder, heir = story.split(), names.pop(), names.pop() if "handed" in story else ""
        days = {"stale": limit + rng.randint(1, 4), "between": limit - rng.randint(1, 5), "limit": limit}
        idle_days[tag] = days.get(words[0], rng.randint(10, old_limit))
        rows.append([tags[-1] if story == "unlisted" else tag, holder, shop if "repair" in words else office])
        reports = [(holder, t(_REPORTS[word], name=heir)) for word in words if word in _REPORTS]
        leaver = heir if "heir-left" in words else holder
        if story.endswith("left"):
            members.remove(leaver)
        threads.append([*reports, *((admin, notices[w].format(name=leaver)) for w in words if w in notices)])
    _register(errand, [*rows, *([tag, names.pop(), office] for tag in tags[-5:-1])])
    _talk(errand, members, threads)
    linked = _link(errand, idle_days)
    return {"linked": linked, "items": [{"tag": tag} for tag in linked if tag in tags[: len(_DOOMED)]]}


def _idle_days(errand: Errand) -> Params:
    t, rng, tags = errand.t, errand.rng, _tags(errand)[: _HOLDERS + 4]
    names, office = [person.name for person in errand.strangers(_HOLDERS)], t("Office")
    held, spares = dict(zip(names, tags, strict=False)), tags[_HOLDERS:]
    store = t("Store room")
    _register(
        errand, [*([tag, name, office] for name, tag in held.items()), *([e, "", store] for e in spares)]
    )
    lines = []
    for kind in shuffled(rng, ["swap"] * 5 + ["spare"] * 3 + ["wish"] * 2):
        one, other = rng.sample(names, 2)
        if kind == "swap":
            held[one], held[other] = held[other], held[one]
            text = t("{name} and I have swapped laptops.", name=other)
        elif kind == "spare":
            held[one] = spares.pop()
            text = t("I have handed mine in, and now use {tag}.", tag=held[one])
        else:
            text = t("I asked {name} to swap laptops, but got a no.", name=other)
        lines.append((one, text))
    _talk(errand, names, [lines])
    idle_days = dict(zip(tags, rng.sample(range(10, 130), len(tags)), strict=True))
    rows = [[name, idle_days[held[name]]] for name in shuffled(rng, names)]
    errand.job.form(t("Idle laptops"), t("Person|Days"), rows)
    return {"linked": _link(errand, idle_days), "group": t(_GROUP)}


def _list_devices(screen: MultiScreen, t: Locale, linked: Sequence[str]) -> Moves:
    yield from sign_in(screen, t)
    yield from screen.on_browser(look("quillbox:/devices", linked[0], linked[-1]))


def _unlink(world: World, tag: str) -> Iterator[Step]:
    yield do(functions.unlink, device_id=tag)


def _is_unlinked(world: World, tag: str) -> bool:
    return tag not in QUILLBOX.of(world).devices


_FAMILY = Family(
    _("Equipment"),
    "train",
    enter=_list_devices,
    allowed=[codes_that_were_sent, "quillbox.sent_at", "quillbox.signed_in"],
)
UNLINK = _FAMILY.edits(
    "unlink-by-policy",
    _(
        "On the Quillbox site, unlink exactly those devices that our policy says to. The policy and the "
        "register are in {folder} on the desktop. The site texts its sign-in codes to my phone."
    ),
    _to_unlink,
    Edit("device", MultiScreen.on_browser, _unlink, _is_unlinked),
    len(_DOOMED),
    max_steps=160,
)
IDLE_DAYS = _FAMILY.form(
    "idle-laptops",
    _(
        "For each person in {path} on the desktop, enter how many days ago the Quillbox site last saw the "
        "laptop that they have now. The register in that folder is older than the talk in the Pipit group "
        '"{group}" on my phone, where the site also texts its sign-in codes.'
    ),
    _idle_days,
    _HOLDERS,
    max_steps=130,
)
