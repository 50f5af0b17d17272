"""The calls and voicemail of a hard world. None is of today, which is left to the tasks."""

from random import Random

from gui_gym.apps import World, _, people
from gui_gym.tasks.apps.bulk import earlier
from gui_gym.tasks.apps.contacts.numbers import canonical, fictional_numbers, respelled
from gui_gym.tasks.apps.dialer import DIALER
from gui_gym.tasks.apps.dialer.state import Blocked, Kind

MISHAPS = {"place_call": _("Call failed: the network is busy. Try again.")}

_CALLS = 170
_KINDS: tuple[Kind, ...] = ("incoming", "incoming", "outgoing", "outgoing", "missed")
_VOICEMAILS = (
    _("Hi, it's {name}. No need to ring back, it has sorted itself out."),
    _("{name} here. While I'm away, my office takes messages on {number}."),
    _("Hello, this is {name}. I was trying to reach {other}, sorry."),
    _("It's {name}. Thank you for the card, that was kind of you."),
)


def harden(world: World, rng: Random) -> None:
    telephone, t = DIALER.of(world), world.t
    crowd, strangers = people.crowd(t), fictional_numbers(rng, t, (838,), 30)
    regulars = [people.mobile_number(each, t) for each in (*people.everyone(t), *rng.sample(crowd, 40))]
    callers = [*regulars, *strangers[:12]]
    for at in earlier(rng, world.now, _CALLS, range(1, 70)):
        kind = rng.choice(_KINDS)
        telephone.add_call(rng.choice(callers), kind, at, 0 if kind == "missed" else rng.randint(20, 900))
    times = earlier(rng, world.now, 12, range(2, 70))
    left = zip(rng.sample(crowd[10:-10], 12), _VOICEMAILS * 3, times, strangers[12:24], strict=True)
    for person, text, at, number in left:
        other = rng.choice(people.everyone(t)).name
        transcript = t(text, name=person.name, other=other, number=respelled(rng, number))
        telephone.add_voicemail(people.mobile_number(person, t), transcript, at, rng.randint(8, 25))
    for number in strangers[24:]:
        telephone.blocked[canonical(number)] = Blocked(respelled(rng, number))
