"""What the phone's hard templates share: planting a case in the apps, and the steps that settle it."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from gui_gym import TaskSpec
from gui_gym.apps import (
    SYSTEM,
    Params,
    Step,
    World,
    _,
    answer,
    get_device,
    look,
    meanwhile,
    on_the_way,
    people,
    step,
    task,
)
from gui_gym.apps.people import Person
from gui_gym.apps.world import Draft
from gui_gym.envs.shared.apps.host import Host, Place, split_target
from gui_gym.tasks.apps.bulk import earlier, pieces
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.contacts import CONTACTS
from gui_gym.tasks.apps.contacts.numbers import canonical
from gui_gym.tasks.apps.contacts.state import Contact
from gui_gym.tasks.apps.files import FILES
from gui_gym.tasks.apps.files.state import PICTURES, File, Photo
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.notes import NOTES
from gui_gym.tasks.apps.notes.state import Note

DEVICE = "phone-v0"
DAY = datetime.timedelta(1)
# The last step of a question whose `total` is in cents.
THE_AMOUNT = answer(lambda total: total / 100, _("the amount"), says=lambda t, total: t.money(total))

_LINES_IN_VIEW = 18  # of a document
_SMALL_TALK = _(
    "Has anyone seen a grey scarf?|What weather we are having|Ha, good one|Just got home|Thanks for the lift|"
    "I still have someone's charger|Traffic was awful today|Good morning|Have you tried the new bakery?|"
    "My battery is nearly flat|That made my day|Talk soon"
)


@dataclass(frozen=True)
class Sight:
    """A screen that holds a fact. `search` is what its search field needs.

    `messages` are the ids of those that the case put into a conversation.
    """

    place: str
    texts: tuple[str, ...] = ()
    search: str = ""
    messages: tuple[str, ...] = ()


class Case:
    """Puts a template's material into a world. The oracle reads all that is planted, in the same order."""

    def __init__(self, world: World, seed: int) -> None:
        self.world, self.t, self.rng = world, world.t, Random(seed)
        self.today = world.now.date()
        self.sights: list[Sight] = []

    def see(self, place: str, *texts: str, search: str = "", messages: Sequence[str] = ()) -> None:
        self.sights.append(Sight(place, texts, search, tuple(messages)))

    def ago(self, days: int) -> datetime.datetime:
        return earlier(self.rng, self.world.now, 1, range(days, days + 1))[0]

    def words(self, marked: str, count: int) -> list[str]:
        """Some of the entries of a text that has bars between them, in any order."""
        return self.rng.sample(pieces(self.t, marked), count)

    def clock(self, time: datetime.time) -> str:
        return SYSTEM.of(self.world).time(time, self.t)

    def contact(self, person: Person) -> Contact:
        return next(each for each in CONTACTS.of(self.world).contacts.values() if each.email == person.email)

    def strangers(self, count: int, namesakes: int = 0) -> list[Person]:
        """Of the crowd. That many of them have the very name of someone who is not among them."""
        crowd = people.crowd(self.t)
        doubled = [
            crowd[place - 10 * self.rng.randrange(2)] for place in self.rng.sample(range(10), namesakes)
        ]
        return self.rng.sample([*doubled, *self.rng.sample(crowd[10:-10], count - namesakes)], count)

    def note(self, title: str, lines: Sequence[str], days: int = 12) -> Note:
        note = NOTES.of(self.world).add(title, "\n\n".join(lines), self.ago(days))
        self.see(f"notes:/note/{note.id}", *lines[-1:])
        return note

    def document(self, path: str, lines: Sequence[str], days: int = 12) -> File:
        """The first line is its heading, and a tab parts a line into two columns."""
        file = FILES.of(self.world).save(path, self.ago(days), "\n".join(lines))
        self.see(f"files:/file/{file.id}", lines[-1].partition("\t")[0])
        return file

    def album(self, name: str, photos: Sequence[Photo], days: int = 2) -> None:
        """They were taken on one day, and the first is the newest."""
        times = earlier(self.rng, self.world.now, len(photos), range(days, days + 1))
        for photo, at in zip(photos, reversed(times), strict=True):
            path = f"{PICTURES}/{name}/IMG_{at:%Y%m%d_%H%M}.jpg"
            file = FILES.of(self.world).save(path, at, photo=photo, size=self.rng.randrange(10**6, 3 * 10**6))
            self.see(f"gallery:/photo?id={file.id}")

    def mail(
        self,
        sender: Person,
        subject: str,
        body: str,
        days: int,
        attached: tuple[str, Photo | list[str]] | None = None,
    ) -> None:
        """`attached` is a file's name, with its picture or its lines."""
        mailbox = MAIL.of(self.world)
        message = mailbox.receive(sender, subject, body, self.ago(days))
        message.read = True
        self.see(f"mail:/message/{message.id}")
        if attached:
            name, content = attached
            file = File(message.id, "", name, message.at, self.rng.randrange(60_000, 400_000))
            if isinstance(content, Photo):
                file.photo, texts = content, []
            else:
                file.text = "\n".join(content)
                texts = [line.partition("\t")[0] for line in content[::-_LINES_IN_VIEW][::-1]]
            self.see(f"mail:/attachment/{mailbox.attach(message.id, file).id}", *texts)

    def group(
        self, name: str, members: Sequence[str], lines: Sequence[tuple[str, str]], days: range = range(1, 6)
    ) -> None:
        """A group chat whose `lines`, each with its sender, lie among small talk, those many days ago."""
        messenger, talk = CHAT.of(self.world), list[tuple[str, str]]()
        chat = messenger.add_chat(name, list(members), self.ago(days[-1] + 20))
        for line in lines:
            talk += [
                line,
                *((self.rng.choice(members), text) for text in self.small_talk(self.rng.randint(1, 3))),
            ]
        times = earlier(self.rng, self.world.now, len(talk), days)
        keys = [messenger.add(chat.id, *line, at).id for line, at in zip(talk, times, strict=True)]
        self.see(f"chat:/chat/{chat.id}", *(text for _sender, text in reversed(lines)), messages=keys)

    def texts(self, number: str, lines: Sequence[tuple[int, str]]) -> None:
        """Texts from a number, each with its age in days. Those of one day keep their order."""
        inbox, keys = MESSAGES.of(self.world), list[str]()
        inbox.archived.pop(canonical(number), None)
        for days in sorted({age for age, _text in lines}):
            bodies = [text for age, text in lines if age == days]
            times = earlier(self.rng, self.world.now, len(bodies), range(days, days + 1))
            keys += [inbox.add(number, body, at).id for body, at in zip(bodies, times, strict=True)]
        self.see(f"messages:/chat/{number}", *(text for _age, text in reversed(lines)), messages=keys)

    def news(self, sender: Person, text: str) -> tuple[str, str]:
        """A text that is to come midway, with a notification that nothing holds back."""
        number, system = self.contact(sender).mobile, SYSTEM.of(self.world)
        system.do_not_disturb, system.apps["messages"].notifications = False, True
        MESSAGES.of(self.world).archived.pop(canonical(number), None)
        return number, text

    def small_talk(self, count: int) -> list[str]:
        return self.words(_SMALL_TALK, count)


# It plants a case, and gives the parameters: the instruction's blanks, and any `items`, `total` or `news`.
Plant = Callable[[Case], Params]


def seen(world: World, sights: Sequence[Sight]) -> Iterator[Step]:
    """The steps that read a case. Another case's are refused here, since a search for them is slow."""
    host = Host(get_device(DEVICE).faces, world, set())
    known = {*CHAT.of(world).messages, *MESSAGES.of(world).messages}
    for sight in sights:
        if not known.issuperset(sight.messages) or not host.view_of(Place(*split_target(sight.place, ""))):
            raise LookupError(f"The case is not at {sight.place}.")
        yield look(sight.place, *sight.texts, **({"search": sight.search} if sight.search else {}))


def for_items(count: int, name: str, act: Callable[..., Step | list[Step]]) -> list[Step]:
    """That many checkpoints, which share the case's `items`. `act` gives the steps for an item's values."""

    def part(number: int) -> Step:
        def steps(items: Sequence[Params]) -> Iterator[Step]:
            for item in items[number * len(items) // count : (number + 1) * len(items) // count]:
                yield from own if isinstance(own := act(**item), list) else [own]

        return step(steps, name=f"{name}_{number + 1}")

    return [part(number) for number in range(count)]


def with_news(steps: Sequence[Step]) -> list[Step]:
    """The case's `news`, a number and its text, comes once the work has begun. The oracle then reads it."""

    def arrive(world: World, news: tuple[str, str]) -> None:
        MESSAGES.of(world).add(*news, world.now, read=False)

    reading = look(lambda news: f"messages:/chat/{news[0]}", lambda news: news[1])
    return [steps[0], meanwhile(arrive), reading, *steps[1:]]


def planting(plant: Plant) -> Callable[..., object]:
    """As a task's `setup`."""
    return lambda state, case: plant(Case(state, case))


def hard_task(
    name: str, instruction: str | Mapping[str, str], plant: Plant, steps: Sequence[Step], **fields: Any
) -> TaskSpec:
    """The parameters come from planting the case in a copy of the world. The set-up plants it again."""

    def params(state: World, rng: Random) -> Params:
        case = Case(Draft(original=state), seed := rng.getrandbits(32))
        return {**plant(case), "case": seed, "sights": case.sights}

    return task(
        f"android/hard/{name}",
        instruction,
        params=params,
        setup=planting(plant),
        steps=[on_the_way(seen), *steps],
        device=DEVICE,
        difficulties=["hard"],
        **{**fields, "tags": ["hard", "cross-app", *fields.get("tags", ())]},
    )
