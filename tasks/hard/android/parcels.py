"""Parcels in lockers. A firm's texts move them, replace them, and let their codes expire."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from gui_gym import Evidence
from gui_gym.answers import Code
from gui_gym.apps import Params, Step, World, _, impossible_twin, on_the_way, people, telling
from gui_gym.apps.looking import shows
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.messages import skills
from gui_gym.tasks.hard.android.cases import DAY, Case, Sight, for_items, hard_task, planting, seen

_THINGS = _(
    "kettle|toaster|desk lamp|floor lamp|rain jacket|tent pegs|printer ink|yoga mat|door mat|wall clock|"
    "bird feeder|tea set"
)
_OLD_SENDER, _NEW_SENDER = "55712", "55721"


@dataclass
class _Parcel:
    tracking: str  # as it was sent off
    locker: int
    first_code: str
    is_waiting: bool
    new_code: str = ""

    @property
    def code(self) -> str:
        return self.new_code or self.first_code


def _lockers(case: Case, fates: Sequence[str], renews_first: bool = True) -> list[_Parcel]:
    """A parcel for each fate, whose words name what befalls it, and four that are someone else's."""
    t, rng, fates = case.t, case.rng, [*fates, "", "moved", "lapsed renewed", "collected"]
    trackings = (f"PX48{number}" for number in rng.sample(range(100, 140), 40))
    lockers, codes = iter(rng.sample(range(201, 260), 40)), map(str, rng.sample(range(100_000, 999_999), 60))
    parcels, lines = [], list[tuple[int, str]]()
    for fate in fates:
        parcel = _Parcel(
            next(trackings), next(lockers), next(codes), "lapsed" not in fate and "collected" not in fate
        )
        tracking, fresh = parcel.tracking, next(codes)
        if "replaced" in fate:
            tracking = next(trackings)
            lines.append(
                (
                    9,
                    t(
                        "Parcel {old} was damaged. Its replacement travels as {new}.",
                        old=parcel.tracking,
                        new=tracking,
                    ),
                )
            )
        valid = case.today + DAY * rng.randint(1, 4)
        last = case.today - DAY * rng.randint(2, 3) if "lapsed" in fate else valid
        arrival = t(
            "Parcel {tracking} is in locker {locker}. Code {code}, valid until {day}.",
            tracking=tracking,
            locker=parcel.locker,
            code=parcel.code,
            day=t.date(last),
        )
        lines.append((rng.randint(7, 8), arrival))
        if "moved" in fate:
            former, parcel.locker = parcel.locker, next(lockers)
            lines.append(
                (
                    4,
                    t(
                        "The parcel in locker {old} has moved to locker {new}. Its code stays.",
                        old=former,
                        new=parcel.locker,
                    ),
                )
            )
        if "renewed" in fate:
            parcel.new_code, parcel.is_waiting = fresh, True
            lines.append(
                (
                    1,
                    t(
                        "Parcel {tracking} has a new code: {code}, valid until {day}.",
                        tracking=tracking,
                        code=fresh,
                        day=t.date(valid),
                    ),
                )
            )
        if "collected" in fate:
            lines.append((2, t("The parcel in locker {locker} has been collected.", locker=parcel.locker)))
        parcels.append(parcel)
    lines = sorted(rng.sample(lines, len(lines)), key=lambda line: -line[0])
    lines = [line for line in lines if renews_first or parcels[0].code not in line[1]]
    moving = t("Stowbox: from now on our texts come from {number}.", number=_NEW_SENDER)
    case.texts(_OLD_SENDER, [*(line for line in lines if line[0] > 6), (6, moving)])
    case.texts(_NEW_SENDER, [line for line in lines if line[0] < 6])
    return parcels[:-4]


def _errand(case: Case, parcels: Sequence[_Parcel]) -> Params:
    brother = people.friends(case.t)[1].name
    wording = case.t("Locker {locker}, code {code}")
    items = [
        {
            "to": brother,
            "text": wording.format(locker=each.locker, code=each.code),
            "locker": each.locker,
            "code": each.code,
        }
        for each in parcels
    ]
    return {"brother": brother, "sender": _OLD_SENDER, "items": items}


def _texted(to: str, text: str, locker: int, code: str) -> Step:
    return skills.TEXT_CONTACT(contact=to, body=telling(text, locker, Code(code), words=text, to=to))


def _all_parcels(case: Case) -> Params:
    waiting = ["", "moved", "lapsed renewed", "replaced", "moved lapsed renewed", "replaced moved"]
    gone = ["lapsed", "collected", "moved collected", "moved lapsed"]
    further = [case.rng.choice([*waiting, *gone]) for _more in range(2)]
    parcels, title = (
        _lockers(case, case.rng.sample([*waiting, *gone, *further], 12)),
        case.t("Parcels to fetch"),
    )
    case.note(
        title,
        [f"{thing}: {each.tracking}" for thing, each in zip(case.words(_THINGS, 12), parcels, strict=True)],
        10,
    )
    return {"note": title, **_errand(case, [each for each in parcels if each.is_waiting])}


ALL_CODES = hard_task(
    "send-locker-codes",
    _(
        '{brother} is fetching the parcels in my note "{note}" today. The locker firm has been texting me, '
        "at first from {sender}. For each of those parcels that is still there and has a code that works "
        "today, send {brother} one text with just the locker's number and the code."
    ),
    _all_parcels,
    for_items(6, "text", _texted),
    max_steps=140,
    split="test",
)


def _one_parcel(case: Case, is_renewed: bool = True) -> Params:
    t, (thing, *others) = case.t, case.words(_THINGS, 3)
    fates = [
        "replaced moved lapsed renewed",
        "",
        "moved",
        "replaced",
        "lapsed",
        "moved lapsed renewed",
        "collected",
    ]
    mailing = Random(case.rng.getrandbits(32))  # the twin has one text less, and must have the same mails
    parcels, shop = _lockers(case, fates, is_renewed), Person(t("Hearth & Home"), "orders@hearth.example")
    subject, body = t("On its way: {thing}"), t("We have sent it off as parcel {tracking}.")
    case.rng = mailing
    # The first mail gives the number of another parcel.
    for name, parcel in zip((thing, *others), parcels[1:], strict=False):
        case.mail(shop, subject.format(thing=name), body.format(tracking=parcel.tracking), 13)
    correction = t(
        "Our last mail about your {thing} had the wrong number. It is parcel {tracking}.",
        thing=thing,
        tracking=parcels[0].tracking,
    )
    case.mail(shop, t("A correction"), correction, 11)
    return {"thing": thing, "shop": shop.name, "expired": parcels[0].first_code, **_errand(case, parcels[:1])}


ONE_CODE = hard_task(
    "send-one-locker-code",
    _(
        "{brother} is at the lockers to fetch the {thing} that {shop} mailed me about. The locker firm has "
        "been texting me, at first from {sender}. Text {brother} just the locker's number and the code that "
        "opens it today."
    ),
    _one_parcel,
    for_items(1, "text", _texted),
    max_steps=110,
    split="test",
)


def _all_but_the_new_code(world: World, sights: Sequence[Sight], items: Sequence[Params]) -> Iterator[Step]:
    code = items[0]["code"]
    return seen(
        world, [Sight(each.place, tuple(text for text in each.texts if code not in text)) for each in sights]
    )


def _saw_the_expired_code(evidence: Evidence) -> bool:
    """In its conversation, or among the results of a search."""
    return shows(evidence, evidence.params["expired"])


EXPIRED_CODE = impossible_twin(
    ONE_CODE,
    "send-expired-locker-code",
    setup=planting(partial(_one_parcel, is_renewed=False)),
    look=[on_the_way(_all_but_the_new_code)],
    reason=_saw_the_expired_code,
)
