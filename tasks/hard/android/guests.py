"""Replies to an invitation, by text and in a group. People change their minds, and speak for each other."""

from dataclasses import dataclass

from gui_gym.apps import Params, Step, _, do
from gui_gym.apps.people import Person
from gui_gym.tasks.apps.messages import MESSAGES
from gui_gym.tasks.apps.notes.functions import tick_item
from gui_gym.tasks.apps.notes.state import Note
from gui_gym.tasks.hard.android.cases import DAY, THE_AMOUNT, Case, for_items, hard_task, with_news

_YES = _(
    "Count us in! Adults: {adults}, children: {children}.|Would not miss it. Adults: {adults}, children: "
    "{children}."
)
_NO = _("We are away that day, sorry.|I wish we could, but no.")
_BACK_IN = _("Our trip is off, so we can come after all. Adults: {adults}, children: {children}.")
_OUT = _("Something has come up, so we will not be there after all.")
_STORIES = (*["yes"] * 3, "no", "silent", *["yes out", "no in", "yes more", "yes excused", "follows"] * 2)


@dataclass
class _Guest:
    person: Person
    story: str
    adults: int = 0  # none for one who is not coming
    children: int = 0
    leader: "_Guest | None" = None

    @property
    def is_coming(self) -> bool:
        return self.leader.is_coming if self.leader else self.adults > 0


def _replies(
    case: Case, guest: _Guest, guests: list[_Guest]
) -> tuple[list[tuple[int, str]], list[tuple[str, str]]]:
    """Their texts, and what is said in the group. A first reply is older than the group's talk."""
    t, rng, (first, _space, later) = case.t, case.rng, guest.story.partition(" ")
    party = {"adults": rng.randint(1, 3), "children": rng.randint(0, 3)}
    if first == "follows":
        guest.leader, guest.adults = rng.choice([each for each in guests if " " in each.story]), 1
        return [
            (7, t("I will come, on my own, if {name} does. Otherwise not.", name=guest.leader.person.name))
        ], []
    texts = (
        []
        if first == "silent"
        else [(rng.randint(7, 8), case.words(_YES if first == "yes" else _NO, 1)[0].format_map(party))]
    )
    if (first == "yes" and later not in ("out", "excused")) or later == "in":
        guest.adults, guest.children = party["adults"], party["children"] + (later == "more")
    if later == "excused":
        speaker = rng.choice([each for each in guests if each is not guest]).person.name
        return texts, [
            (
                speaker,
                t("{name} asked me to say that their whole party has to drop out.", name=guest.person.name),
            )
        ]
    changes = {"out": t(_OUT), "in": t(_BACK_IN, **party), "more": t("We are bringing one more child.")}
    if later and rng.random() < 0.5:
        return texts, [(guest.person.name, changes[later])]
    return [*texts, *([(rng.randint(3, 4), changes[later])] if later else [])], []


def _barbecue(case: Case) -> tuple[Params, list[_Guest], Note]:
    t, rng, inbox = case.t, case.rng, MESSAGES.of(case.world)
    guests = list(map(_Guest, case.strangers(len(_STORIES)), rng.sample(_STORIES, len(_STORIES))))
    note, said = case.note(t("Barbecue guests"), [], 9), list[tuple[str, str]]()
    day = t.date(case.today + DAY * rng.randint(9, 15))
    for guest in guests:
        number, (texts, lines) = case.contact(guest.person).mobile, _replies(case, guest, guests)
        for message in inbox.exchanged_with(number):
            del inbox.messages[message.id]
        inbox.add(number, t("Barbecue at mine on {day}. Who is coming?", day=day), case.ago(9), sent=True)
        case.texts(number, [*texts, (rng.randint(1, 2), case.small_talk(1)[0])])
        note.add_item(guest.person.name)
        said += lines
    case.see(f"notes:/note/{note.id}", guests[-1].person.name)
    group = t("Barbecue")
    case.group(group, [guest.person.name for guest in guests], rng.sample(said, len(said)), range(2, 6))
    return {"note": note.title, "group": group}, guests, note


def _stale_ticks(case: Case) -> Params:
    (params, guests, note), rng = _barbecue(case), case.rng
    coming = [guest for guest in guests if guest.adults and not guest.leader]
    leaving = rng.choice(
        [guest for guest in coming if any(each.leader is guest for each in guests)] or coming
    )
    leaving.adults, wrong, items = 0, rng.sample(range(len(guests)), rng.randint(7, 9)), []
    for place, (guest, item) in enumerate(zip(guests, note.listed(), strict=True)):
        item.done = guest.is_coming != (place in wrong)
        items += [{"note_id": note.id, "item_id": item.id, "done": guest.is_coming}] * (place in wrong)
    return {**params, "items": items, "news": case.news(leaving.person, case.t(_OUT))}


def _set_tick(note_id: str, item_id: str, done: bool) -> Step:
    return do(tick_item, note_id=note_id, item_id=item_id, done=done)


UPDATE = hard_task(
    "update-guest-list",
    _(
        'The ticks in my note "{note}" are out of date. Leave exactly those ticked who are coming, going by '
        'their texts and the Pipit group "{group}". The latest word counts, no reply means no, and more '
        "replies may come while you work."
    ),
    _stale_ticks,
    with_news(for_items(7, "guest", _set_tick)),
    max_steps=180,
    split="train",
)


def _catering(case: Case) -> Params:
    t, rng, (params, guests, _note) = case.t, case.rng, _barbecue(case)
    adult, child = rng.randrange(1_500, 2_600, 50), rng.randrange(600, 1_200, 25)
    caterer = Person(t("Ember Catering"), "hello@ember.example")
    quote = t(
        "We charge {adult} for each adult and {child} for each child.",
        adult=t.money(adult - 200),
        child=t.money(child),
    )
    case.mail(caterer, t("Your barbecue"), quote, 12)
    change = t(
        "Meat has gone up, so an adult now costs {amount} more. Children stay as quoted.", amount=t.money(200)
    )
    case.mail(caterer, t("A change to our quote"), change, 5)
    total = sum(adult * guest.adults + child * guest.children for guest in guests if guest.is_coming)
    return {**params, "caterer": caterer.name, "total": total}


COST = hard_task(
    "cost-of-barbecue",
    _(
        "By its mails, what will {caterer} charge for all the guests who are coming, not counting me? My "
        'note "{note}" lists those I invited. They replied by text and in the Pipit group "{group}". The '
        "latest word counts, and no reply means no."
    ),
    _catering,
    [THE_AMOUNT],
    max_steps=170,
    tags=["question"],
    split="train",
)
