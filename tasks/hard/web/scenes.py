"""What the hard templates on the sites are made of.

A scene puts a job's material into the world, and returns the parameters. Its `reading` lists the places that
the oracle opens first, and its `jobs` have the values of each item that needs a change.
"""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from gui_gym import Evidence, Locale, TaskSpec
from gui_gym.apps import Params, Step, World, do, look, on_the_way, step, task
from gui_gym.apps.people import Person
from gui_gym.apps.world import Draft
from gui_gym.tasks.apps.mail import MAIL
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.state import Folder
from gui_gym.tasks.apps.shop import SHOP, picks
from gui_gym.tasks.apps.shop.content import order_of
from gui_gym.tasks.apps.shop.state import Line, Order, Product, Status
from gui_gym.tasks.apps.tracker import TRACKER
from gui_gym.tasks.apps.tracker.drawings import NUMBERS, drawn_issues
from gui_gym.tasks.apps.tracker.functions import update_issues
from gui_gym.tasks.apps.tracker.picks import teammates
from gui_gym.tasks.apps.tracker.state import Issue, Label, Member

Scene = Callable[[World, Random, Locale], Params]
Drawn = TypeVar("Drawn")


def hard_task(
    name: str, instruction: str | Mapping[str, str], scene: Scene, *steps: Step, **fields: Any
) -> TaskSpec:
    """The scene is played on a copy to get the parameters, and again with the same draws as the set-up."""

    def params(state: World, rng: Random, t: Locale) -> Params:
        draws = rng.getrandbits(32)
        return {**scene(Draft(original=state), Random(draws), t), "draws": draws}

    return task(
        f"web/hard/{name}",
        instruction,
        params=params,
        setup=lambda state, t, draws: scene(state, Random(draws), t),
        steps=[READ_ALL, *steps],
        difficulties=["hard"],
        **fields | {"tags": ["hard", *fields.get("tags", ())]},
    )


def _read(world: World, reading: Sequence[str]) -> Iterator[Step]:
    return (read(world, place) for place in reading)


READ_ALL = on_the_way(_read)


def read(world: World, place: str) -> Step:
    """Open a place or, given its id, a message. An issue is read down to its last comment."""
    if ":" not in place:
        return look(f"mail:/message/{MAIL.of(world).messages[place].id}")
    issue = TRACKER.of(world).issues.get(place.removeprefix("tracker:/issue/"))
    comments = sorted(issue.comments.values(), key=lambda comment: comment.at) if issue else []
    return look(place, *(comment.text for comment in comments[-1:]))


def each_job(
    count: int, steps: Callable[..., Iterable[Step]], check: Callable[..., object] | None = None
) -> list[Step]:
    """A checkpoint for each job. `steps(world, ...)` and `check(evidence, ...)` take that job's values."""

    def nth(index: int) -> Step:
        def is_done(evidence: Evidence) -> object:
            return check and check(evidence, **evidence.params["jobs"][index])

        name = f"{steps.__name__}_{index + 1}"
        return step(lambda world, jobs: steps(world, **jobs[index]), name=name, check=check and is_done)

    return [nth(index) for index in range(count)]


def some_of_each(
    draw: Callable[[], Drawn], sort: Callable[[Drawn], object], counts: dict[Any, int]
) -> list[Drawn]:
    """Draws until there are so many of each sort, in the order of `counts`. Other sorts are dropped."""
    found: dict[Any, list[Drawn]] = {key: [] for key in counts}
    while any(len(found[key]) < count for key, count in counts.items()):
        drawn = draw()
        found.get(sort(drawn), []).append(drawn)
    return [drawn for key, count in counts.items() for drawn in found[key][:count]]


def shuffled(rng: Random, items: Iterable[Drawn]) -> list[Drawn]:
    listed = list(items)
    return rng.sample(listed, len(listed))


def days_ago(world: World, rng: Random, days: int) -> datetime.datetime:
    """A moment in that day's office hours."""
    return world.now.replace(hour=8, minute=0) - datetime.timedelta(days, minutes=-rng.randrange(600))


def deliver(
    world: World,
    rng: Random,
    sender: Person | Member,
    subject: str,
    text: str,
    age: int,
    folder: Folder = "inbox",
) -> str:
    """Put in a message that is `age` days old, and return its id. It may have been read."""
    mailbox, author = MAIL.of(world), Person(sender.name, sender.email)
    body = letter(world.t, mailbox.owner, text, author)
    message = mailbox.receive(author, subject, body, days_ago(world, rng, age))
    message.folder, message.read = folder, rng.random() < 0.7
    return message.id


def arrive(world: World, sender: Person, subject: str, text: str) -> None:
    """A message that comes in now."""
    mailbox = MAIL.of(world)
    mailbox.receive(sender, subject, letter(world.t, mailbox.owner, text, sender), world.now)


def spare_issues(world: World, rng: Random, count: int, kind: str) -> list[Issue]:
    """Issues with the label `kind` that wait in the backlog, and that nothing else refers to."""
    issues, drawn = TRACKER.of(world).issues.values(), drawn_issues(world.t)
    waiting = [each for each in issues if each.number in NUMBERS and each.status == "backlog"]
    found = [each for each in waiting if each.id not in drawn and each.labels == [kind]]
    # A seed may have left too few of that kind in the backlog.
    chosen = [*shuffled(rng, found), *(e for e in waiting if e.id not in drawn and e not in found)][:count]
    for issue in chosen:
        issue.comments.clear()
        issue.created = world.now.date() - datetime.timedelta(rng.randint(9, 12))
    return chosen


def new_issue(world: World, author: Member, title: str, description: str) -> Issue:
    workspace, created = TRACKER.of(world), world.now.date() - datetime.timedelta(40)
    number = 1 + max(issue.number for issue in workspace.issues.values() if issue.project == "WEB")
    issue = workspace.issues[f"WEB-{number}"] = Issue(
        f"WEB-{number}", title, "WEB", author.id, created, description
    )
    return issue


def put_under_label(world: World, name: str, issues: Iterable[Issue]) -> str:
    """Make a label for these issues, and return the place that lists them."""
    TRACKER.of(world).labels["batch"] = Label("batch", name)
    for issue in issues:
        issue.labels = sorted([*issue.labels, "batch"])
    return "tracker:/issues?label=batch"


def discuss(world: World, rng: Random, issue: Issue, texts: Sequence[str], by: Sequence[Member] = ()) -> None:
    """Comments in this order, a day apart, `by` these members or by any."""
    authors = by or rng.choices(teammates(world), k=len(texts))
    for index, (text, author) in enumerate(zip(texts, authors, strict=True)):
        issue.add_comment(text, author.id, days_ago(world, rng, len(texts) - index))


def page_of(issue: Issue) -> str:
    return f"tracker:/issue/{issue.id}"


def update_issue(world: World, id: str, **fields: Any) -> Iterator[Step]:
    yield read(world, f"tracker:/issue/{id}")
    yield do(update_issues, ids=[id], **fields)


def unordered_products(world: World, rng: Random) -> list[Product]:
    return shuffled(rng, picks.untouched_products(world))


def add_order(world: World, rng: Random, age: int, lines: list[Line], status: Status = "delivered") -> Order:
    """An order that is `age` days old. It has no number until `renumber` is called."""
    shop, placed = SHOP.of(world), world.now.date() - datetime.timedelta(age)
    key = f"new {len(shop.orders)}"
    order = shop.orders[key] = order_of(shop, rng, key, placed, lines, status)
    return order
